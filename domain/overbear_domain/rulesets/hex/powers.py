"""Powers on the map: their range, their line of sight and their burst (C22)."""

from collections.abc import Iterator

from overbear_domain.dice.odds import Odds, Result
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.decide.actions import check_present
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.adnd.arms import power_for
from overbear_domain.rulesets.adnd.powers import AtLeast, Casting, ruin
from overbear_domain.rulesets.adnd.sheet import Power
from overbear_domain.rulesets.hex.aim import hexes_of
from overbear_domain.rulesets.hex.commands import Use
from overbear_domain.rulesets.hex.events import PointsSpent
from overbear_domain.rulesets.hex.map import distance
from overbear_domain.rulesets.hex.odds import shock_results
from overbear_domain.rulesets.hex.sight_line import in_sight, sight_line
from overbear_domain.rulesets.hex.state import HexCombatant, HexGame, has_whole_turn, occupants
from overbear_domain.rulesets.hex.terrain import check_on_map
from overbear_domain.rulesets.hex.wounds import shock
from overbear_domain.values import Message
from overbear_domain.words import counted


def caught(game: HexGame, at: str, radius: int, sight: Sight = GM_SIGHT) -> list[HexCombatant]:
    """Everyone within the radius, in id order."""
    if radius:
        found = [each for each in sight.everyone(game) if each.at and distance(each.at, at) <= radius]
    else:
        found = occupants(game, at, sight)
    return sorted(found, key=lambda each: each.id)


def why_no_power(game: HexGame, actor: HexCombatant) -> str | None:
    if has_whole_turn(game.options, actor):
        return None
    return f"A power takes the whole turn, and {actor.name} has already acted."


def check_use(game: HexGame, command: Use, sight: Sight) -> None:
    actor = game.combatants[command.actor]
    power = power_for(actor, command, sight)
    if (command.target is None) == (command.at is None):
        raise invalid("Aim a power at someone or at a hex, and not at both.")
    if command.target is not None:
        check_present(sight.find(game, command.target))
    if reason := why_no_power(game, actor):
        raise illegal(reason)
    _check_aim(game, actor, power, command)


def _check_aim(game: HexGame, actor: HexCombatant, power: Power, command: Use) -> None:
    at = _place(game, command)
    what = game.combatants[command.target].name if command.target else at
    if actor.at is None or at is None:
        raise illegal(f"{actor.name if at else what} is not on the map.")
    check_on_map(game.board, at)
    if (apart := distance(actor.at, at)) > power.range:
        raise illegal(
            f"{what} is {counted(apart, 'hex', 'hexes')} away, and {power.name} goes {power.range}."
        )
    if game.board.is_solid(at) or not in_sight(game.board, actor.at, at):
        raise illegal(f"{actor.name} has no line of sight to {what}.")


def _place(game: HexGame, command: Use) -> str | None:
    return game.combatants[command.target].at if command.target else command.at


def _casting(game: HexGame, command: Use, sight: Sight) -> Casting:
    actor, at = game.combatants[command.actor], _place(game, command)
    assert at is not None
    power = power_for(actor, command, GM_SIGHT)
    return Casting(command, actor, power, caught(game, at, power.radius, sight), at)


def use(game: HexGame, command: Use, dice: Dice) -> Events:
    """It takes the hidden too. One whom it stuns stays where he is."""
    yield PointsSpent(command.actor, 0)
    casting = _casting(game, command, GM_SIGHT)
    yield from casting.make(
        game.turn.round, dice, lambda id, amount: shock(game, game.combatants[id], amount)
    )


def use_odds(game: HexGame, command: Use, sight: Sight) -> Odds:
    def harm(id: str, at_least: AtLeast) -> Iterator[Result]:
        victim = game.combatants[id]
        yield from shock_results(game, victim, at_least)
        yield from ruin(victim, victim.fatal_hp(game.options), at_least)

    return _casting(game, command, sight).odds(harm)


def use_preview(game: HexGame, command: Use, sight: Sight) -> Message:
    casting, start = _casting(game, command, sight), game.combatants[command.actor].at
    assert start and casting.at
    line = hexes_of(sight_line(game.board, start, casting.at) or [])
    return casting.preview | {"at": casting.at, "radius": casting.power.radius, "line": line}
