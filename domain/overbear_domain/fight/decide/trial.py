"""Whether a command would be refused, found by the same code that would carry it out."""

from overbear_domain.dice.sources import Dice, TypedDice
from overbear_domain.fight.decide.actions import attempt
from overbear_domain.fight.decide.dispatch import decide, no_history
from overbear_domain.fight.decide.execution import Execution
from overbear_domain.fight.model.commands import Action, Command
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refusal, Refused


def refusal_of(fight: Fight, seat: str, command: Command) -> Refusal | None:
    """Tries the command with no dice at hand: if it gets as far as an event or a die, it is legal."""
    dice = Dice(TypedDice(()))
    try:
        if isinstance(command, Action):
            next(iter(attempt(Execution(fight, no_history, dice), seat, command)), None)
        else:
            decide(fight, seat, command, dice, state_at=lambda _: fight)
    except Refused as refused:
        return None if refused.refusal.code == "needs_roll" else refused.refusal
    return None
