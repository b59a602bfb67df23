"""What a seat can do now: verbs for the view, and whole moves when it asks."""

from collections.abc import Container, Iterable, Iterator
from itertools import filterfalse

from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.dice.odds import written
from overbear_domain.fight.decide.actions import (
    could_support,
    may_act_off_turn,
    may_enlist,
)
from overbear_domain.fight.decide.trial import refusal_of
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commands import (
    Action,
    Aimed,
    Decision,
    EndTurn,
    Flee,
    Improvise,
    Joint,
    Support,
    Surrender,
)
from overbear_domain.fight.model.ruleset import Move, Verb
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.fight.model.state import Fight
from overbear_domain.refusal import Refused
from overbear_domain.seats import GM, Viewer
from overbear_domain.values import Message

Choices = dict[str, tuple[str, ...]]
EveryonesChoices = tuple[Choices, dict[str, Choices]]
"""The GM's, and by seat those of the players who have any."""

_SUPPORT = Verb(
    "Support",
    "help out",
    "Lets an ally count on this combatant in a joint move. It costs nothing until he does.",
    friendly=True,
)
_COMMON_VERBS = {
    "support": _SUPPORT,
    "flee": Verb(
        "Flee", "leave the fight", "Off the board for good. It takes being clear of foes.", last_resort=True
    ),
    "surrender": Verb("Surrender", "give up", "Stays put, and takes no further part.", last_resort=True),
    "improvise": Verb(
        "Improvise",
        "anything else",
        "Say what happens, with dice or without.",
        last_resort=True,
        form="improvise",
    ),
    "end_turn": Verb("End turn"),
}
_WAYS_OUT: dict[str, type[Action]] = {"flee": Flee, "surrender": Surrender}
"""Every turn has them, so they are among its moves and, to keep views small, never in `choices`."""


def choices(fight: Fight, seat: str | None) -> Choices:
    """The verbs open to each combatant that the seat controls."""
    if seat is None:
        return {}
    gm, players = everyones_choices(fight)
    return gm if seat == GM else players.get(seat, {})


def everyones_choices(fight: Fight, among: Iterable[Combatant] | None = None) -> EveryonesChoices:
    """For all the combatants, or only for some."""
    able, membership, public = in_turn(fight, among), fight.membership, fight.public
    gm = _verbs(fight, able, GM_SIGHT)
    players: dict[str, Choices] = {}
    owners, seats = membership.owners, membership.seats
    if membership.stood_in:
        able = [each for each in able if each.id not in membership.stood_in]
    if played := [each for each in able if owners.get(each.id) in seats and each.id not in public.unseen]:
        for id, verbs in _verbs(fight, played, public).items():
            if owners[id] not in fight.own_sights:
                players.setdefault(owners[id], {})[id] = verbs
    for seat, sight in fight.own_sights.items():
        if own := [each for each in able if owners.get(each.id) == seat]:
            players[seat] = _verbs(fight, own, sight)
    return gm, players


def in_turn(fight: Fight, among: Iterable[Combatant] | None = None) -> list[Combatant]:
    """Those who are not barred from acting by the turn, a decision, or their own state."""
    game = fight.game
    side = game.turn.side
    if side is None or fight.membership.finished:
        return []
    if (pending := fight.rules.pending(game)) is not None:
        return [game.combatants[pending]]
    everyone = game.combatants.values() if among is None else among
    return [each for each in everyone if each.side == side and not each.done and each.awake]


def _can_team_up(fight: Fight, sight: Sight) -> bool:
    return fight.rules.pending(fight.game) is None and len(could_support(fight, sight)) > 1


def _verbs(fight: Fight, combatants: list[Combatant], sight: Sight) -> Choices:
    """The rule set's own verbs, then those of every fight."""
    rules, game = fight.rules, fight.game
    own = rules.choices(game, combatants, sight) if rules.choices else _by_trial(fight, combatants, sight)
    together = rules.joint and _can_team_up(fight, sight)
    found = {}
    for combatant in combatants:
        verbs = own.get(combatant.id, ())
        if combatant.side == game.turn.side:
            if together and rules.awaits(game, combatant) and rules.may_team_up(game, combatant):
                verbs += ("support", "end_turn")
            elif verbs or rules.awaits(game, combatant):
                verbs += ("end_turn",)
        if verbs:
            found[combatant.id] = verbs
    return found


