"""One cell at a time: every spelling of a figure, and those that must not be guessed at."""

from random import Random

import pytest

from overbear_server.files.rosters import RosterError, read_roster

SAVES = {"death": 12, "wand": 13, "petrification": 14, "breath": 15, "spell": 16}
HELD = {"name": "Held", "helpless": True, "rounds": 3}


def roster_with(heading, cell):
    given = {"Name": "Orla", "Side": "crew", "HP": "9", heading: cell}
    return "\t".join(given) + "\n" + "\t".join(given.values())


@pytest.mark.parametrize(
    ("heading", "cell", "figures"),
    [
        *(
            ("STR", cell, {"str": 18, "str_percent": 63})
            for cell in ["18/63", "18(63)", "18–63", "18/63 (+2/+3)"]
        ),
        *(("Strength", cell, {"str": 18, "str_percent": 100}) for cell in ["18/00", "18(00)", "18/100"]),
        *(("str.", cell, {"str": 15}) for cell in ["15", "15 (+2)", "15.0", "15,00", " 15\u00a0"]),
        ("Dexterity", "8 (−1)", {"dex": 8}),
        *(("Wt", cell, {"weight": 172}) for cell in ["172 lbs.", "172#", "12 st 4 lb", "12st4", "1,720 cn"]),
        *(("Weight", cell, {"weight": 1250}) for cell in ["1,250", "1 250", "1'250", "1.250,0", "1.25E+03"]),
        *(("Weight", cell, {"weight": 97.5}) for cell in ["97.5", "97,5", "97½", "97.50 pounds"]),
        ("Weight", "70,5 kg", {"weight": 155.4}),
        ("Weight", "154 lb (70 kg)", {"weight": 154}),
        *((heading, "70", {"weight": 154.3}) for heading in ["Weight (kg)", "weight_kg", "WT IN KG", "kg"]),
        ("Weight (kg)", "150 lb", {"weight": 150}),
        ("Encumbrance (cn)", "450", {"gear": 45}),
        *(("HP", cell, {"hp": 11, "max_hp": 16}) for cell in ["11/16", "11 / 16", "11 of 16"]),
        *(("HP", cell, {"hp": 13}) for cell in ["13 (3d8)", "3d8 (13)", "13 hp"]),
        ("HP", "−3/16", {"hp": -3, "max_hp": 16}),
        ("HP", "1,000,000", {"hp": 1_000_000}),
        ("AC", "4 [15]", {"ac": 4}),
        ("Armor Class", "−2", {"ac": -2}),
        ("Armour", "4 [15]", {"ac": 4}),
        ("AC (ascending)", "16", {"ac": 4}),
        ("AC (descending)", "12", {"ac": 12}),
        ("DV", "7", {"ac": 3}),
        *((heading, "x", {"hidden": True}) for heading in ["Secret", "Hide", "Invisible?", "Hidden"]),
        ("Secret", "Invisible", {"hidden": True}),
        ("THACO", "16 [+3]", {"thac0": 16}),
        ("O.V.", "+4", {"thac0": 16}),
        *(("Armor", cell, {"armour": "chain"}) for cell in ["Chainmail", "chain mail +1", "CHAIN"]),
        *(
            ("Armour", cell, {"armour": "plate", "shield": True})
            for cell in ["plate + shield", "Plate mail and shield"]
        ),
        ("Armour", "Full plate, no shield", {"armour": "full_plate", "shield": False}),
        ("Armour", "shield only", {"armour": "none", "shield": True}),
        *(("Shield?", cell, {"shield": True}) for cell in ["Y", "x", "✓", "✔️", "TRUE", "1", "buckler"]),
        *(("Shield", cell, {"shield": False}) for cell in ["N", "FALSE", "0", "—", ""]),
        *(("Size", cell, {"size": "M"}) for cell in ["m", "Medium", "man-sized", "M (6' tall)"]),
        *(("Size", cell, {"size": "VL"}) for cell in ["VL", "Huge", "Gargantuan"]),
        ("Weapon size", "Tiny", {"weapon_size": "S"}),
        *(("#AT", cell, {"attacks": 2}) for cell in ["2", "2/1", "2/round", "x2"]),
        *(("Attacks", cell, {"attacks": "3/2"}) for cell in ["3/2", "1.5", "3 per 2 rounds"]),
        *(("Dmg", cell, {"damage": "1d8"}) for cell in ["d8", "1D8", "1-8", "1d8 (sword)", "1W8"]),
        *(
            ("Dmg", cell, {"damage": "1d8+1d6+2"})
            for cell in ["2 + d8 + 1W6", "1d8+1d6+3+-1 fire", "\uff11\uff448+d6+2"]
        ),
        ("Dmg", "2d6kh1", {"damage": "2d6kh1"}),
        ("Damage", "2-7", {"damage": "1d6+1"}),
        ("Damage", "2d4 − 1", {"damage": "2d4-1"}),
        ("AC", "4 (mail, shield)", {"ac": 4}),
        ("AC", "5 (10)", {"ac": 5}),
        ("AC", "13 [6]", {"ac": 6}),
        *(("#AT", cell, {"attacks": "4/3"}) for cell in ["4/3", "4 per 3 rounds"]),
        *(
            ("Damage", cell, {"damage": "1d3/1d3/1d6"})
            for cell in ["d3/d3/d6", "1-3 / 1-3 / 1-6", "1d3, 1d3, 1d6"]
        ),
        ("Attacks", "2 × claw (1d4)", {"attacks": 2, "damage": "1d4"}),
        ("Damage", "1d3 (×2)/1d6", {"attacks": 3, "damage": "1d3/1d3/1d6"}),
        ("Damage", "1-6/2", {"damage": "1d6/2 points"}),
        *(("Damage", cell, {"damage": "1d6"}) for cell in ["1d6 (bow)", "1d6 lightning", "1d6 (magic)"]),
        ("Damage", "Nil", {"damage": "0"}),
        ("Damage", "By weapon +2", {"damage": "1d6+2"}),
        *(("Reach", cell, {"reach": 2}) for cell in ["2", "10 ft", "10'"]),
        *(
            ("Range", cell, {"range": [10, 20, 30]})
            for cell in ["10/20/30", "50/100/150 ft", "10, 20, 30", "30"]
        ),
        ("Range (ft)", "50/100/150", {"range": [10, 20, 30]}),
        *(("Morale", cell, {"morale": 11}) for cell in ["11", "Steady (11)", "steady", "11.0"]),
        ("Saves", "14", {"saves": 14}),
        *(
            ("Saving throws", cell, {"saves": SAVES})
            for cell in [
                "D12 W13 P14 B15 S16",
                "12/13/14/15/16",
                "spells 16, breath 15, paralysis 14, wands 13, poison 12",
            ]
        ),
        ("Save vs. breath", "9", {"saves": dict.fromkeys(SAVES, 17) | {"breath": 9}}),
        *(
            ("On hit", cell, {"on_hit": {"effect": HELD, "save": "death"}})
            for cell in [
                "Held (helpless, 3 rounds), save vs poison",
                "Held: save death, helpless, for 3 rounds",
            ]
        ),
        *(
            (
                "Weapons",
                cell,
                {"weapons": [{"name": "Axe", "damage": "1d8"}, {"name": "Knife", "damage": "1d4"}]},
            )
            for cell in [
                "Axe: 1d8; Knife: d4",
                "Axe 1d8, Knife 1d4",
                "Axe (1d8), Knife (1d4)",
                "Axe (1-8); Knife 1d4",
            ]
        ),
        (
            "Other weapons",
            "Spear: 1d6, +1, 3/2 attacks, reach 2, range 20/40/60 ft, on hit Held (helpless, 3 rounds)",
            {
                "weapons": [
                    {"name": "Spear", "damage": "1d6", "magic": 1, "attacks": "3/2", "reach": 2}
                    | {"range": [4, 8, 12], "on_hit": {"effect": HELD}}
                ]
            },
        ),
        (
            "Spells",
            "Blast: 6d6, range 20, 20 ft radius, save vs spells for half, 1/day; "
            "Held: helpless, 3 rounds, range 2",
            {
                "powers": [
                    {
                        "name": "Blast",
                        "damage": "6d6",
                        "range": 20,
                        "radius": 4,
                        "save": "spell",
                        "half": True,
                        "uses": 1,
                    },
                    {"name": "Held", "range": 2, "effect": HELD},
                ]
            },
        ),
        ("Powers", "Cure: heals 1d8+1", {"powers": [{"name": "Cure", "heal": "1d8+1"}]}),
        ("Action points", "7", {"action_points": 7}),
        ("Stride", "2", {"stride": 2}),
        ("Bare head", "x", {"bare_head": True}),
        ("Bloodless?", "yes", {"bloodless": True}),
        ("Notes", "Owes Ned 5 gp ¶ Limps", {"note": "Owes Ned 5 gp\nLimps"}),
        ("Hex", "712", {"at": "0712"}),
        ("Zone", "b2", {"at": "B2"}),
        ("Vigour", "3", {"vigor": 3}),
        ("Athletics", "-", {"athletics": 0}),
    ],
)
def test_a_figure_is_read_in_each_of_its_spellings(heading, cell, figures):
    roster = read_roster(roster_with(heading, cell))
    assert roster.combatants == [{"name": "Orla", "side": "crew", "hp": 9, **figures}]
    assert roster.ignored == []


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Secret", "Is the duke's son"),
        ("Hide", "35%"),
        ("Weapons", "sword, bow"),
        ("Spells", "Sleep, Light"),
        ("Morale", "shaky"),
        ("Move", "12"),
    ],
)
def test_a_column_of_mere_words_is_left_out(heading, cell):
    assert read_roster(roster_with(heading, cell)).ignored == [heading]


