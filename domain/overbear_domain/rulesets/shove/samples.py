"""A ready-made fight for `shove`."""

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
