"""From each command of `shove` to its rule."""

from typing import assert_never

from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.commands import Aimed, CommonAction, Flee
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.refusal import Refused, illegal
from overbear_domain.rulesets.shove import contests, impact, links, movement
from overbear_domain.rulesets.shove.commands import (
    Deed,
    Engage,
    FollowUp,
    Paint,
    Shove,
    ShoveCommand,
    Spend,
    Stand,
    Strike,
    Walk,
)
from overbear_domain.rulesets.shove.events import Acted, Recovered
from overbear_domain.rulesets.shove.scene import Scene, scene_of
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame, linked
from overbear_domain.rulesets.shove.terrain import paint


def decide(game: ShoveGame, command: ShoveCommand, dice: Dice, sight: Sight) -> Events:
    """A command is judged on what its sender can see, and carried out on what is really there."""
    if isinstance(command, Paint):
        yield paint(game, command)
        return
    if isinstance(command, Spend):
        impact.check_spend(scene_of(game, sight), command, sight)
        yield from impact.spend(scene_of(game, GM_SIGHT), command)
        return
    if _is_a_ruling(command) and not sight.gm:
        raise Refused("forbidden", "Only the GM can allow a shove, or name the Impact of a contest.")
    _check(scene_of(game, sight), command)
    yield Acted(_actors(command))
    yield from _carry_out(game, command, dice)


def afford(game: ShoveGame, actor: ShoveCombatant, action: CommonAction, sight: Sight) -> list[Event]:
    """C14, C16. Each takes his action. A link with someone hidden is passed over, to keep him secret."""
    if actor.acted:
        raise illegal(f"{actor.name} has already acted this turn.")
    for other in linked(game, actor) if isinstance(action, Flee) else ():
        if other.holds_back(actor) and not other.hidden:
            raise illegal(f"{actor.name} must disengage from {other.name} to flee.")
    return [Acted((actor.id,))]


def _is_a_ruling(command: Deed) -> bool:
    allowed = isinstance(command, Shove) and command.allow
    return allowed or (isinstance(command, Shove | Strike) and command.impact is not None)


def _actors(command: Deed) -> tuple[str, ...]:
    """C6. The helpers in a shove spend their actions too."""
    return (command.actor, *command.allies) if isinstance(command, Shove) else (command.actor,)


def _check(scene: Scene, command: Deed) -> None:
    actor = scene[command.actor]
    for id in _actors(command):
        if scene[id].acted:
            raise illegal(f"{scene[id].name} has already acted this turn.")
    if isinstance(command, Aimed) and scene[command.target].down:
        raise illegal(f"{scene[command.target].name} is down.")
    match command:
        case Shove():
            contests.check_shove(scene.game, actor, scene[command.target], command)
        case Strike():
            links.check_in_zone(actor, scene[command.target], "strike")
        case Engage():
            links.check_engage(actor, scene[command.target])
        case Walk():
            movement.check_walk(scene, actor, command.to)
        case FollowUp():
            movement.check_follow_up(actor, scene[command.target])
        case Stand():
            if not actor.prone:
                raise illegal(f"{actor.name} is not prone.")
        case _:
            assert_never(command)


def _carry_out(game: ShoveGame, command: Deed, dice: Dice) -> Events:
    actor = game.combatants[command.actor]
    match command:
        case Shove():
            yield from contests.shove(game, command, dice)
        case Strike():
            yield from contests.strike(game, command, dice)
        case Engage():
            yield from links.link(actor, [command.target])
        case Walk():
            yield from movement.walk(scene_of(game, GM_SIGHT), actor, command.to)
        case FollowUp():
            yield from movement.follow_up(game, actor, game.combatants[command.target])
        case Stand():
            yield Recovered(actor.id, "prone")
        case _:
            assert_never(command)
