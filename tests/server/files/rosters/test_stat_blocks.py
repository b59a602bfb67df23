"""Stat blocks and bestiaries, in every form and as people save them."""

import json
from random import Random

import pytest

from overbear_domain.analysis.simulation import muster
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server.files.rosters import Answers, RosterError, common_foes, read_roster
from tests.server.files.rosters.samples import EEL, FIFTH_EDITION, FORMS, NEWT, WARDEN

SAVED = {
    "as it is": lambda text: text,
    "by Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "with a mark and blank lines": lambda text: f"\n\n{text}\n\n".encode("utf-8-sig"),
}


def figures(text, *names, rules=None, **choices):
    combatants = read_roster(text, rules, Random(1), side="foes", **choices).combatants
    return [{name: each.get(name) for name in names} for each in combatants]


def one(text, name, **choices):
    (found,) = figures(text, name, **choices)
    return found[name]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_creatures(form, saved):
    assert figures(SAVED[saved](FORMS[form]), *NEWT) == [NEWT, WARDEN]


@pytest.mark.parametrize("form", FIFTH_EDITION)
def test_a_challenge_rating_makes_even_a_low_ac_ascend_and_strength_is_not_counted_twice(form):
    assert figures(FIFTH_EDITION[form], *EEL, "str") == [EEL | {"str": None}]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_rule_set_takes_stat_blocks_and_the_common_foes(rules):
    for text in (FORMS["Old-School Essentials lines"], common_foes()):
        combatants = read_roster(text, rules, side="foes").combatants
        for each in combatants:
            assert len(muster(RULE_SETS[rules], [each, combatants[0] | {"side": "b"}]).game.combatants) == 2
    assert len(combatants) >= 36


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Brine thieves (2):", ["Brine thief 1", "Brine thief 2"]),
        ("2 Harpies:", ["Harpy 1", "Harpy 2"]),
        ("7a. Men-at-arms (2) -", ["Man-at-arms 1", "Man-at-arms 2"]),
        ("Under the stair wait two giant leeches (", ["Giant leech 1", "Giant leech 2"]),
        ("Two **zombies** (", ["Zombie 1", "Zombie 2"]),
        ("Behind 3 barrels lurks an ogre (", ["Ogre"]),
        ("10 feet away stands Grik (", ["10 feet away stands Grik"]),
        ("Level 2 Fighter:", ["Level 2 Fighter"]),
        ("Two of the guards (", ["Guard 1", "Guard 2"]),
        ("2 lizardfolk:", ["Lizardfolk 1", "Lizardfolk 2"]),
        ("Rat x2:", ["Rat 1", "Rat 2"]),
        ("Rats (2d6):", ["Rat"]),
        ("Brother Anselm the Grey:", ["Brother Anselm the Grey"]),
        ("Hydra (5 heads):", ["Hydra (5 heads)"]),
        ("Lurkers\n(2):", ["Lurker 1", "Lurker 2"]),
    ],
)
def test_a_name_and_a_count_come_from_the_words_before_the_figures(title, names):
    assert [each["name"] for each in figures(f"{title} AC 7; HD 1", "name")] == names


@pytest.mark.parametrize(
    "line",
    [
        "Rats (3): AC 7; hp 6, 5, 3; HD 1",
        "Rat: AC 7, HD 1 (hp 6,5,3)",
        "Rat: hp 6, 5 and 3, AC 7",
        "3 Rats: AC 7, HD 1\nHP 6 ☐☐☐☐☐ ☐\n5 ☐☐☐☐☐\n3 ☐☐☐\nThey bite.",
        "Rats (3):\nAC 7;\nHD 1;\nhp 6, 5, 3.",
    ],
)
def test_each_copy_gets_its_own_hit_points(line):
    assert figures(line, "hp") == [{"hp": 6}, {"hp": 5}, {"hp": 3}]


