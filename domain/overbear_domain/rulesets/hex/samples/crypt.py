"""A sample with doors, claws and spells."""

from overbear_domain.fight.model.ruleset import Sample
from overbear_domain.rulesets.hex.map import label
from overbear_domain.rulesets.sample_sheets import sheet

_DOORS = ["0504", "1002", "1007"]
_INNER_WALLS = [label(column, row) for column in (5, 10) for row in range(1, 10)]
_GHOUL = {
    "weight": 130,
    "thac0": 15,
    "ac": 6,
    "damage": "1d3/1d3/1d6",
    "on_hit": {"effect": {"name": "Paralysis", "helpless": True, "turns": 2}, "save": "petrification"},
    "saves": 14,
    "morale": 13,
    "bloodless": True,
}

CRYPT = Sample(
    id="crypt",
    rules="hex",
    name="The crypt",
    about="Behind the door are ghouls whose touch paralyses, and their master. Aim the fireball well.",
    players="party",
    options={
        "columns": 13,
        "rows": 9,
        "walls": [
            *(hex for hex in _INNER_WALLS if hex not in _DOORS),
            "0702",
            "0707",
        ],
        "terrain": [
            {"kind": "door", "hexes": _DOORS},
            {"kind": "drop", "depth": 10, "hexes": ["0805"]},
            {"kind": "water", "hexes": ["0608", "0609", "0708", "0709", "0809"]},
            {"kind": "fire", "hexes": ["1203", "1207"]},
        ],
    },
    combatants=(
        sheet(
            "Caitlyn",
            "party",
            26,
            at="0404",
            weight=165,
            gear=55,
            str=17,
            thac0=17,
            ac=3,
            attacks="3/2",
            damage="1d8",
            shield=True,
            saves=13,
        ),
        sheet(
            "Anselm",
            "party",
            20,
            at="0405",
            weight=190,
            gear=50,
            str=14,
            thac0=18,
            ac=4,
            damage="1d6+1",
            shield=True,
            saves=12,
            powers=[
                {"name": "Mend wounds", "heal": "2d6", "uses": 2},
                {
                    "name": "Blessing",
                    "range": 3,
                    "radius": 2,
                    "effect": {"name": "Blessed", "hit": 1, "save": 2, "rounds": 6},
                    "uses": 1,
                },
            ],
        ),
        sheet(
            "Mirel",
            "party",
            12,
            at="0304",
            weight=125,
            gear=10,
            dex=16,
            thac0=19,
            ac=8,
            damage="1d4",
            saves=13,
            weapons=[{"name": "Darts", "damage": "1d3", "attacks": 2, "range": [2, 4, 8]}],
            powers=[
                {
                    "name": "Fireball",
                    "range": 10,
                    "radius": 1,
                    "damage": "4d6",
                    "save": "spell",
                    "half": True,
                    "uses": 1,
                },
                {"name": "Force dart", "range": 10, "damage": "2d4+2", "uses": 2},
            ],
        ),
        sheet("Ghoul 1", "undead", 15, at="0803", **_GHOUL),
        sheet("Ghoul 2", "undead", 15, at="0806", **_GHOUL),
        sheet("Ghoul 3", "undead", 15, at="0904", **_GHOUL),
        sheet("Ghoul 4", "undead", 15, at="1107", **_GHOUL),
        sheet(
            "Vorn",
            "undead",
            22,
            at="1205",
            weight=140,
            thac0=19,
            ac=7,
            damage="1d4",
            saves=12,
            morale=13,
            powers=[
                {
                    "name": "Grave chill",
                    "range": 8,
                    "damage": "2d6",
                    "save": "death",
                    "half": True,
                    "uses": 3,
                },
                {
                    "name": "Dread",
                    "range": 8,
                    "radius": 1,
                    "save": "spell",
                    "effect": {"name": "Shaken", "hit": -2, "turns": 3},
                    "uses": 1,
                },
            ],
        ),
    ),
)