@pytest.mark.parametrize(
    ("heading", "cell", "advice"),
    [
        ("STR", "mighty", "not a strength"),
        ("STR", "16/40", "only a strength of 18"),
        ("STR", "40", "too high"),
        ("Weight", "1.250", "Write 1250 or 1.2500"),
        ("Weight", "12.4 st", "stones and pounds"),
        ("Weight", "3 sacks", "none of lb"),
        ("Weight", "150-180", "not a number"),
        ("Weight", "nan", "not a weight"),
        ("HP", "16/11", "current ones first"),
        ("HP", "4.5", "not a whole number"),
        ("HP", "9 (12)", "two figures"),
        ("HP", "9999d8", "cannot be rolled"),
        ("HP", "Nov-16", "date"),
        ("AC", "15", "ascending or descending"),
        ("AC", "4 [6]", "two figures"),
        ("AC", "lots", "not a number"),
        ("AC", "5 3", "side by side"),
        *(("Attacks", cell, "date") for cell in ["2-Mar", "03. Feb", "3/2/2026", "2026-03-02"]),
        ("Attacks", "46083", "not allowed"),
        ("Attacks", "7/3", "not a number of attacks"),
        ("Damage", "3-12", "1d10+2 or 3d4"),
        ("Damage", "a lot", "not a weapon's dice"),
        *(("Damage", cell, "date") for cell in ["6-Jan", "1/6/2026"]),
        ("Armour", "bark", "not an armour"),
        ("Shield", "maybe", "neither yes nor no"),
        ("Size", "biggish", "not a size"),
        ("Hex", "52", "not a hex"),
    ],
)
def test_an_unclear_cell_is_named_by_row_column_and_value(heading, cell, advice):
    with pytest.raises(RosterError) as raised:
        read_roster(roster_with(heading, cell))
    assert str(raised.value).startswith(f'Row 2 (Orla), column "{heading}": "{cell}" ')
    assert advice in str(raised.value)


