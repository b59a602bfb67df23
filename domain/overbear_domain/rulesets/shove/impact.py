"""Spending Impact (S9 to S13)."""

from typing import assert_never

from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.fight.model.sight import Sight
from overbear_domain.refusal import illegal, invalid
from overbear_domain.rulesets.shove import events as e
from overbear_domain.rulesets.shove.commands import Spend
from overbear_domain.rulesets.shove.links import unlink
from overbear_domain.rulesets.shove.options import ImpactEffect
from overbear_domain.rulesets.shove.scene import Scene
from overbear_domain.rulesets.shove.state import Opening, ShoveCombatant
from overbear_domain.rulesets.shove.terrain import burn
from overbear_domain.rulesets.shove.zones import adjacent, along_lane, along_rank, check_zone

_FIELDS: dict[ImpactEffect, tuple[str, ...]] = {
    "move": ("who", "to"),
    "break": ("who", "from"),
    "reach": ("who", "to"),
    "split": ("who", "from", "to"),
    "damage": ("who",),
    "condition": ("who", "condition"),
    "opening": (),
}
_IN_WORDS = {"who": "someone to spend it on", "from": "a partner", "to": "a zone", "condition": "a condition"}

_THIS_TURN_AND_THE_NEXT = 2


def check_spend(scene: Scene, command: Spend, sight: Sight) -> None:
    _check_fields(command)
    for id in filter(None, (command.who, command.partner)):
        sight.find(scene.game, id)
    if command.to is not None:
        check_zone(scene.game.options, command.to)
    if reason := why_no_spend(scene, command):
        raise illegal(reason)


def _check_fields(command: Spend) -> None:
    given = {"who": command.who, "from": command.partner, "to": command.to, "condition": command.condition}
    for name, value in given.items():
        wanted = name in _FIELDS[command.effect]
        if value is not None and not wanted:
            raise invalid(f"That use of Impact has no need of {_IN_WORDS[name]}.")
        # Whether `move` takes a zone depends on the links of whoever is moved.
        if value is None and wanted and (command.effect, name) != ("move", "to"):
            raise invalid(f"That use of Impact needs {_IN_WORDS[name]}.")


def why_no_spend(scene: Scene, command: Spend) -> str | None:
    actor, spending = scene[command.actor], scene.game.board.spending
    assert spending is not None
    if (cost := scene.game.options.cost(command.effect)) > actor.impact:
        return f"That costs {cost} Impact, and {actor.name} has {actor.impact}."
    if command.who is None:
        return None
    who = scene[command.who]
    if who.id not in spending.involved:
        return f"{who.name} is not involved in this shove."
    if not who.afield:
        return f"{who.name} is down." if who.down else f"{who.name} has {who.gone}."
    if command.partner is not None and command.partner not in who.engaged:
        return f"{who.name} is not Engaged with {scene[command.partner].name}."
    if command.effect == "damage" and spending.damage_done:
        return "A shove does damage once at most."
    if command.condition is not None and who.has(command.condition):
        return f"{who.name} is already {command.condition.replace('_', ' ')}."
    return _why_not_there(scene, command, actor, who)


def _why_not_there(scene: Scene, command: Spend, actor: ShoveCombatant, who: ShoveCombatant) -> str | None:
    options, to = scene.game.options, command.to
    match command.effect:
        case "move" if who.engaged and to is not None:
            return f"{who.name} is Engaged, so the first band only takes {who.name} out to Close."
        case "move" if not who.engaged and to not in adjacent(options, who.at):
            return f"{who.name} is not Engaged, and so is moved to a zone next to {who.at}."
        case "reach" if who.at != actor.at:
            return f"{who.name} is no longer in {actor.name}'s zone."
        case "reach" if to not in along_lane(options, actor.at):
            return f"{to} is not the next zone from {actor.at} along its lane."
        case "split" if to not in along_rank(options, who.at):
            return f"{to} is not the next zone from {who.at} along its rank."
    return f"{to} is a wall." if to and scene.game.board.terrain.get(to) == "wall" else None


def spend(scene: Scene, command: Spend) -> Events:
    actor, cost = scene[command.actor], scene.game.options.cost(command.effect)
    who = scene[command.who or actor.id]
    yield e.ImpactSpent(actor.id, command.effect, cost, actor.impact - cost)
    match command.effect:
        case "move" if who.engaged:
            if command.to is not None:  # The sender could not see the link that holds him.
                yield e.Blocked(who.id)
            yield from _push(scene, actor, who, who.at)
        case "move" | "reach" | "split":
            assert command.to is not None
            yield from _push(scene, actor, who, command.to)
        case "break":
            assert command.partner is not None
            yield e.Disengaged(who.id, (command.partner,))
        case "damage":
            yield wounded(who, 1, actor.id)
        case "condition":
            assert command.condition is not None
            yield e.Unsettled(who.id, command.condition)
        case "opening":
            secret_of = actor.id if actor.hidden else None
            yield e.OpeningMade(actor.id, Opening(actor.at, actor.side, _THIS_TURN_AND_THE_NEXT, secret_of))
        case _:
            assert_never(command.effect)


def _push(scene: Scene, actor: ShoveCombatant, who: ShoveCombatant, to: str) -> Events:
    """S10, S13. He collides with everyone in the new zone, and driving off a linked foe leaves pressure."""
    collided = () if to == who.at else tuple(each.id for each in scene.crowd(to))
    yield e.Pushed(who.id, actor.id, who.at, to, collided)
    yield from unlink(who)
    if scene.game.board.terrain.get(to) == "drop":
        yield e.Fell(who.id, to, who.at)
        return
    yield from (e.Engaged(who.id, id) for id in collided)
    yield from burn(scene.game, who, to, actor.id)
    if who.side != actor.side and actor.id in who.engaged:
        yield e.PressureGained(actor.id, who.id)
