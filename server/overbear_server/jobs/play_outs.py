"""Play-outs as items for the scheduler."""

from collections.abc import Callable

from overbear_domain.analysis.simulation import HitDice, PlayOut, play_outs
from overbear_domain.fight.decide.creation import create, fork_command, initial_state
from overbear_domain.fight.model.commands import Create
from overbear_domain.fight.model.state import Fight
from overbear_domain.rulesets.registry import rule_set
from overbear_domain.values import Message, parse, plain


def position_of(fight: Fight) -> Message:
    """A moment travels to a worker as the first commit of a fork that is never stored."""
    return fork_command(fight, "forecast")


def fight_from(position: Message) -> Fight:
    command = parse(plain(position), Create, "The position")
    rules = rule_set(command.rules)
    return initial_state(command.fight, rules, create(rules, command))


def from_position(position: Message, seed: int, hit_dice: HitDice | None = None) -> Callable[[int], PlayOut]:
    return play_outs(fight_from(position), seed, hit_dice)