@pytest.mark.parametrize(
    ("heading", "cell", "advice"),
    [
        ("Range", "30/20/10", "must rise"),
        ("Reach", "9", "too high"),
        ("Morale", "25", "too high"),
        ("Saves", "D12 W13", "five saving throws"),
        ("On hit", "Stuck (2 rounds, 1 turn)", "not both"),
        ("Weapons", "Bow: 1d6, shiny", 'unclear at "shiny"'),
        ("Weapons", "Bow: 1d6; bow: 1d8", "two called"),
        ("Powers", "Bolt: 2d6, save vs taxes", "none of death"),
        ("Powers", "Bolt: 2d6, half", "needs both"),
    ],
)
def test_an_unclear_cell_that_a_sheet_can_do_without_is_named_and_left_out(heading, cell, advice):
    roster = read_roster(roster_with(heading, cell))
    assert roster.combatants == [{"name": "Orla", "side": "crew", "hp": 9}]
    assert roster.notes[0].startswith(f'Row 2 (Orla), column "{heading}": "{cell}" ')
    assert advice in roster.notes[0]


def test_a_comma_is_unclear_in_a_column_that_also_has_decimal_commas():
    with pytest.raises(RosterError, match="Write 1250 or 1,2500"):
        read_roster("name;side;hp;weight\nOrla;crew;9;97,5\nMule;crew;9;1,250")