def _by_trial(fight: Fight, combatants: list[Combatant], sight: Sight) -> Choices:
    """For a rule set with no `choices`: the verbs that have a legal move."""

    def is_open(combatant: Combatant, verb: str) -> bool:
        seat = GM if sight.gm else fight.membership.owners[combatant.id]
        return any(not move.refused for move in moves_of(fight, seat, combatant, verb, sight))

    verbs = fight.rules.actions
    return {each.id: tuple(verb for verb in verbs if is_open(each, verb)) for each in combatants}


def moves(fight: Fight, viewer: Viewer, actor: str) -> list[Move]:
    """Every move of a combatant, with its chance or with why it cannot be made. Raises `Refused`."""
    return list(each_move(fight, viewer, actor))


def each_move(fight: Fight, viewer: Viewer, actor: str) -> Iterator[Move]:
    """The same one by one, so that a server can do other work between the moves of a crowd."""
    sight = fight.sight_of(viewer)
    combatant = sight.find(fight.game, actor)
    if viewer.seat is None or not fight.membership.controls(viewer.seat, actor):
        raise Refused("forbidden", f"{combatant.name} is not yours to play.")
    if combatant not in in_turn(fight) or not (verbs := _verbs(fight, [combatant], sight).get(actor)):
        for verb, kind in fight.rules.actions.items():
            if may_act_off_turn(fight, combatant, kind, sight):
                yield from moves_of(fight, viewer.seat, combatant, verb, sight)
        return
    for verb in fight.rules.actions:
        yield from map(_with_few_allies, moves_of(fight, viewer.seat, combatant, verb, sight))
    leaders = could_support(fight, sight) if "support" in verbs else []
    for leader in leaders:
        if leader is not combatant:
            yield Move(
                Support(actor, leader.id), f"Support {leader.name}", standing=leader.id == combatant.supports
            )
    if "end_turn" in verbs:
        for verb in _WAYS_OUT if fight.rules.pending(fight.game) is None else ():
            yield from moves_of(fight, viewer.seat, combatant, verb, sight)
        yield _ending(fight, combatant, leaders)


def _ending(fight: Fight, combatant: Combatant, leaders: list[Combatant]) -> Move:
    command, verb = EndTurn(combatant.id), _explained_verbs(fight, combatant)["end_turn"]
    for leader in leaders:
        if leader.id == combatant.supports:
            warning = f"{leader.name} has yet to act, and would do so without {combatant.name}."
            return Move(command, "Withdraw support and end turn", warning=warning)
    return Move(command, verb.label, warning=verb.about if verb.last_resort else None)


def verbs_of(fight: Fight, actor: str, moves: Iterable[Move]) -> dict[str, Verb]:
    """Explains the verbs of a combatant's `moves`, and in his own turn those that he lacks for a reason."""
    listed = {str(move.command.__struct_config__.tag) for move in moves}
    if not listed:
        return {}
    explained, found = _explained_verbs(fight, fight.game.combatants[actor]), {}
    for name in (*fight.rules.actions, *_COMMON_VERBS):
        verb = explained.get(name) or Verb(name.replace("_", " ").capitalize())
        if name in listed:
            found[name] = replace(verb, refused=None)
        elif name == "improvise" and "surrender" in listed:
            refusal = refusal_of(fight, GM, Improvise(actor, verb.label))
            found[name] = replace(verb, refused=refusal and refusal.message)
        elif verb.refused and "end_turn" in listed:
            found[name] = verb
    return found


def _explained_verbs(fight: Fight, combatant: Combatant) -> dict[str, Verb]:
    own = fight.rules.verbs(fight.game, combatant) if fight.rules.verbs else {}
    return _COMMON_VERBS | dict(own)


