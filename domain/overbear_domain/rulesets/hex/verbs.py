"""The verbs of `hex` in a newcomer's words: what each costs, and what a step gives up."""

from overbear_domain.fight.model.ruleset import Verb
from overbear_domain.rulesets.hex.melee import has_whole_turn, why_no_attack
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, being_overborne
from overbear_domain.words import counted


def verbs(game: HexGame, actor: HexCombatant) -> dict[str, Verb]:
    name, cost = actor.name, game.options.attack_cost
    alone = f"Nobody is next to {name}."
    whole_turn, no_attack = has_whole_turn(game.options, actor), why_no_attack(game, actor)
    late = f"An overbear takes the whole turn, and {name} has already acted."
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
            refused=f"{name} {no_attack}." if no_attack else f"{alone} Move next to a foe first.",
        ),
        "move": Verb(
            "Move",
            "1 AP a hex",
            f"{name} has {counted(actor.ap, 'action point')} (AP). Each hex takes 1, and an attack {cost}.",
            refused=f"{name} is hemmed in." if actor.ap else f"{name} has no action points left.",
        ),
    }


def walk_warning(game: HexGame, actor: HexCombatant, cost: int) -> str | None:
    """H3, H7. Any step forfeits the overbear, and a long walk the attack too."""
    left, needed = actor.ap - cost, game.options.attack_cost
    loses_attack = not actor.attacks_made and left < needed <= actor.ap
    if has_whole_turn(game.options, actor):
        if loses_attack:
            return f"This leaves {left} AP: too few to attack or overbear this turn."
        return f"This leaves {left} AP: no overbear this turn{', but enough to attack' * (left >= needed)}."
    return f"This leaves {left} AP: too few to attack this turn." if loses_attack else None