def test_two_columns_may_give_one_field_only_if_they_agree():
    assert read_roster("name,side,hp,ac,dv\nOrla,crew,9,4,6").combatants[0]["ac"] == 4
    with pytest.raises(RosterError, match='"no" disagrees with "ring & shield"'):
        read_roster("name,side,hp,armour,shield\nOrla,crew,9,ring & shield,no")


@pytest.mark.parametrize("cell", ["Rat x3", "3x Rat", "Rat ×3", "Rat×3", "3 × Rat", "Rat (x3)", "Rat X 3"])
def test_copies_are_numbered(cell):
    names = [combatant["name"] for combatant in read_roster(roster_with("Name", cell)).combatants]
    assert names == ["Rat 1", "Rat 2", "Rat 3"]


@pytest.mark.parametrize("name", ["Rex4", "Pius X", "2 Xorn", "'Arry", "-", "Guard 2"])
def test_a_name_that_only_resembles_copies_is_kept(name):
    assert [combatant["name"] for combatant in read_roster(roster_with("Name", name)).combatants] == [name]


def test_a_count_column_numbers_on_past_the_names_already_taken():
    roster = read_roster("name,side,hp,qty\nRat 2,a,1,1\nRat,a,1,2\nRat,b,1,2\nBat,b,1,0")
    assert [combatant["name"] for combatant in roster.combatants] == [
        "Rat 2",
        "Rat 1",
        "Rat 3",
        "Rat 4",
        "Rat 5",
    ]
    assert roster.notes == ["Bat was left out, with a count of 0."]


@pytest.mark.parametrize("text", ["name,side,hp\nRat x200,a,2d8+2", "name,side,hd\nRat x200,a,2+2"])
def test_hit_dice_are_rolled_for_each_copy_and_repeat_by_seed(text):
    rolled = read_roster(text, rng=Random(1))
    assert {combatant["hp"] for combatant in rolled.combatants} == set(range(4, 19))
    assert rolled == read_roster(text, rng=Random(1)) != read_roster(text, rng=Random(2))


def test_hit_points_that_are_given_come_before_hit_dice():
    assert read_roster("name,side,hd,hp\nRat,a,1/2,3").combatants[0]["hp"] == 3


def test_only_the_first_copy_takes_the_hex():
    roster = read_roster("name,side,hp,hex\nRat x2,a,1,0303")
    assert [combatant.get("at") for combatant in roster.combatants] == ["0303", None]
