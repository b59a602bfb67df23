"""An everyday encounter for each rule set: a mixed party of five against eight orcs and their chief."""

_PARTY = [
    {
        "name": "Fighter",
        "hp": 30,
        "str": 17,
        "dex": 12,
        "thac0": 17,
        "ac": 3,
        "damage": "1d8",
        "shield": True,
    },
    {"name": "Ranger", "hp": 26, "str": 16, "dex": 16, "thac0": 17, "ac": 5, "damage": "1d8"},
    {"name": "Cleric", "hp": 21, "str": 13, "dex": 10, "thac0": 18, "ac": 4, "damage": "1d6+1"},
    {"name": "Thief", "hp": 15, "str": 10, "dex": 17, "thac0": 19, "ac": 5, "damage": "1d6"},
    {"name": "Mage", "hp": 11, "str": 8, "dex": 14, "thac0": 19, "ac": 9, "damage": "1d4"},
]
_ORC = {"name": "Orc", "hp": 8, "str": 12, "thac0": 19, "ac": 6, "damage": "1d8"}
_CHIEF = {"name": "Chief", "hp": 18, "str": 16, "thac0": 17, "ac": 4, "damage": "1d10"}
_POUNDS = [200, 170, 180, 130, 140, *[170] * 8, 220]

_SHOVING_PARTY = [
    {"name": "Fighter", "hp": 9, "vigor": 3, "athletics": 3, "melee": 4, "endurance": 3, "shield": True},
    {"name": "Ranger", "hp": 8, "vigor": 2, "athletics": 3, "melee": 4, "evasion": 3},
    {"name": "Cleric", "hp": 7, "vigor": 2, "athletics": 2, "melee": 3, "endurance": 3, "shield": True},
    {"name": "Thief", "hp": 5, "vigor": 1, "athletics": 2, "melee": 3, "evasion": 4},
    {"name": "Mage", "hp": 4, "vigor": 1, "athletics": 1, "melee": 1, "evasion": 2},
]
_SHOVING_ORC = {"name": "Orc", "hp": 4, "vigor": 1, "athletics": 1, "melee": 2, "endurance": 1}
_SHOVING_CHIEF = {"name": "Chief", "hp": 7, "vigor": 2, "athletics": 3, "melee": 3, "endurance": 2}

_FAR_APART = {
    "hex": [f"03{row:02}" for row in range(6, 11)] + [f"18{row:02}" for row in range(4, 13)],
    "shove": [f"{lane}1" for lane in "ABCDE"] + [f"{lane}7" for lane in "AABBCDDEE"],
}


def roster(rules, apart=False):
    """The sheets, with only what release 1.0.0 knows. Unless `apart`, the rule set places them."""
    party, orc, chief = (
        (_SHOVING_PARTY, _SHOVING_ORC, _SHOVING_CHIEF) if rules == "shove" else (_PARTY, _ORC, _CHIEF)
    )
    orcs = [orc | {"name": f"Orc {number}"} for number in range(1, 9)]
    sheets = [each | {"side": "party"} for each in party] + [
        each | {"side": "orcs"} for each in (*orcs, chief)
    ]
    if rules == "hex":
        sheets = [each | {"weight": pounds} for each, pounds in zip(sheets, _POUNDS, strict=True)]
    if apart:
        sheets = [each | {"at": at} for each, at in zip(sheets, _FAR_APART[rules], strict=True)]
    return sheets
