"""What modules, scanners and players really write. Each figure is read right, or else marked as a guess."""

import pytest

from overbear_server.files.rosters import Answers, RosterError, read_roster
from overbear_server.files.rosters.preview import preview
from overbear_server.files.rosters.writing import write_roster


def shown(text, *names):
    """These figures of each entry, as the preview has them, with a question mark after a guess."""
    return [
        " | ".join(each["figures"].get(name, "-") + "?" * (name in each["guesses"]) for name in names)
        for each in preview(text, "hex", 1, None, Answers())["readings"]
    ]


@pytest.mark.parametrize(
    ("heading", "attacks", "damage", "read"),
    [
        ("Damage", "", "1d8/1d12", "1d8?"),
        ("Damage", "1", "1d10+3/3d6+3", "1d10+3?"),
        ("Damage", "3/2", "2-7/1-6", "1d6+1?"),
        ("Damage", "3/2", "1d8/1d8", "1d8?"),
        ("Dmg (S-M/L)", "2", "1d4/1d3", "1d4"),
        ("Damage", "2", "1d8/1d12", "1d8/1d12?"),
        ("Damage", "", "1d6/1d6", "1d6/1d6?"),
        ("Damage", "2", "1d4/1d6", "1d4/1d6"),
        ("Damage", "", "1d6 claw/1d8 bite", "1d6/1d8"),
        ("Damage", "", "1d3/1d3/1d6", "1d3/1d3/1d6"),
    ],
)
def test_a_weapons_two_damages_are_not_taken_for_two_attacks(heading, attacks, damage, read):
    assert shown(f"Name,HP,#AT,{heading}\nOrla,9,{attacks},{damage}", "damage") == [read]


def test_nor_are_they_among_other_weapons_but_a_monsters_two_attacks_are_a_routine():
    assert shown("Name,HP,Weapons\nOrla,9,Sword 1d8/1d12", "weapons") == ["Sword: 1d8?"]
    assert shown("Croc: AC 5; HD 3; #AT 2; Dmg 1d8/1d12", "damage") == ["1d8/1d12"]


def test_a_survivors_routine_reads_back_though_it_looks_like_a_weapons_two_damages():
    sheet = {"name": "Croc", "side": "foes", "hp": 9, "attacks": 1, "damage": "1d8/1d12"}
    sheet["weapons"] = [{"name": "Thrash", "damage": "1d4/1d3"}]
    roster = read_roster(write_roster([sheet]))
    assert (roster.combatants, roster.notes) == ([sheet], [])


@pytest.mark.parametrize(
    ("title", "read"),
    [
        ("There are 4 eel wardens here", "Eel warden | 4"),
        ("10 Salters [night shift].", "Salter [night shift] | 10"),
        ("Twenty-four drudges", "Drudge | 24"),
        ("Half a dozen fishwives", "Fishwife | 6"),
        ("two 1st level clerics", "1st level cleric | 2"),
        ("Ogres, 2:", "Ogre | 2?"),
        ("Zombies - 5 -", "Zombie | 5?"),
        ("In 2 cages are apes", "Ape? | 2?"),
        ("After 3 rounds wolves", "After 3 rounds wolves | 1?"),
        ("Rats (x8):", "Rat | 8"),
        ("Guard 2:", "Guard 2 | 1"),
        ("2-8 Orcs", "Orc | 1?"),
        ("Pan guards:", "Pan guards | 1?"),
        ("12 Boiling House\n", "Boiling House | 12?"),
    ],
)
def test_a_number_is_found_or_else_its_want_is_marked(title, read):
    assert shown(f"{title} (AC 7; HD 1)", "name", "count") == [read]


@pytest.mark.parametrize(
    "room",
    [
        "Ogre (AC 5; HD 4; D 2-8) sleeps beside his 3 hounds (AC 7; HD 1; D 1-4).",
        "Ogre (AC 5; HD 4; D 2-8) and 3 hounds [AC 7, HD 1, DG 1d4]",
        "Ogre: AC 5; HD 4; Dmg 2-8 3 Hounds: AC 7; HD 1; Dmg 1-4",
        "**Ogre:** **AC** 5; **HD** 4; **D** 2-8\n**Hounds (3):** **AC** 7; **HD** 1; **D** 1-4",
    ],
)
def test_the_last_figure_of_one_creature_is_not_lost_in_the_name_of_the_next(room):
    assert shown(room, "name", "count", "damage") == ["Ogre | 1 | 2d4", "Hound | 3 | 1d4"]


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Orcs (4): AC 6; H.P.: 9, 3 x 7", "9, 7, 7, 7"),
        ("Orcs (4): AC 6; hp 9, 7x3", "9, 7, 7, 7"),
        ("Orcs (7): AC 6; hp 2x7", "2, 2, 2, 2, 2, 2, 2"),
        ("Orcs: AC 6; hp 9, 2x7", "9, 7, 7?"),
        ("Orcs: AC 6; hp 9, 2 (x3)", "9, 2, 2, 2"),
        ("Orcs (2): AC 6; hp 5 ea.; ML 9", "5"),
        ("Orc: AC 6; hp 3 (normally 8)", "3/8"),
        ("Orc: AC 6; hp 8 (now 3)", "3/8"),
        ("Nun: AC 5, HD C3 (12hp)", "12"),
        ("Nun: AC 5, HD C3", "3d8?"),
        ("Hydra: AC 5; hp 40 (8 per head)", "40"),
    ],
)
def test_hit_points_in_a_modules_spellings(line, read):
    assert shown(line, "hp") == [read]