@pytest.mark.parametrize(
    ("hit_dice", "dice"),
    [
        *((text, "1d4") for text in ["½", "1/2*", "1/2 (1d4 hit points)", "1-4 hp", "1d8 / 2"]),
        ("1-1", "1d8-1"),
        ("4 + 1**", "4d8+1"),
        ("9** (+8)", "9d8"),
        ("14 + 1-4 hit points", "14d8+1d4"),
        ("14 + 1d4 hp", "14d8+1d4"),
    ],
)
def test_hit_dice_are_rolled(hit_dice, dice):
    assert str(read_roster(f"Rat\nAC: 7\nHD: {hit_dice}").hit_dice[0]) == dice


@pytest.mark.parametrize(
    ("hit_dice", "hp"), [("1 hp", 1), ("1 Hit Point", 1), ("2* (9hp)", 9), ("1, 7 hp", 7)]
)
def test_hit_dice_may_give_the_hit_points(hit_dice, hp):
    assert one(f"Rat: AC 7; HD {hit_dice}", "hp") == hp


@pytest.mark.parametrize("hit_dice", ["3-8", "3 to 8", "3, 5, or 8", "3+"])
def test_a_range_of_hit_dice_is_refused_unless_the_entry_describes_its_weakest(hit_dice):
    with pytest.raises(RosterError, match="is a range of hit dice"):
        read_roster(f"Worm\nAC: 4\nHit Dice: {hit_dice}\nTHAC0: 17")
    roster = read_roster(f"Worm\nAC: 4\nHit Dice: {hit_dice}\nTHAC0: 3-4 HD: 17; 5-8 HD: 13")
    assert (str(roster.hit_dice[0]), roster.combatants[0]["thac0"]) == ("3d8", 17)
    assert "the least of its range" in roster.notes[0]


@pytest.mark.parametrize(
    ("attacks", "damage", "own", "others"),
    [
        ("2 claws, 1 bite + hug", "1d6 bite, 1d4 claw, 2d6 hug", "1d4/1d4/1d6", []),
        ("2 hooves/1 horn", "1d4/1d8", "1d4/1d4/1d8", []),
        ("2 claws, 1 bite or breath, 1 tail", "1d4 claw, 2d10 or breath, 1d8 tail", "1d4/1d4/2d10/1d8", []),
        ("1 butt or 1 trample", "1d4 butt, 7d6 (8d6) trample", "1d4", ["7d6"]),
        ("3 or 1", "1-2/1-2/2-5 or 2-8 (weapon)", "1d2/1d2/1d4+1", ["2d4"]),
        ("1", "1-10 (weapon) +7 (Str bonus)", "1d10+7", []),
        ("1", "1-8/1-12", "1d8", []),
        ("1 magic sword, 1 bite", "1d8/1d4", "1d8/1d4", []),
        ("1 breath", "3d6", "3d6", []),
        ("1", "3-12", "3d4", []),
        ("1", "1d4 + 1d4/round", "1d4", []),
        ("1", "Age 10-40 years", "0", []),
        ("1", "See below", "1d6", []),
        ("[2 × claw (1d4), 1 × bite (2d8)] or breath", "", "1d4/1d4/2d8", []),
        ("1 × bow (1d6) or 1 × sword (1d8 or by weapon)", "", "1d8", ["1d6"]),
    ],
)
def test_attacks_and_damage_are_read_together(attacks, damage, own, others):
    (found,) = figures(f"Name\tHD\tAttacks\tDamage\nBeast\t2\t{attacks}\t{damage}", "damage", "weapons")
    assert (found["damage"], [each["damage"] for each in found["weapons"] or []]) == (own, others)


