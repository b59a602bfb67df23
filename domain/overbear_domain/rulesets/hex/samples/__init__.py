"""Ready-made fights for `hex`."""

from overbear_domain.fight.model.ruleset import Sample
from overbear_domain.rulesets.hex.map import label
from overbear_domain.rulesets.hex.samples.bridge import BRIDGE as BRIDGE
from overbear_domain.rulesets.hex.samples.crypt import CRYPT as CRYPT
from overbear_domain.rulesets.sample_sheets import sheet

_GATE = (5, 6)

GATEHOUSE = Sample(
    id="gatehouse",
    rules="hex",
    name="The gatehouse",
    about="Two guards fill the gate, with an ogre behind them. Throw your weight about and force a way in.",
    players="party",
    options={"columns": 12, "rows": 9, "walls": [label(7, row) for row in range(1, 10) if row not in _GATE]},
    combatants=(
        sheet(
            "Caitlyn",
            "party",
            27,
            at="0605",
            weight=165,
            gear=55,
            str=17,
            dex=15,
            thac0=16,
            ac=3,
            attacks=2,
            shield=True,
        ),
        sheet(
            "Hob",
            "party",
            24,
            at="0607",
            weight=230,
            gear=40,
            str=18,
            str_percent=51,
            thac0=17,
            ac=5,
            damage="1d8",
        ),
        sheet(
            "Pip",
            "party",
            13,
            at="0505",
            weight=48,
            gear=12,
            str=9,
            dex=18,
            thac0=18,
            ac=4,
            damage="1d4",
            magic=1,
        ),
        sheet(
            "Dray",
            "guards",
            19,
            at="0705",
            weight=160,
            gear=40,
            str=15,
            thac0=18,
            ac=4,
            damage="1d6+1",
            shield=True,
        ),
        sheet("Marl", "guards", 14, at="0706", weight=145, gear=30, str=13, dex=15, thac0=19, ac=6),
        sheet("Ogre", "guards", 28, at="1004", weight=650, str=19, dex=8, thac0=17, ac=5),
    ),
)

DUEL = Sample(
    id="duel",
    rules="hex",
    name="Caitlyn and Dray",
    about="The classic example: with two attacks, Caitlyn can drive Dray out of 0518 and then out of 0618.",
    players="party",
    combatants=(
        sheet("Caitlyn", "party", 20, at="0419", weight=160, gear=30, str=17, thac0=16, ac=4, attacks=2),
        sheet("Dray", "foes", 20, at="0518", weight=160, gear=20, str=15, thac0=18, ac=5),
    ),
)
