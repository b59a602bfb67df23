"""`hex` in a minute, with the fight's own figures."""

from overbear_domain.fight.model.ruleset import Brief
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.words import counted


def brief(options: Options) -> Brief:
    lightest, heaviest = options.weight[0], options.weight[-1]
    too_light = f" Under {lightest.percent}% of his weight, you cannot try." if lightest.percent else ""
    return {
        "Your turn": (
            f"You have {counted(options.action_points, 'action point')}. Each hex that you walk costs 1."
            f" Attacking someone next to you costs {options.attack_cost}, however many attacks you have."
        ),
        "Attack": (
            "Roll a d20 against his armour, and on a hit roll your weapon's damage. Strength adds to both."
            f"{_natural_rolls(options)}"
        ),
        "Overbear": (
            "Start your turn next to a foe, and spend all of it to throw your weight at him. His armour is no"
            " help to him. A hit does 1 to 3 damage plus Strength, drives him back a hex if there is room,"
            " and puts you where he stood. With more attacks, each hit lets you go again."
        ),
        "Weight": (
            f"The heavier you are than he is, gear included, the easier it is: from {lightest.modifier:+} to"
            f" {heaviest.modifier:+} on the roll.{too_light}"
        ),
        "Stun": (
            "A hit that takes a quarter or more of what hit points he has stuns him: he loses his next turn."
        ),
        "Falling": f"At 0 hit points you are down until healed, and at {options.dead_at:,} you are dead.",
        **_beyond_melee(options),
    }


def _beyond_melee(options: Options) -> Brief:
    own_rules = [
        "Driven into a friend, both are easier to hit. " * options.fouling,
        "With several attacks, a stun takes them one by one. " * options.stun_by_degrees,
        "A hit of 11 bleeds until healed. " * options.bleeding,
        f"Leaving melee costs {options.leave_melee_cost} more." * bool(options.leave_melee_cost),
    ]
    topics = {
        "Range and ground": (
            "Missiles and powers need a line of sight. Rough ground and water count double, fire burns, and"
            " whoever is driven into a drop is out."
        ),
        "The author's rules": "".join(own_rules).strip(),
    }
    return {title: text for title, text in topics.items() if text}


def _natural_rolls(options: Options) -> str:
    by = f" by {options.critical_margin}" * bool(options.critical_margin)
    sentences = [
        " A 1 always misses." * options.one_misses,
        " A 20 always hits." * options.twenty_hits,
        f" A 20 that hits{by} does double damage." * (options.critical == 2),
        f" A 20 that hits{by} does {options.critical} times the damage." * (options.critical > 2),
    ]
    return "".join(sentences)
