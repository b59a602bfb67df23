"""What the board shows before a move, read off the events that it would give, so it cannot disagree."""

from collections.abc import Iterable
from itertools import islice

from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove import events as e
from overbear_domain.rulesets.shove.commands import Engage, FollowUp, Shove, ShoveCommand, Spend, Strike, Walk
from overbear_domain.rulesets.shove.contests import collide
from overbear_domain.rulesets.shove.hazard_costs import hazards_behind
from overbear_domain.rulesets.shove.impact import spend
from overbear_domain.rulesets.shove.links import link
from overbear_domain.rulesets.shove.movement import follow_up, walk
from overbear_domain.rulesets.shove.scene import Scene, scene_of
from overbear_domain.rulesets.shove.state import ShoveGame
from overbear_domain.rulesets.shove.terrain import hazard_in
from overbear_domain.values import Message

_LINKS_PREVIEWED = 40
"""More could not be told apart on a board, and a crowd's moves would grow with its square."""


def preview(game: ShoveGame, command: ShoveCommand, sight: Sight) -> Message | None:
    return preview_in(scene_of(game, sight), command)


def preview_in(scene: Scene, command: ShoveCommand) -> Message | None:
    game = scene.game
    match command:
        case Spend():
            return _read_off(game, spend(scene, command))
        case Shove():
            target = scene[command.target]
            shown = _read_off(game, collide(scene[command.actor], target))
            for zone, cost in hazards_behind(game, target):
                shown.setdefault("hazards", []).append(
                    {"to": zone, "cost": cost, "hazard": hazard_in(game, zone)}
                )
            return shown
        case Strike() | Engage():
            return _read_off(game, link(scene[command.actor], [command.target]))
        case FollowUp():
            return _read_off(game, follow_up(game, scene[command.actor], scene[command.target]))
        case Walk():
            return _read_off(game, walk(scene, scene[command.actor], command.to))
    return None


def _read_off(game: ShoveGame, events: Iterable[Event]) -> Message:
    preview: Message = {"links": [], "breaks": []}
    for event in islice(events, _LINKS_PREVIEWED):
        match event:
            case e.Engaged():
                preview["links"].append((event.who, event.target))
            case e.Disengaged():
                preview["breaks"] += [(event.who, other) for other in event.others[:_LINKS_PREVIEWED]]
            case e.Moved() | e.Pushed() if event.to != event.origin:
                preview.update(who=event.who, to=event.to)
                if hazard := hazard_in(game, event.to):
                    preview["hazard"] = hazard
            case e.ImpactSpent():
                preview["cost"] = event.cost
            case e.PressureGained():
                preview["pressure"] = event.target
            case e.OpeningMade():
                preview["opening"] = event.opening.zone
    return preview
