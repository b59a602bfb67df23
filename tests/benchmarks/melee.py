"""A `hex` fight of eight that never ends, whatever the dice say."""

from overbear_domain import limits
from overbear_domain.rulesets.hex.map import label
from tests.benchmarks.sockets import Message

SIDES = ("party", "foes")
_ROWS = (2, 4, 6, 8)

SETUP: list[Message] = [
    {
        "do": "add",
        "combatants": [
            {
                "id": f"{side}{row}",
                "name": f"{side.title()} {row}",
                "side": side,
                "at": label(column, row),
                "hp": limits.HIT_POINTS,
                "weight": 160,
                "str": 17,
                "thac0": 16,
                "ac": 5,
            }
            for column, side in enumerate(SIDES, 5)
            for row in _ROWS
        ],
    },
    {"do": "start", "order": SIDES},
]


def _turn(side: str, other: str) -> list[tuple[str, Message]]:
    blows = [(side, {"do": "attack", "actor": f"{side}{row}", "target": f"{other}{row}"}) for row in _ROWS]
    return [*blows, ("gm", {"do": "end_turn"})]


ROUND = _turn("party", "foes") + _turn("foes", "party")
"""Each command, after the side whose player gives it."""
