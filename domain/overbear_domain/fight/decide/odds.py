"""The answer to an `odds` request: a command's chances and its preview, as far as the seat may know them."""

from fractions import Fraction

from msgspec.structs import asdict

from overbear_domain.dice.odds import Odds, Result, TooManyOutcomes, written
from overbear_domain.fight.decide.actions import COMMON_ACTIONS, acting_sight
from overbear_domain.fight.decide.parsing import read_command
from overbear_domain.fight.decide.trial import refusal_of
from overbear_domain.fight.model.commands import Action, Support
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused, invalid
from overbear_domain.seats import Viewer
from overbear_domain.values import Message, plain

_NO_ROLL = Odds("No roll", Fraction(1), of=("",))


def odds(fight: Fight, viewer: Viewer, data: Message) -> Message:
    """Raises `Refused` as the command would."""
    if viewer.seat is None:
        raise Refused("forbidden", "Spectators give no commands.")
    if type(data) is not dict:
        raise invalid("The command does not say what to do.")
    rules, command = fight.rules, read_command(fight.rules, plain(data))
    if refusal := refusal_of(fight, viewer.seat, command):
        raise Refused(refusal.code, refusal.message)
    if not isinstance(command, Action) or isinstance(command, Support) or type(command) in COMMON_ACTIONS:
        return _explained(_NO_ROLL, GM_SIGHT, known=True)
    if rules.odds is None:
        return _explained(Odds("Unknown", Fraction(0), of=("",)), GM_SIGHT, known=False)
    sight = acting_sight(fight, viewer.seat, command.actor)
    found = rules.odds(fight.game, command, sight) or _NO_ROLL
    answer = _explained(found, sight, known=sight.knows(*found.of))
    preview = rules.preview(fight.game, command, sight) if rules.preview else None
    return answer | {"preview": preview} if preview else answer


def _explained(odds: Odds, sight: Sight, known: bool) -> Message:
    return {
        "label": odds.label,
        "chance": written(odds.chance) if known else None,
        "percent": _percent(odds.chance) if known else None,
        "modifiers": sight.modifiers(odds.modifiers, odds.of[0]),
        "needed": odds.needed if known else None,
        "needs": odds.needs if known else (),
        **({} if odds.success is None else {"success": odds.success}),
        **({"die": asdict(odds.die)} if odds.die and known else {}),
        **(_outcomes(odds, sight) if known else {"outcomes": []}),
    }


def _outcomes(odds: Odds, sight: Sight) -> Message:
    try:
        outcomes = odds.outcomes()
        results = [_result(each) for each in odds.results() if each.chance and sight.knows(each.who)]
    except TooManyOutcomes as summary:
        return {"outcomes": [], "note": str(summary)}
    charts = [
        {"label": label, "chances": [(value, written(chance)) for value, chance in spread.items()]}
        for label, spread in outcomes
    ]
    return {"outcomes": charts, "results": results} if results else {"outcomes": charts}


def _result(result: Result) -> Message:
    return asdict(result) | {"chance": written(result.chance), "percent": _percent(result.chance)}


def _percent(chance: Fraction) -> float:
    return round(float(chance) * 100, 2)