def test_a_missile_gets_a_range_and_a_paralysing_touch_its_effect():
    line = (
        "Gaunt: AC 6; HD 2; Att 2 × claw (1d3 + paralysis) or 1 × sling (1d4) or 1 × spit (1, "
        "range 10’/20’/30’)"
    )
    (found,) = figures(line, "on_hit", "weapons")
    assert found["on_hit"]["effect"]["helpless"]
    assert found["weapons"] == [
        {"name": "Sling", "damage": "1d4", "attacks": 1, "range": [10, 20, 30]},
        {"name": "Spit", "damage": "1", "attacks": 1, "range": [2, 4, 6]},
    ]


@pytest.mark.parametrize(
    ("line", "morale"),
    [
        ("MV 12; ML 8", 8),
        ("MV 120' (40'); ML 8", 13),
        ("Save F1; ML 12", 20),
        ("Morale Steady (11-12)", 11),
        ("ML 8", 8),
    ],
)
def test_a_morale_on_2d6_keeps_its_odds_on_2d10(line, morale):
    assert one(f"Rat: AC 7; HD 1; {line}", "morale") == morale


def test_the_gm_may_say_what_morale_is_checked_on():
    assert one("Rat: AC 7; HD 1; ML 8", "morale", answers=Answers(morale_dice="2d6")) == 13


@pytest.mark.parametrize(
    ("move", "points", "stride"),
    [
        ("12", None, None),
        ("6, Fl 24", 3, None),
        ("90' (30')", 4, None),
        ("24", None, 2),
        ("(40')", None, None),
    ],
)
def test_pace_is_in_proportion_to_a_mans(move, points, stride):
    found = figures(f"Rat: AC 7; HD 1; MV {move}", "action_points", "stride")
    assert found == [{"action_points": points, "stride": stride}]


def test_saves_are_read_or_else_guessed_from_a_level():
    assert one("Rat: AC 7; HD 1; SV D12 W13 P14 B15 S16 (1)", "saves")["breath"] == 15
    assert one("Rat: AC 7; HD 1; Save As: Fighter 5", "saves") == one("Rat: AC 7; HD 5", "saves")
    assert one("Rat: AC 7; HD 5", "saves")["death"] == 11


def test_a_label_that_may_mean_something_else_is_only_noted():
    (found,) = figures("Ox\nAC: 7\nHD: 1\nGP: 50\nHide: tough\nLocation: 12", "weight", "note", rules="hex")
    assert found == {"weight": 160, "note": "GP: 50\nHide: tough\nLocation: 12"}


def test_what_the_rules_have_no_field_for_is_kept_in_the_note():
    note = one("Rat: AC 7 (9 asleep); HD 1; SA disease; Smell foul; AL N", "note")
    assert note == "AC: 7 (9 asleep)\nSA: disease\nAlso: Smell foul\nAL: N"
    assert one("Rat: AC 7; HD 1", "note", rules="shove") == "AC: 7"


@pytest.mark.parametrize(
    ("text", "weight", "why"),
    [
        ("Ox: AC 7; HD 1; SZ L", 600, "its size"),
        ("Ox: AC 7; HD 3", 300, "its hit dice"),
        ("name,hp,size\nOx,9,tiny", 10, "its size"),
    ],
)
def test_hex_estimates_a_missing_weight_and_says_so(text, weight, why):
    assert f"weight {weight} (estimated from {why})" in read_roster(text, "hex", side="a").notes[0]
    assert (one(text, "weight", rules="hex"), one(text, "weight")) == (weight, None)


ASCENDING = [
    "Rat: AC 9; HD 1; AB +1\nBat: AC 8; HD 1; AB +1",
    "Rat: AC 9; HD 1\nBat: AC 14; HD 1\nMist: AC Nil; HD 1",
    "Rat: AAC 9; HD 1",
    "Rat\nAC: 9\nHD: 1\nAttack: +1",
]


@pytest.mark.parametrize("text", ASCENDING)
def test_an_ac_that_may_ascend_is_asked_about_once_for_the_whole_file(text):
    with pytest.raises(RosterError) as raised:
        read_roster(text, partial=True)
    assert raised.value.asks_about_ac
    assert ["ascending or descending" in problem for problem in raised.value.problems] == [True]
    for answers, ac in [(Answers(19), 10), (Answers(20), 11), (Answers(descending_ac=True), 9)][
        : 3 - ("AAC" in text)
    ]:
        assert figures(text, "ac", answers=answers)[0] == {"ac": ac}
    assert figures(text, "name", rules="shove")


