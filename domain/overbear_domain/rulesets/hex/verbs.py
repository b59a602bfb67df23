"""The verbs of `hex` in a newcomer's words: what each costs, and what a step gives up."""

from overbear_domain.fight.model.ruleset import Verb
from overbear_domain.rulesets.hex.melee import why_no_attack
from overbear_domain.rulesets.hex.movement import pace_of
from overbear_domain.rulesets.hex.powers import why_no_power
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, being_overborne, has_whole_turn
from overbear_domain.words import counted


def verbs(game: HexGame, actor: HexCombatant) -> dict[str, Verb]:
    name, cost = actor.name, game.options.attack_cost
    alone = f"Nobody is next to {name}."
    whole_turn, no_attack = has_whole_turn(game.options, actor), why_no_attack(game, actor)
    late = f"An overbear takes the whole turn, and {name} has already acted."
    no_target = (
        f"Nobody is within {name}'s reach or range."
        if actor.has_arsenal
        else f"{alone} Move next to a foe first."
    )
    no_power = why_no_power(game, actor) or f"{name} has no power left to use."
    return {
        "overbear": Verb(
            "Overbear",
            "once more" if being_overborne(game, actor) else "whole turn",
            "A hit drives the foe back a hex and hurts a little. Weight counts, and armour does not.",
            refused=f"{alone} It needs a foe beside you when your turn begins." if whole_turn else late,
        ),
        "attack": Verb(
            "Attack",
            f"{cost} AP" if not actor.attacks_made else "none left" if no_attack else "once more",
            "Already paid for by the first attack."
            if actor.attacks_made
            else f"A blow with a weapon, for {cost} of {name}'s {counted(actor.ap, 'action point')} (AP).",
            refused=f"{name} {no_attack}." if no_attack else no_target,
        ),
        "use": Verb(
            "Use",
            "whole turn",
            "A spell or other power. A burst takes friends too.",
            refused=no_power if actor.powers else None,
            friendly=True,
        ),
        "move": _move(game, actor),
        "door": Verb("Door", "1 AP", "Opens or closes a door in the next hex."),
    }


def _move(game: HexGame, actor: HexCombatant) -> Verb:
    name, pace = actor.name, pace_of(game, actor)
    step = "a hex" if pace.stride == 1 else f"for {pace.stride} hexes"
    slow = game.board.terrain or pace.toll
    stuck = f"{name} has no step that the points left would pay for." if slow else f"{name} is hemmed in."
    return Verb(
        "Move",
        f"1 AP {step}",
        f"Leaving melee takes {pace.toll} AP more." if pace.toll else "",
        refused=stuck if actor.ap else f"{name} has no action points left.",
    )


def walk_warning(game: HexGame, actor: HexCombatant, cost: int) -> str | None:
    """H3, H7. Any step forfeits the overbear, and a long walk the attack too."""
    left, needed = actor.ap - cost, game.options.attack_cost
    loses_attack = not actor.attacks_made and left < needed <= actor.ap
    if has_whole_turn(game.options, actor):
        if loses_attack:
            return f"This leaves {left} AP: too few to attack or overbear this turn."
        return f"This leaves {left} AP: no overbear this turn{', but enough to attack' * (left >= needed)}."
    return f"This leaves {left} AP: too few to attack this turn." if loses_attack else None
