"""A ready-made fight for `brawl`."""

from overbear_domain.fight.model.ruleset import Sample
from overbear_domain.rulesets.sample_sheets import sheet

TAPROOM = Sample(
    id="taproom",
    rules="brawl",
    name="Closing time",
    about="Big Morg will not leave the taproom, and the watch wants him alive. Pile on, and bring rope.",
    players="watch",
    combatants=(
        sheet(
            "Edda", "watch", 22, str=17, dex=12, thac0=17, ac=5, armour="chain", knuckles=True, damage="1d4"
        ),
        sheet("Tam", "watch", 19, str=16, dex=11, thac0=18, ac=7, armour="studded", damage="1d3"),
        sheet(
            "Wren",
            "watch",
            14,
            str=12,
            dex=17,
            thac0=18,
            ac=5,
            armour="leather",
            weapon_size="S",
            damage="1d4",
        ),
        sheet("Osric", "watch", 18, str=15, dex=10, thac0=18, ac=8, armour="padded", damage="1d3"),
        sheet(
            "Big Morg",
            "rowdies",
            56,
            size="L",
            str=18,
            str_percent=20,
            dex=9,
            thac0=16,
            ac=7,
            armour="hide",
            damage="1d4",
        ),
        sheet("Nib", "rowdies", 9, size="S", str=9, dex=16, thac0=19, ac=8, weapon_size="S", damage="1d3"),
    ),
)
