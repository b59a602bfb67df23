"""What each common event does to the state."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any, assert_never

from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.evolve import portraits, seats
from overbear_domain.fight.evolve.enrolment import evolve_enrolment
from overbear_domain.fight.model import events as e
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.effects import Effect
from overbear_domain.fight.model.game import Absentee, AnyGame, Sides, Turn
from overbear_domain.fight.model.membership import Membership
from overbear_domain.fight.model.ruleset import Rules
from overbear_domain.seats import GM
from overbear_domain.values import shared, with_shared_text


def evolve_game(rules: Rules, game: AnyGame, event: e.AnyGameEvent[Any]) -> AnyGame:
    # The commonest are told by their exact type, in a third of the time that a `case` takes.
    if type(event) is e.Wounded:
        return game.changing(event.who, hp=event.hp)
    if type(event) is e.TurnEnded:
        return _with_turn_ended(game)
    if type(event) is e.TurnStarted:
        return _with_turn_started(rules, game, event)
    if type(event) is e.Passed:
        return game.changing(event.who, done=True, supports=None)
    if type(event) is e.StateChanged:
        return game.changing(event.who, conditions=event.conditions)
    if type(event) is e.RoundEnded:
        return game
    match event:
        case e.TurnsLost():
            return game.changing(event.who, lost_turns=event.lost_turns)
        case e.TurnSkipped() | e.InitiativeRolled() | e.Improvised():
            return game
        case e.Healed():
            return game.changing(event.who, hp=event.hp)
        case e.Supported():
            return game.changing(event.who, supports=event.target)
        case e.Added():
            return _with_sides_of(_with_newcomers(game, event), event.combatants)
        case e.Edited():
            return _with_sides_of(game.having(with_shared_text(event.combatant)), [event.combatant])
        case e.Removed():
            return _without(game, event.who)
        case e.EffectAdded():
            return game.changing(
                event.who, effects=(*_other_effects(game, event.who, event.effect.name), event.effect)
            )
        case e.EffectEnded():
            return game.changing(event.who, effects=_other_effects(game, event.who, event.name))
        case e.Fled():
            return game.changing(event.who, gone="fled", supports=None)
        case e.Surrendered():
            return game.changing(event.who, surrendered=True, supports=None)
        case e.MoraleChecked():
            return _with_morale_checked(game, event)
        case e.Started():
            return replace(game, turn=replace(game.turn, order=event.order))
        case e.Reordered():
            return replace(game, turn=_reordered(game.turn, event))
        case e.Stalled():
            return replace(game, turn=replace(game.turn, stalled=event.stalled))
        case e.Configured():
            return replace(game, settings=event.settings)
        case e.MapChanged():
            return replace(game, map=event.map)
        case _:
            assert_never(event)


def _with_turn_ended(game: AnyGame) -> AnyGame:
    if ended := [each for each in game.combatants.values() if each.done or each.supports]:
        return game.having(*[replace(each, done=False, supports=None) for each in ended])
    return game


def _with_turn_started(rules: Rules, game: AnyGame, event: e.TurnStarted) -> AnyGame:
    combatants, options, refresh, side = game.combatants.copy(), game.options, rules.refresh, event.side
    for each in game.combatants.values():
        if each.side == side:
            counted_down = one_turn_on(each) if each.lost_turns or each.effects else each
            combatants[each.id] = refresh(options, counted_down)
    turn = Turn(game.turn.order, event.round, shared(side), former=game.turn.former)
    return replace(game, combatants=combatants, turn=turn)


def _with_morale_checked(game: AnyGame, event: e.MoraleChecked) -> AnyGame:
    game = game.having(*[replace(game.combatants[id], routed=True) for id in event.routed])
    return game.having(*[replace(game.combatants[id], tested=True) for id in event.tested])


def _reordered(turn: Turn, event: e.Reordered) -> Turn:
    """The round before is remembered too, since a hidden side's turn may be shown as the end of it."""
    former = ((turn.round - 1, turn.order_in(turn.round - 1)), (turn.round, event.this_round))
    return replace(turn, order=event.order, former=former if event.this_round else ())


def one_turn_on(combatant: Combatant) -> Combatant:
    """C8, C20. As his side's turn begins, whatever is counted in those turns has one fewer to go."""
    if combatant.effects and any(each.turns for each in combatant.effects):
        effects = [replace(each, turns=each.turns - 1) if each.turns else each for each in combatant.effects]
        combatant = replace(combatant, effects=tuple(effects))
    return replace(combatant, lost_turns=combatant.lost_turns - 1) if combatant.lost_turns else combatant


def _other_effects(game: AnyGame, who: str, name: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in game.combatants[who].effects if effect.name != name)


