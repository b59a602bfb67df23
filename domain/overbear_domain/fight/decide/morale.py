"""Morale checks (C15), and who rolls when the GM calls on a group."""

from collections.abc import Container
from fractions import Fraction
from typing import Any, cast

from overbear_domain.dice.odds import written
from overbear_domain.dice.roll import Modifier, Roll
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.naming import known_sides
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commands import Call, CheckMorale
from overbear_domain.fight.model.events import MoraleChecked
from overbear_domain.fight.model.game import AnyGame, F, Game
from overbear_domain.fight.model.morale import due_to_check, is_out
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.values import quoted

_FACES = range(1, 11)


def called_on(game: Game[F, Any, Any], call: Call) -> list[F]:
    """In id order. Of a side, only those who are still in the fight."""
    if sum(map(bool, (call.actor, call.actors, call.side))) != 1:
        raise invalid("Say who rolls: one combatant, several, or a side.")
    if call.side is None:
        return [GM_SIGHT.find(game, id) for id in sorted({call.actor} if call.actor else set(call.actors))]
    (side,) = known_sides(cast(AnyGame, game), [call.side])
    if not (members := game.members(side)):
        raise Refused("not_found", f"There is no side called {quoted(side)}.")
    if all(map(is_out, members)):
        raise illegal(f"Nobody in {side} is still in the fight.")
    return sorted((each for each in members if not is_out(each)), key=lambda each: each.id)


def check_morale(game: AnyGame, command: CheckMorale, dice: Dice) -> MoraleChecked:
    called = called_on(game, command)
    if not (checking := [each for each in called if each.morale]):
        whose = f"{called[0].name} has no" if len(called) == 1 else "None of them has a"
        raise illegal(f"{whose} Morale to check. Put one on the sheet first.")
    rolls = tuple(_roll(each, dice.among(each)) for each in checking)
    due = {each.id for each in due_to_check(game)}
    routed = tuple(roll.of[0] for roll in rolls if not roll.hit)
    return MoraleChecked(rolls, routed, tuple(each.id for each in checking if each.id in due))


def _roll(combatant: Combatant, dice: Dice) -> Roll:
    """2d10, which holds at or under his morale."""
    morale = combatant.morale
    assert morale is not None
    faces = dice.rolled_for("morale", combatant.id).pool(2, 10)
    holding = sum(one + other <= morale for one in _FACES for other in _FACES)
    return Roll(
        f"{combatant.name}'s morale",
        10,
        faces,
        (combatant.id,),
        total=sum(faces),
        needed=morale,
        needs=(Modifier(f"Morale {morale}", morale, "C15"),),
        hit=sum(faces) <= morale,
        chance=written(Fraction(holding, 100)),
        under=True,
    )


def bots_check(game: AnyGame, played: Container[str]) -> CheckMorale | None:
    """The check that the bots owe, if they owe one."""
    if not (due := due_to_check(game)):
        return None
    actors = tuple(each.id for each in due if each.id in played)
    return CheckMorale(actors=actors) if actors else None
