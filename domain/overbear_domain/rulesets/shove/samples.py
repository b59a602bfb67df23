"""Ready-made fights for `shove`."""

from overbear_domain.fight.model.ruleset import Sample
from overbear_domain.rulesets.sample_sheets import sheet

SHIELD_WALL = Sample(
    id="shield-wall",
    rules="shove",
    name="The shield wall",
    about="Three linked shields hold the street for their captain. Shove together, and force an opening.",
    players="party",
    options={"lanes": 3, "ranks": 4},
    combatants=(
        sheet("Brenna", "party", 6, at="B2", vigor=3, athletics=4, melee=2),
        sheet("Tam", "party", 5, at="B2", vigor=2, athletics=2, melee=2, evasion=3),
        sheet("Isolde", "party", 6, at="B1", vigor=2, melee=4, reach_shove=True),
        sheet("Odo", "watch", 4, at="B2", melee=4, endurance=1, shield=True),
        sheet("Garrick", "watch", 4, at="B2", melee=4, endurance=1, shield=True, engaged=["odo", "wyn"]),
        sheet("Wyn", "watch", 4, at="B2", melee=4, endurance=1, shield=True),
        sheet("Captain", "watch", 6, at="B4", vigor=2, athletics=2, melee=4),
    ),
)

_SHIELD = {"melee": 4, "endurance": 3, "shield": True, "morale": 12}

CLIFF = Sample(
    id="cliff",
    rules="shove",
    name="The cliff's edge",
    about="A shield wall holds a narrow headland. One point of Impact sends a man over: yours too.",
    players="party",
    options={
        "lanes": 4,
        "ranks": 5,
        "terrain": [
            {"kind": "drop", "zones": ["A5", "B5", "C5", "D5", "A4", "D4", "D3"]},
            {"kind": "wall", "zones": ["A2", "D1"]},
            {"kind": "fire", "zones": ["A3"]},
        ],
    },
    combatants=(
        sheet("Brenna", "party", 6, at="B3", vigor=2, athletics=4, melee=2),
        sheet("Tam", "party", 5, at="B3", vigor=2, athletics=2, melee=2, evasion=4),
        sheet("Isolde", "party", 6, at="B3", vigor=2, melee=3, endurance=3, reach_shove=True),
        sheet("Hale", "party", 5, at="C2", vigor=1, athletics=3, melee=3),
        sheet("Ulf", "reavers", 5, at="B4", **_SHIELD),
        sheet("Sten", "reavers", 5, at="B4", engaged=["ulf", "kari"], **_SHIELD),
        sheet("Kari", "reavers", 5, at="B4", **_SHIELD),
        sheet("Jarl", "reavers", 8, at="C4", vigor=2, athletics=3, melee=4, morale=15),
    ),
)
