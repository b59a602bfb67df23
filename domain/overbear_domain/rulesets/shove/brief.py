"""`shove` in a minute, with the fight's own figures."""

from overbear_domain.fight.model.ruleset import Brief
from overbear_domain.rulesets.shove.options import Options
from overbear_domain.words import counted


def brief(options: Options) -> Brief:
    helpers = f" Up to {counted(options.helpers, 'ally', 'allies')} in your zone can add a die each."
    shields = f" Each linked ally with a shield adds a die to your defence, up to {options.shield_wall}."
    return {
        "Your turn": "You have one action: move a zone, or shove, strike or engage someone in yours.",
        "Contests": (
            f"Both of you roll a d{options.die} for each point of skill and Vigor, and every"
            f" {options.success} or more is a success. Your successes beyond his are your Impact. A strike"
            " deals it as damage."
        ),
        "Shove": (
            "Win or lose, you tear him from whoever he was linked with. Then you spend your Impact at once."
            f"{helpers * bool(options.helpers)}"
        ),
        "Spending Impact": (
            f"Push someone for {options.move_cost}, force him into the next zone for {options.reach_cost},"
            f" break a link for {options.break_cost}, split a pair for {options.split_cost}, deal 1"
            f" damage for {options.damage_cost}, give a condition for {options.condition_cost}, or force an"
            f" opening for {options.opening_cost}."
        ),
        "Holding the line": (
            "Those who fight or engage are linked. You cannot leave a zone while linked to a foe, nor go past"
            f" one who is standing, unless your side has an opening there."
            f"{shields * bool(options.shield_wall)}"
        ),
        "Ground": "Fire does 1 damage. Whoever is pushed into a drop is out.",
        "Conditions": (
            f"Prone costs {_dice(options.prone_dice)} until you stand, and off balance"
            f" {_dice(options.off_balance_dice)} on your next roll. The displaced neither give nor get help."
            " At 0 hit points you are down, but nobody dies."
        ),
    }


def _dice(count: int) -> str:
    return counted(count, "die", "dice")