def test_an_attack_bonus_counts_from_the_same_base_and_a_pair_needs_no_answer():
    assert one("Rat: AC 12; HD 1; AB +3", "thac0", answers=Answers(19)) == 16
    assert figures("Rat: AC 7 [12]; HD 1; AB +3", "ac", "thac0", answers=Answers(20)) == [
        {"ac": 7, "thac0": 16}
    ]


def test_a_partial_reading_passes_over_a_bad_entry_and_names_it():
    text = "Rat: AC 7; HD 1\nWorm: AC 4; HD 3-8\nBats (3): AC 8; hp 1, 2\nMoth: AC 9; Dmg 1\nOx: AC 7; HD 3"
    roster = read_roster(text, partial=True)
    assert [each["name"] for each in roster.combatants] == ["Rat", "Ox"]
    assert [problem.split(")")[0] for problem in roster.problems] == [
        "Line 2 (Worm",
        "Line 3 (Bat",
        "Line 4 (Moth",
    ]
    with pytest.raises(RosterError, match="Worm"):
        read_roster(text)


def test_a_table_and_stat_blocks_may_share_a_page():
    text = (
        f"Name,Side,HP\nOrla,crew,9\n\nNed,crew,4\n\n{FORMS['stat lines']}\n\nIn the loft are 2 "
        f"bats (hp 2, 1)."
    )
    roster = read_roster(text)
    sides = {each["name"]: each["side"] for each in roster.combatants}
    assert sides == {"Orla": "crew", "Ned": "crew", "Cinder newt": "foes", "Salt warden": "foes"}
    assert "too few figures" in roster.notes[0]


def test_a_stat_line_in_a_rosters_cell_is_no_combatant():
    assert figures('Name,HP,Story\nOrla,9,x\n\nNed,4,"His dog: AC 7; HD 1"', "name") == [
        {"name": "Orla"},
        {"name": "Ned"},
    ]


def test_a_bestiary_may_be_longer_than_a_fight_and_picks_from_it_are_rolled():
    text = "Name,HD,HP,No. Appearing\n" + "".join(f"Beast {number},2,9,4\n" for number in range(600))
    assert len(read_roster(text).combatants) == 600
    picked = figures(text, "name", "hp", picks=["beast 7 x30"])
    assert len(picked) == 30
    assert len({each["hp"] for each in picked}) > 5
    with pytest.raises(RosterError, match='Did you mean "Beast 599"'):
        read_roster(text, picks=["st 599"])


OTHER_FILES = {
    "Universal VTT map": json.dumps({"resolution": {}, "line_of_sight": [], "image": ""}),
    "no actor of Old-School": json.dumps(
        {"name": "Eel", "type": "npc", "system": {"attributes": {"hp": {"value": 4}}}}
    ),
    "not from its sheet": json.dumps(
        {"name": "Eel", "attribs": [{"name": "hp", "current": 4}, {"name": "npc_ac"}]}
    ),
    "not a Fight Club": "<root><npc><name>Eel</name></npc></root>",
    "XML cannot be read": '<!DOCTYPE a [<!ENTITY b "c">]><compendium>&b;</compendium>',
    "alias": "- name: &a Eel\n  hp: *a",
    "Line 3 is not YAML": "```statblock\nname: Eel\nhp: a: b\n```",
    "is a PDF": b"%PDF-1.7\n",
    "no stat block": "The room is empty. Damage to the door brings nobody.",
}


@pytest.mark.parametrize("cause", OTHER_FILES)
def test_a_file_that_is_not_read_is_refused_by_name(cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(OTHER_FILES[cause])
