"""A ready-made fight for `shove`."""

from overbear_domain.fight.ruleset import Sample
from overbear_domain.values import Message


def _sheet(name: str, side: str, at: str, hp: int, **rest: object) -> Message:
    return {"id": name.lower(), "name": name, "side": side, "at": at, "hp": hp, **rest}


SHIELD_WALL = Sample(
    id="shield-wall",
    rules="shove",
    name="The shield wall",
    about="Three linked shields hold the street for their captain. Shove together, and force an opening.",
    players="party",
    options={"lanes": 3, "ranks": 4},
    combatants=(
        _sheet("Brenna", "party", "B2", 6, vigor=3, athletics=4, melee=2),
        _sheet("Tam", "party", "B2", 5, vigor=2, athletics=2, melee=2, evasion=3),
        _sheet("Isolde", "party", "B1", 6, vigor=2, melee=4, reach_shove=True),
        _sheet("Odo", "watch", "B2", 4, melee=4, endurance=1, shield=True),
        _sheet("Garrick", "watch", "B2", 4, melee=4, endurance=1, shield=True, engaged=["odo", "wyn"]),
        _sheet("Wyn", "watch", "B2", 4, melee=4, endurance=1, shield=True),
        _sheet("Captain", "watch", "B4", 6, vigor=2, athletics=2, melee=4),
    ),
)
