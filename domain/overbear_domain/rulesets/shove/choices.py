"""What a combatant among the zones can do now."""

from collections.abc import Iterable, Iterator, Sequence

from overbear_domain.fight.model.ruleset import Move
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.shove.commands import (
    Engage,
    FollowUp,
    Shove,
    ShoveCommand,
    Spend,
    Stand,
    Strike,
    Walk,
)
from overbear_domain.rulesets.shove.impact import why_no_spend
from overbear_domain.rulesets.shove.movement import engaged_foe, why_no_walk
from overbear_domain.rulesets.shove.options import Options
from overbear_domain.rulesets.shove.pools import why_no_help
from overbear_domain.rulesets.shove.previews import preview_in
from overbear_domain.rulesets.shove.scene import Scene, scene_of
from overbear_domain.rulesets.shove.state import CONDITIONS, ShoveCombatant, ShoveGame, linked
from overbear_domain.rulesets.shove.zones import adjacent, along_lane, along_rank, rank_of, steps_between

_CONDITION_LABELS = {
    "prone": "Knock {} prone",
    "off_balance": "Put {} off balance",
    "displaced": "Displace {}",
}


def choices(
    game: ShoveGame, combatants: Sequence[ShoveCombatant], sight: Sight
) -> dict[str, tuple[str, ...]]:
    scene = scene_of(game, sight)
    return {each.id: _verbs(scene, scene[each.id]) for each in combatants}


def _verbs(scene: Scene, combatant: ShoveCombatant) -> tuple[str, ...]:
    if combatant.impact:
        can_spend = any(not why_no_spend(scene, each) for each, _ in spends(scene, combatant))
        return ("spend",) if can_spend else ()
    if combatant.acted:
        return ()
    others = len(scene.crowd(combatant.at)) - 1
    around = adjacent(scene.game.options, combatant.at)
    in_reach = combatant.reach_shove and any(scene.crowd(zone) for zone in around)
    pressed = (scene[id] for id in combatant.pressure)
    possible = {
        "follow_up": any(foe.afield and steps_between(combatant.at, foe.at) <= 1 for foe in pressed),
        "stand": combatant.prone,
        "shove": not combatant.prone and (others > 0 or in_reach),
        "strike": others > 0,
        "engage": others > len(combatant.engaged),
        "move": any(not why_no_walk(scene, combatant, to) for to in (*around, None)),
    }
    return tuple(verb for verb, is_open in possible.items() if is_open)


def moves(game: ShoveGame, combatant: ShoveCombatant, verb: str, sight: Sight) -> Iterable[Move]:
    scene = scene_of(game, sight)
    actor = scene[combatant.id]
    if actor.acted:
        return _spend_moves(scene, actor) if verb == "spend" and actor.impact else ()
    match verb:
        case "shove":
            return _shoves(scene, actor)
        case "strike" | "engage":
            kind = Strike if verb == "strike" else Engage
            targets = _targets(scene, actor, [actor.at])
            return (_move(scene, kind(actor.id, each.id), f"{verb.title()} {each.name}") for each in targets)
        case "follow_up":
            return (
                _move(scene, FollowUp(actor.id, id), f"Follow up on {scene[id].name}")
                for id in actor.pressure
            )
        case "move":
            return _walks(scene, actor)
        case "stand" if actor.prone:
            return [Move(Stand(actor.id), "Stand up")]
    return ()


def _move(scene: Scene, command: ShoveCommand, label: str) -> Move:
    return Move(command, label, preview_in(scene, command))


def _targets(scene: Scene, actor: ShoveCombatant, zones: list[str]) -> list[ShoveCombatant]:
    """Foes first. With none at hand the nearest is listed all the same, so that the player learns why not."""
    near = [each for zone in zones for each in scene.crowd(zone) if each.id != actor.id]
    if all(each.side == actor.side for each in near):
        foes = [each for each in scene.game.combatants.values() if each.side != actor.side and each.afield]
        near += sorted(foes, key=lambda foe: steps_between(actor.at, foe.at))[:1]
    return sorted(near, key=lambda each: each.side == actor.side)


