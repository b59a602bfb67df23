"""From each command of `shove` to its rule."""

from collections.abc import Iterable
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
    scene, actors = scene_of(game, sight), _actors(command)
    _check(scene, command, actors)
    yield Acted(actors)
    yield from _carry_out(scene_of(game, GM_SIGHT) if sight.unseen else scene, command, dice)


def afford(game: ShoveGame, actor: ShoveCombatant, action: CommonAction, sight: Sight) -> list[Event]:
    """C14, C16. Each takes his action. A link with someone hidden is passed over, to keep him secret."""
    if actor.acted:
        raise illegal(f"{actor.name} has already acted this turn.")
    for other in linked(game, actor) if isinstance(action, Flee) else ():
        if other.holds_back(actor) and not other.hidden:
            raise illegal(f"{actor.name} must disengage from {other.name} to flee.")
    return [Acted((actor.id,))]


def _is_a_ruling(command: Deed) -> bool:
    if isinstance(command, Strike):
        return command.impact is not None
    return isinstance(command, Shove) and (command.allow or command.impact is not None)


def _actors(command: Deed) -> tuple[str, ...]:
    """C6. The helpers in a shove spend their actions too."""
    return (command.actor, *command.allies) if isinstance(command, Shove) else (command.actor,)


def _check(scene: Scene, command: Deed, actors: tuple[str, ...]) -> None:
    combatants = scene.game.combatants
    actor = combatants[command.actor]
    for id in actors:
        if combatants[id].acted:
            raise illegal(f"{combatants[id].name} has already acted this turn.")
    if isinstance(command, Aimed) and combatants[command.target].down:
        raise illegal(f"{combatants[command.target].name} is down.")
    match command:
        case Strike():
            links.check_in_zone(actor, combatants[command.target], "strike")
        case Walk():
            movement.check_walk(scene, actor, command.to)
        case Shove():
            contests.check_shove(scene.game, actor, combatants[command.target], command)
        case Engage():
            links.check_engage(actor, combatants[command.target])
        case FollowUp():
            movement.check_follow_up(actor, combatants[command.target])
        case Stand():
            if not actor.prone:
                raise illegal(f"{actor.name} is not prone.")
        case _:
            assert_never(command)


def _carry_out(truth: Scene, command: Deed, dice: Dice) -> Iterable[Event]:
    game = truth.game
    actor = game.combatants[command.actor]
    match command:
        case Strike():
            return contests.strike(game, command, dice)
        case Walk():
            return movement.walk(truth, actor, command.to)
        case Shove():
            return contests.shove(game, command, dice)
        case Engage():
            return links.link(actor, [command.target])
        case FollowUp():
            return movement.follow_up(game, actor, game.combatants[command.target])
        case Stand():
            return [Recovered(actor.id, "prone")]
        case _:
            assert_never(command)
