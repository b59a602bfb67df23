"""Ready-made fights for `hex`."""

from overbear_domain.fight.ruleset import Sample
from overbear_domain.hex.map import label
from overbear_domain.values import Message


def _sheet(name: str, side: str, at: str, hp: int, weight: int, **rest: object) -> Message:
    return {"name": name, "side": side, "at": at, "hp": hp, "weight": weight, **rest}


_GATE = (5, 6)

GATEHOUSE = Sample(
    id="gatehouse",
    rules="hex",
    name="The gatehouse",
    about="Two guards fill the gate, with an ogre behind them. Throw your weight about and force a way in.",
    players="party",
    options={"columns": 12, "rows": 9, "walls": [label(7, row) for row in range(1, 10) if row not in _GATE]},
    combatants=(
        _sheet(
            "Caitlyn",
            "party",
            "0605",
            27,
            165,
            gear=55,
            str=17,
            dex=15,
            thac0=16,
            ac=3,
            attacks=2,
            shield=True,
        ),
        _sheet(
            "Hob", "party", "0607", 24, 230, gear=40, str=18, str_percent=51, thac0=17, ac=5, damage="1d8"
        ),
        _sheet("Pip", "party", "0505", 13, 48, gear=12, str=9, dex=18, thac0=18, ac=4, damage="1d4", magic=1),
        _sheet(
            "Dray", "guards", "0705", 19, 160, gear=40, str=15, thac0=18, ac=4, damage="1d6+1", shield=True
        ),
        _sheet("Marl", "guards", "0706", 14, 145, gear=30, str=13, dex=15, thac0=19, ac=6),
        _sheet("Ogre", "guards", "1004", 28, 650, str=19, dex=8, thac0=17, ac=5),
    ),
)

DUEL = Sample(
    id="duel",
    rules="hex",
    name="Caitlyn and Dray",
    about="The classic example: with two attacks, Caitlyn can drive Dray out of 0518 and then out of 0618.",
    players="party",
    combatants=(
        _sheet("Caitlyn", "party", "0419", 20, 160, gear=30, str=17, thac0=16, ac=4, attacks=2),
        _sheet("Dray", "foes", "0518", 20, 160, gear=20, str=15, thac0=18, ac=5),
    ),
)
