"""`brawl` in a minute, with the fight's own figures."""

from overbear_domain.fight.model.ruleset import Brief
from overbear_domain.rulesets.brawl.options import Options

_WHILE_HELD = {
    "lower": "loses all his defence",
    "zero": "counts as unarmoured",
    "minus_four": "is easier to hit, by 4",
}


def brief(options: Options) -> Brief:
    least, most = (pick(row.knock_out for row in options.blows) for pick in (min, max))
    knock_out = f"{least}%" if least == most else f"{least} to {most}%"
    return {
        "Your turn": "You have one action. There is no map: anyone can reach anyone. Blows hit on a d20.",
        "Blows": (
            f"A weapon does real damage. A punch does little, but has a {knock_out} chance to knock him out."
            " Wrestling may catch him in a hold. Three quarters of the damage from fists and holds wears off,"
            " a point in each round that he is not hit."
        ),
        "Overbear": (
            "Two or more rush one foe: the others press Support, and their leader presses Overbear. He swipes"
            " at you first, and whoever he hits is out. The rest roll once to drag him down, and numbers and"
            f" size help. Up to {options.size_limit('M', 'M')} of his own size can rush him."
        ),
        "The pile": (
            f"Whoever is held {_WHILE_HELD[options.held_dv]}, and can only try to break free: his Strength"
            " against the whole pile's. When he fails, the pile may press, and a hit leaves him overborne."
        ),
        "Got the bastard": (
            "If he fails again while overborne, he is at your mercy for one deed: a sure punch, a stab for"
            " full damage, or a try at tying a limb. Four limbs tied, and he is out of the fight."
        ),
        "Giving up": "You may surrender at any time in your turn, or flee if you are in no pile.",
        "Falling": (
            f"At 0 hit points you are down. Only real damage kills, when it takes you to {options.dead_at:,}."
        ),
    }