def aims_of(fight: Fight, viewer: Viewer, actor: str, moves: Iterable[Move]) -> Message:
    """What goes with a combatant's `moves` in his own turn, for picking a weapon or a power and aiming it."""
    if fight.rules.aims is None or not any(type(move.command) is Surrender for move in moves):
        return {}
    return fight.rules.aims(fight.game, fight.game.combatants[actor], fight.sight_of(viewer))


def _with_few_allies(move: Move) -> Move:
    """If every move named a whole crowd, the list would grow with its square. Those in `with` stay."""
    if len(move.allies) <= limits.ALLIES_LISTED:
        return move
    named = move.command.allies if isinstance(move.command, Joint) else ()
    return replace(move, allies=tuple(dict.fromkeys(move.allies[: limits.ALLIES_LISTED] + named)))


def moves_of(
    fight: Fight,
    seat: str,
    combatant: Combatant,
    verb: str,
    sight: Sight,
    targets: Container[str] | None = None,
) -> Iterator[Move]:
    """One verb's moves, each tried against the same checks that its command would meet."""
    if verb in _WAYS_OUT:
        refusal = refusal_of(fight, seat, command := _WAYS_OUT[verb](combatant.id))
        yield Move(command, _COMMON_VERBS[verb].label, refused=refusal.message if refusal else None)
        return
    own, unwilling, others = fight.rules.moves, None, None
    listed = own(fight.game, combatant, verb, sight) if own else _candidates(fight, combatant, verb, sight)
    for move in listed:
        target = getattr(move.command, "target", None)
        if targets is not None and target not in targets:
            continue
        if move.allies:
            if unwilling is None:
                unwilling = _unwilling(fight, seat, combatant)
            if unwilling:
                move = replace(move, allies=tuple(filterfalse(unwilling.__contains__, move.allies)))
            if fight.rules.enlist:
                if others is None:
                    others = _played_by_others(fight, seat, combatant)
                at_hand = replace(move, allies=tuple(filterfalse(others.__contains__, move.allies)))
                move = replace(fight.rules.enlist(fight.game, at_hand, sight), allies=move.allies)
        if move.refused:
            yield move
        elif (target is not None or not own) and (refusal := refusal_of(fight, seat, move.command)):
            yield replace(move, refused=refusal.message, preview=None)
        else:
            yield _with_chance(fight, move, sight)


def _candidates(fight: Fight, combatant: Combatant, verb: str, sight: Sight) -> Iterator[Move]:
    """For a rule set with no `moves`: the action on everyone in sight, foes first, whether legal or not."""
    kind, label = fight.rules.actions[verb], verb.replace("_", " ").capitalize()
    if issubclass(kind, Decision) != (fight.rules.pending(fight.game) is not None):
        return
    if not issubclass(kind, Aimed):
        yield Move(kind(combatant.id), label)
        return
    others = [each for each in sight.everyone(fight.game) if each.id != combatant.id]
    helpers = [each.id for each in could_support(fight, sight)] if issubclass(kind, Joint) else []
    for target in sorted(others, key=lambda each: (each.side == combatant.side, not each.awake)):
        allies = tuple(id for id in helpers if id not in (combatant.id, target.id))
        yield Move(kind(combatant.id, target.id), f"{label} {target.name}", allies=allies)


def _unwilling(fight: Fight, seat: str, leader: Combatant) -> set[str]:
    side = fight.game.members(leader.side)
    return {ally.id for ally in side if not may_enlist(fight, seat, ally, leader.id)}


def _played_by_others(fight: Fight, seat: str, leader: Combatant) -> set[str]:
    """The GM may name anyone, but another's action is spent only on purpose, or where it was offered."""
    owners, side = fight.membership.owners, fight.game.members(leader.side)
    return {ally.id for ally in side if ally.supports != leader.id and owners.get(ally.id, GM) != seat}


def _with_chance(fight: Fight, move: Move, sight: Sight) -> Move:
    odds = fight.rules.odds(fight.game, move.command, sight) if fight.rules.odds else None
    return replace(move, chance=written(odds.chance)) if odds and sight.knows(*odds.of) else move