def able_to_help(scene: Scene, actor: ShoveCombatant) -> list[ShoveCombatant]:
    """S7. The allies who could each add a die to his shove."""
    return [
        ally
        for ally in (scene.crowd(actor.at) if scene.game.options.helpers else ())
        if ally.side == actor.side and not (ally.acted or ally.done) and ally.id != actor.id
        if ally.awake and not why_no_help(actor, ally)
    ]


def _shoves(scene: Scene, actor: ShoveCombatant) -> Iterator[Move]:
    """Those who have offered their support are in the command already."""
    options = scene.game.options
    able = tuple(ally.id for ally in able_to_help(scene, actor))
    offering = tuple(id for id in able if scene[id].supports == actor.id)
    for target in _targets(scene, actor, [actor.at, *adjacent(options, actor.at)]):
        supporters = _without(offering, target.id)[: options.helpers]
        command = Shove(actor.id, target.id, supporters)
        yield Move(command, f"Shove {target.name}", preview_in(scene, command), _without(able, target.id))


def _without(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    if id not in ids:
        return ids
    place = ids.index(id)
    return ids[:place] + ids[place + 1 :]


def ways_on(options: Options, start: str, home: int) -> list[str]:
    """The zones next to one, the furthest from that home edge first."""
    return sorted(adjacent(options, start), key=lambda zone: -abs(rank_of(zone) - home))


def _walks(scene: Scene, actor: ShoveCombatant) -> Iterator[Move]:
    zones = ways_on(scene.game.options, actor.at, actor.home)
    for to in [None, *zones] if engaged_foe(scene, actor) else zones:
        command, label = Walk(actor.id, to), f"Move to {to}" if to else "Disengage"
        if reason := why_no_walk(scene, actor, to):
            yield Move(command, label, refused=reason)
        else:
            yield _move(scene, command, label)


def _spend_moves(scene: Scene, actor: ShoveCombatant) -> Iterator[Move]:
    for command, label in spends(scene, actor):
        if reason := why_no_spend(scene, command):
            yield Move(command, label, refused=reason)
        else:
            yield _move(scene, command, label)


def spends(scene: Scene, actor: ShoveCombatant) -> Iterator[tuple[Spend, str]]:
    """Each with its label, whether or not he can make it."""
    options, spending, by = scene.game.options, scene.game.board.spending, actor.id
    assert spending is not None
    listed: set[str] = set()
    for who in (scene[id] for id in spending.involved if scene[id].afield):
        id, name = who.id, who.name
        if who.engaged:
            yield Spend(by, "move", id), f"Push {name} out to Close"
        else:
            for to in adjacent(options, who.at):
                yield Spend(by, "move", id, to=to), f"Push {name} to {to}"
        if who.at == actor.at:
            for to in along_lane(options, who.at):
                yield Spend(by, "reach", id, to=to), f"Force {name} into Reach, in {to}"
        for other in linked(scene.game, who):
            if other.id not in listed:
                yield Spend(by, "break", id, other.id), f"Break the link of {name} and {other.name}"
        if who.engaged:
            # Leaving the zone ends all his links, so it is the same move whichever partner is named.
            other = actor if by in who.engaged else scene[who.engaged[0]]
            for to in along_rank(options, who.at):
                yield Spend(by, "split", id, other.id, to), f"Split {name} from {other.name}, to {to}"
        yield Spend(by, "damage", id), f"Deal {name} 1 damage"
        for condition in CONDITIONS:
            yield Spend(by, "condition", id, condition=condition), _CONDITION_LABELS[condition].format(name)
        listed.add(id)
    yield Spend(by, "opening"), f"Force an opening in {actor.at}"
