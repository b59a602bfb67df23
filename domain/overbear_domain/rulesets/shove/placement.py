"""Who stands where and with whom, when the GM has a hand in it (S1, S2)."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.model.ruleset import Events
from overbear_domain.refusal import Refused, illegal, invalid
from overbear_domain.rulesets.shove.events import Disengaged, Engaged
from overbear_domain.rulesets.shove.state import NOWHERE, ShoveCombatant, ShoveGame
from overbear_domain.rulesets.shove.terrain import why_no_footing
from overbear_domain.rulesets.shove.zones import check_zone, steps_between, zone_at
from overbear_domain.values import quoted


def admit(game: ShoveGame, combatants: Sequence[ShoveCombatant]) -> list[ShoveCombatant]:
    if sum(len(combatant.engaged) for combatant in combatants) > limits.LINKS_ADDED:
        raise Refused("limit", f"One command may name {limits.LINKS_ADDED:,} links at most.")
    first_side = (game.sides.added or (combatants[0].side,))[0]
    # The hidden are counted last, so that nobody in view stands aside for them.
    arriving = [each.side for each in sorted(combatants, key=lambda each: each.hidden)]
    later_sides = [side for side in dict.fromkeys([*game.sides.shown, *arriving]) if side != first_side]
    homes = cache(partial(_near, game))
    everyone = game.combatants | {combatant.id: combatant for combatant in combatants}
    for combatant in combatants:
        first = combatant.side == first_side
        home = 1 if first else game.options.ranks
        lane = _lane(game.options.lanes, 0 if first else later_sides.index(combatant.side))
        at = combatant.at or _beside_partner(combatant, everyone) or homes(zone_at(lane, home))
        check_zone(game.options, at)
        if not combatant.gone and (what := why_no_footing(game, at)):
            raise illegal(f"{combatant.name} cannot stand in {at}, which is {what}.")
        everyone[combatant.id] = replace(combatant, at=at, home=home)
    return [_with_sound_links(game, everyone[combatant.id], everyone) for combatant in combatants]


def readmit(game: ShoveGame, combatant: ShoveCombatant) -> ShoveCombatant:
    """He is Engaged again with those who are still there. His Impact and pressure went with him."""
    partners = [game.combatants[id] for id in combatant.engaged if id in game.combatants]
    engaged = tuple(each.id for each in partners if each.at == combatant.at and each.afield)
    at = _near(game, combatant.at) if why_no_footing(game, combatant.at) else combatant.at
    return replace(combatant, at=at, engaged=engaged, impact=0, pressure=(), pressure_next=())


def _near(game: ShoveGame, zone: str) -> str:
    """The nearest zone with nothing painted on it, if there is any."""
    if zone not in game.board.terrain:
        return zone
    options = game.options
    every = [zone_at(lane + 1, rank + 1) for lane in range(options.lanes) for rank in range(options.ranks)]
    bare = [each for each in every if each not in game.board.terrain]
    return min(bare, key=lambda each: steps_between(zone, each), default=zone)


def _lane(lanes: int, place: int) -> int:
    """Sides that share an edge gather from its middle lane outwards."""
    middle = (lanes + 1) // 2
    return sorted(range(1, lanes + 1), key=lambda lane: abs(lane - middle))[place % lanes]


def _beside_partner(combatant: ShoveCombatant, everyone: Mapping[str, ShoveCombatant]) -> str:
    return next((everyone[id].at for id in combatant.engaged if id in everyone and everyone[id].at), NOWHERE)


def _with_sound_links(
    game: ShoveGame, combatant: ShoveCombatant, everyone: Mapping[str, ShoveCombatant]
) -> ShoveCombatant:
    before = game.combatants.get(combatant.id)
    engaged = tuple(sorted(set(combatant.engaged)))
    if before is not None and engaged == before.engaged:
        return replace(combatant, engaged=engaged if combatant.at == before.at and combatant.afield else ())
    for id in engaged:
        if id not in everyone:
            raise Refused(
                "not_found", f"{combatant.name}: there is no combatant {quoted(id)} to be Engaged with."
            )
        _check_link(combatant, everyone[id])
    return replace(combatant, engaged=engaged)


def _check_link(combatant: ShoveCombatant, other: ShoveCombatant) -> None:
    if other.id == combatant.id:
        raise invalid(f"{combatant.name} can only be Engaged with others.")
    cannot = f"{combatant.name} cannot be Engaged with {other.name}"
    if other.at != combatant.at:
        raise illegal(f"{cannot}: one is in {combatant.at} and the other in {other.at}.")
    if combatant.down or other.down:
        raise illegal(f"{cannot}: {combatant.name if combatant.down else other.name} is down.")
    for each in (combatant, other):
        if each.gone:
            raise illegal(f"{cannot}: {each.name} has {each.gone}.")


def link_newcomers(newcomers: Sequence[ShoveCombatant]) -> Events:
    """A link that either sheet names holds for both."""
    pairs = {frozenset((each.id, id)): Engaged(each.id, id) for each in newcomers for id in each.engaged}
    yield from pairs.values()


def relink(game: ShoveGame, edited: ShoveCombatant) -> Events:
    """Everyone else's links are brought into line with the edited sheet."""
    holding = {each.id for each in game.combatants.values() if edited.id in each.engaged}
    if dropped := holding.difference(edited.engaged):
        yield Disengaged(edited.id, tuple(sorted(dropped)))
    yield from (Engaged(edited.id, id) for id in edited.engaged if id not in holding)
