"""A sample with archers, and a drop on either hand."""

from overbear_domain.fight.model.ruleset import Sample
from overbear_domain.rulesets.hex.map import label
from overbear_domain.rulesets.sample_sheets import sheet

_SPAN = (4, 5)
_GORGE = [label(column, row) for column in range(6, 10) for row in range(1, 10) if row not in _SPAN]
_BOW = {"name": "Short bow", "damage": "1d6", "range": [5, 10, 15]}
_GOBLIN = {"weight": 70, "gear": 10, "dex": 13, "thac0": 19, "ac": 7, "damage": "1d4", "morale": 9}
_ORC = {"weight": 180, "gear": 30, "str": 15, "thac0": 18, "ac": 6, "damage": "1d8", "morale": 12}

BRIDGE = Sample(
    id="bridge",
    rules="hex",
    name="The bridge",
    about="Orcs hold a bridge with no rail, and archers cover it. Mind which way your back is turned.",
    players="party",
    options={
        "columns": 14,
        "rows": 9,
        "walls": ["0303", "1207"],
        "terrain": [
            {"kind": "drop", "depth": 20, "hexes": _GORGE},
            {"kind": "rough", "hexes": ["0402", "0502", "0408", "0507", "1002", "1008", "1108"]},
            {"kind": "fire", "hexes": ["1204"]},
        ],
    },
    combatants=(
        sheet(
            "Caitlyn",
            "party",
            22,
            at="0505",
            weight=165,
            gear=55,
            str=17,
            dex=12,
            thac0=17,
            ac=3,
            attacks="3/2",
            damage="1d8",
            shield=True,
        ),
        sheet(
            "Hob",
            "party",
            20,
            at="0405",
            weight=230,
            gear=40,
            str=16,
            thac0=18,
            ac=5,
            weapons=[{"name": "Pike", "damage": "1d6", "reach": 2}],
            damage="1d8",
        ),
        sheet(
            "Pip",
            "party",
            13,
            at="0404",
            weight=48,
            gear=12,
            dex=18,
            thac0=18,
            ac=5,
            damage="1d4",
            weapons=[_BOW],
        ),
        sheet(
            "Grask",
            "raiders",
            22,
            at="1005",
            **_ORC | {"weight": 260, "str": 17, "thac0": 17, "ac": 5, "morale": 14},
        ),
        sheet("Orc 1", "raiders", 13, at="0904", **_ORC),
        sheet("Orc 2", "raiders", 13, at="0905", **_ORC),
        sheet("Archer 1", "raiders", 6, at="1103", weapons=[_BOW], **_GOBLIN),
        sheet("Archer 2", "raiders", 6, at="1107", weapons=[_BOW], **_GOBLIN),
    ),
)
