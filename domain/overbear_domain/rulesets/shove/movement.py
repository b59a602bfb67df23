"""Moving of one's own accord (S4, S12, S13)."""

from overbear_domain.fight.model.ruleset import Events
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.shove.events import Blocked, PressureUsed
from overbear_domain.rulesets.shove.links import link, range_between, step, unlink
from overbear_domain.rulesets.shove.scene import Scene
from overbear_domain.rulesets.shove.state import ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.terrain import burn, why_no_footing
from overbear_domain.rulesets.shove.zones import check_zone, rank_of, steps_between


def engaged_foe(scene: Scene, combatant: ShoveCombatant) -> ShoveCombatant | None:
    for id in combatant.engaged:
        if scene[id].holds_back(combatant):
            return scene[id]
    return None


def check_walk(scene: Scene, actor: ShoveCombatant, to: str | None) -> None:
    if to is not None:
        check_zone(scene.game.options, to)
    if reason := why_no_walk(scene, actor, to):
        raise illegal(reason)


def why_no_walk(scene: Scene, actor: ShoveCombatant, to: str | None) -> str | None:
    if actor.prone:
        return f"{actor.name} is prone, and must stand first."
    foe = engaged_foe(scene, actor)
    if to is None:
        return None if foe else f"{actor.name} is not Engaged with a foe, so a move needs a zone to go to."
    if steps_between(actor.at, to) != 1:
        return f"{to} is not next to {actor.at} along a lane or a rank."
    if what := why_no_footing(scene.game, to):
        return f"{to} is {what}."
    if scene.has_opening(actor):
        return None
    if foe:
        return f"{actor.name} is Engaged with {foe.name}, so a move can only disengage."
    if _advances(actor, to) and (blocker := scene.blocker(actor)):
        return f"{blocker.name} bars the way to {to}: getting past takes an opening."
    return None


def _advances(actor: ShoveCombatant, to: str) -> bool:
    return abs(rank_of(to) - actor.home) > abs(rank_of(actor.at) - actor.home)


def walk(truth: Scene, actor: ShoveCombatant, to: str | None) -> Events:
    """A refusal would show where the hidden stand, so a move that one of them prevents falls short."""
    if to is None:
        yield from unlink(actor)
    elif why_no_walk(truth, actor, to):
        yield Blocked(actor.id)
        if engaged_foe(truth, actor):
            yield from unlink(actor)
    else:
        yield from step(actor, to)
        yield from burn(truth.game, actor, to)


def check_follow_up(actor: ShoveCombatant, target: ShoveCombatant) -> None:
    if target.id not in actor.pressure:
        raise illegal(f"{actor.name} has no pressure on {target.name} to use this turn.")
    if range_between(actor, target) == "Far":
        raise illegal(f"{target.name} is too far away to follow, in {target.at}.")


def follow_up(game: ShoveGame, actor: ShoveCombatant, target: ShoveCombatant) -> Events:
    """S13. Whatever S4 says."""
    yield PressureUsed(actor.id, target.id)
    yield from step(actor, target.at)
    yield from link(actor, [target.id])
    yield from burn(game, actor, target.at)