def test_a_scanners_letters_are_taken_for_figures_as_a_guess():
    line = "Ogre: AC 5; hp 2O; THAC0 l7; #AT 1; Dmg 2-l2; AL LE"
    assert shown(line, "hp", "thac0", "damage") == ["20? | 17? | 2d6?"]


@pytest.mark.parametrize(
    "typed",
    [
        "Orla, F3, AC 4, hp 17, long sword 1d8, Str 17, Dex 13",
        "Orla - Fighter 3 - HP 17 - AC 4 - Dmg 1d8 - Str 17 - Dex 13",
        "Orla: S 17, I 9, W 11, D 13, C 15, Ch 8; AC 4; F3; hp 17; D 1-8",
        "Name: Orla\nClass: Fighter\nLevel: 3\nStr 17 Int 9 Wis 11 Dex 13\nHP: 17\nAC: 4\nWeapon: Sword 1d8",
    ],
)
def test_a_character_typed_by_hand(typed):
    assert shown(typed, "hp", "ac", "damage", "str", "dex", "thac0") == ["17 | 4 | 1d8 | 17 | 13 | 18?"]


@pytest.mark.parametrize(
    ("who", "thac0"), [("C7", "16?"), ("5th-level thief", "18?"), ("MU 7", "18?"), ("F4/T5", "17?")]
)
def test_thac0_is_guessed_from_a_class_and_level(who, thac0):
    assert shown(f"Ned, {who}: AC 4; hp 17", "thac0") == [thac0]


@pytest.mark.parametrize(
    ("line", "names", "read"),
    [
        ("Str 18/51; Dmg 1d8+3", ["damage"], "1d8+3?"),
        ("Str high; Dmg 1d8+3", ["str", "damage"], "10? | 1d8+3"),
        ("Att 1 × sword +2 (1d8+2)", ["damage"], "1d8+2"),
        ("D/A 1 to 12", ["damage"], "1d12"),
        ("D 5; hp 9; D 1-8", ["damage"], "1d8"),
        ("short swords (1d4); page 57", ["damage"], "1d4?"),
        ("breath 3d6; Dmg 1d4", ["damage"], "1d4"),
        ("Atk weapon, usually spear (1d6)", ["attacks", "damage"], "1 | 1d6"),
        ("#AT 2; Dmg 1-6/1-6 (long bow)", ["range"], "14/28/42 hexes?"),
        ("SA paralysis", ["on_hit"], "Paralysed (helpless, 6 rounds), save vs petrification?"),
        ("Special: immune to paralysis", ["on_hit"], "-"),
    ],
)
def test_what_a_line_implies_is_marked(line, names, read):
    assert shown(f"Ned: AC 4; HD 2; {line}", *names) == [read]


@pytest.mark.parametrize(
    "line", ["Husk: Init -4; Atk bite +3 melee (1d4); AC 9; HD 3d6", "Husk: AC 8, HP 11, D -2, C +2, LV 2"]
)
def test_even_a_low_ac_is_asked_about_in_a_later_games_line(line):
    with pytest.raises(RosterError, match=r"\(Husk\).*ascending or descending"):
        read_roster(line)


def test_a_manual_may_have_a_column_for_each_kind():
    page = """Eel
                 Mud      Marsh
FREQUENCY:       Common   Rare
ARMOR CLASS:     7        5
HIT DICE:        1        3+3
"""
    assert shown(page, "name", "ac", "hp") == ["Mud | 7 | 1d8", "Marsh | 5 | 3d8+3"]


def test_a_stat_line_is_found_far_down_a_long_description():
    lore = "The tide comes and goes. " * 200
    assert shown(f"{lore}Two eels (AC 7; HD 1). {lore}Rat: HD 1; AC 8. {lore}", "name") == ["Eel", "Rat"]


@pytest.mark.parametrize("column", ["Organization", "Challenge", "Diet"])
def test_one_heading_of_a_manuals_does_not_make_stat_blocks_of_a_party(column):
    roster = read_roster(f"Name,Side,HP,AC,{column}\nOrla,crew,9,4,plain")
    assert roster.combatants == [{"name": "Orla", "side": "crew", "hp": 9, "ac": 4}]


def test_a_cure_heals_and_five_bare_saves_are_in_an_order_that_is_told():
    sheet = "Name,HP,Spells,Saves\nNed,9,cure light wounds 1d8,10/13/14/16/15"
    assert shown(sheet, "powers", "saves") == ["cure light wounds: heal 1d8? | D10 W13 P14 B16 S15?"]