def _with_sides_of(game: AnyGame, combatants: Iterable[Combatant]) -> AnyGame:
    """A side added later goes last (C1)."""
    every = [combatant.side for combatant in combatants]
    seen = [combatant.side for combatant in combatants if not combatant.hidden]
    sides = Sides(_extended(game.sides.added, every), _extended(game.sides.shown, seen))
    order = _extended(game.turn.order, every) if game.turn.order else ()
    former = tuple((round, _extended(sides_then, every)) for round, sides_then in game.turn.former)
    return replace(game, sides=sides, turn=replace(game.turn, order=order, former=former))


def showing_only_sides_in_view(game: AnyGame) -> AnyGame:
    """Nobody has seen a private set-up, so a side that was in view during it does not count as shown."""
    shown = _extended((), [each.side for each in game.combatants.values() if not each.hidden])
    return replace(game, sides=replace(game.sides, shown=shown))


def _extended(sides: tuple[str, ...], more: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*sides, *more]))


def _with_newcomers(game: AnyGame, event: e.Added[Any]) -> AnyGame:
    newcomers = {each.id: with_shared_text(each) for each in event.combatants}
    staying = game.combatants
    if event.returning:
        followers = next(each.followers for each in game.removed if each.combatant.id in newcomers)
        staying = {id: staying[id] for id in takewhile(lambda id: id not in followers, staying)}
    removed = tuple(each for each in game.removed if each.combatant.id not in newcomers)
    return replace(game, combatants=staying | newcomers | game.combatants, removed=removed)


def _without(game: AnyGame, who: str) -> AnyGame:
    rest = {
        id: replace(combatant, supports=None) if combatant.supports == who else combatant
        for id, combatant in game.combatants.items()
        if id != who
    }
    ids = list(game.combatants)
    absentee = Absentee(game.combatants[who], game.turn, frozenset(ids[ids.index(who) + 1 :]))
    return replace(game, combatants=rest, removed=(absentee, *game.removed[: limits.REMOVED_KEPT - 1]))


def evolve_membership(membership: Membership, event: e.AnyMembershipEvent, seq: int) -> Membership:
    match event:
        case e.Said() | e.Rolled() | e.Ruled() | e.UndoAsked() | e.Commented():
            return membership
        case e.Rechained():
            imported_as = event.name or membership.imported_as
            next_generation = event.next_generation or membership.next_generation
            if event.fight:  # An import stands alone, under links of its own.
                membership = replace(membership, is_imported=True, campaign=None)
            return replace(membership, imported_as=imported_as, next_generation=next_generation)
        case e.PortraitChanged():
            return portraits.noting(membership, event, seq)
        case e.DeviceNoted():
            return seats.knowing(membership, event.seat, [event.device])
        case e.Seated():
            if membership.next_generation is not None:
                membership = membership.with_new_token(event.seat)
            return seats.seat(membership, event, seq)
        case e.Unseated():
            return seats.end(membership, {event.seat})
        case e.Expelled():
            return seats.end(membership, set(event.seats))
        case e.SeatAsked():
            return replace(membership, asking=membership.asking | {event.seat: event.wanted})
        case e.SeatReturned():
            return seats.answer(membership, event)
        case e.GivenBack():
            return seats.free(membership, (event.who,))
        case e.Assigned():
            owners = membership.owners | dict.fromkeys(event.ids, event.seat)
            return membership.with_owners({id: seat for id, seat in owners.items() if seat != GM})
        case e.StoodIn():
            others = membership.stood_in - {event.who}
            return replace(membership, stood_in=others | {event.who} if event.bot else others)
        case e.BotsStopped():
            stopped = set(event.ids)
            owners = {id: seat for id, seat in membership.owners.items() if id not in stopped}
            return replace(membership, owners=owners)
        case e.Offered():
            ids = frozenset(event.ids)
            offered = membership.offered | ids if event.offered else membership.offered - ids
            return replace(seats.free(membership, event.freed), offered=offered)
        case e.Reissued():
            membership = seats.shut_other_ways_in(membership, {event.link})
            return membership.with_new_token(event.link, event.generation)
        case e.SidesLinked():
            return seats.link_sides(membership, event)
        case e.SideTaken():
            return seats.put_on_side(membership, event.seat, event.side)
        case e.ChancesShown():
            return replace(membership, shows_chances=event.shown)
        case e.ColoursPicked():
            return replace(membership, colours=event.colours)
        case e.Enrolled() | e.PartyArrived() | e.SeatsFollowed():
            return evolve_enrolment(membership, event, seq)
        case e.Opened():
            return replace(membership, preparing=False)
        case e.Finished():
            return replace(membership, finished=True, declared=event.declared)
        case e.Published():
            return replace(membership, published=True, preparing=False)
        case _:
            assert_never(event)


def forget(membership: Membership, newcomers: Iterable[Combatant]) -> Membership:
    """Seats outlast a removal, which may be undone; but whoever is added under that id starts as the GM's."""
    ids = {combatant.id for combatant in newcomers}
    owners = {id: seat for id, seat in membership.owners.items() if id not in ids}
    return replace(membership.with_owners(owners), offered=membership.offered - ids)
