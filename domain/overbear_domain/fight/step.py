"""One commit, with the fight on either side of it: drafted from an order, or replayed from the store."""

from collections.abc import Sequence

from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.dice.chain import Draw, Draws, Pledge
from overbear_domain.dice.cup import Dice, Typed
from overbear_domain.dice.vault import Drawn, Vault
from overbear_domain.fight import commands as c
from overbear_domain.fight.codec import read_command
from overbear_domain.fight.commit import (
    FORMAT,
    REVISION,
    AnyCommit,
    Closed,
    Commit,
    Header,
    Open,
    hash_of,
    pack,
    seal_of,
)
from overbear_domain.fight.creation import create, found
from overbear_domain.fight.decide import deciding, no_past
from overbear_domain.fight.fold import Fold
from overbear_domain.fight.ledger import GM
from overbear_domain.fight.narration import Story
from overbear_domain.fight.play import Play
from overbear_domain.fight.ruleset import Rules
from overbear_domain.fight.state import Fight, Recall
from overbear_domain.refusal import Refused
from overbear_domain.stages import Stages
from overbear_domain.values import Message, Value


class Order(Value):
    """A command as a seat sent it."""

    seat: str
    id: str
    command: Message
    rolls: Sequence[int] | None = None
    seen: int | None = None


class Stamp(Value):
    """What the pure domain needs from the world to make a commit."""

    time: int
    """Unix milliseconds."""
    salt: str
    """Fresh random hex, 128 bits."""


class Step(Value):
    before: Fight
    after: Fight
    commit: AnyCommit
    packed: bytes

    def story(self) -> Story:
        closed = self.commit.closed
        return Story(self.before, self.after, closed.events, closed.gms_hand, closed.typed)


class Draft(Value):
    """An order that has been decided, and is yet to be told, hashed and packed."""

    order: Order
    stamp: Stamp
    play: Play
    entropy: str | None = None
    draw: Draw | None = None
    pledge: Pledge | None = None
    veils: tuple[str, ...] = ()
    header: Header | None = None


def draft_first(rules: Rules, command: c.Create, order: Order, stamp: Stamp, vault: Vault) -> Draft:
    created = create(rules, command)
    play = Play(found(command.fight, rules, created), no_past, Dice(Typed(())))
    play.apply(created)
    header = Header(command.fight, FORMAT, rules.name)
    return Draft(order, stamp, play, pledge=vault.pledge(_nonce(stamp)), header=header)


def drafting(fight: Fight, order: Order, stamp: Stamp, vault: Vault, recall: Recall) -> Stages[Draft]:
    command = read_command(fight.rules, order.command)
    _check_order(fight, order, command)
    entropy = order.id if order.seat in fight.ledger.seats and not is_private(command) else None
    yield
    if order.rolls is None:
        source = Drawn(vault, fight.id, fight.draws.stirred(entropy) if entropy else fight.draws)
        play = yield from deciding(fight, order.seat, command, Dice(source.roll), recall, order.id)
        draw = source.draw
    else:
        typed = Typed(order.rolls)
        play = yield from deciding(fight, order.seat, command, Dice(typed), recall, order.id)
        typed.check_all_used()
        draw = None
    pledge = vault.pledge(_nonce(stamp)) if type(command) is c.Rechain else None
    veils = vault.veils(fight.draws) if type(command) is c.Finish else ()
    return Draft(order, stamp, play, entropy, draw, pledge, veils)


def _nonce(stamp: Stamp) -> str:
    """Public, so it must not give the salt away."""
    return seal_of(["nonce", stamp.salt])[:32]


def is_private(command: c.Command) -> bool:
    """A whisper leaves no trace in the open, not even of who sent it."""
    if isinstance(command, c.Say):
        return command.to is not None
    return isinstance(command, c.FreeRoll) and command.secret


def _check_order(fight: Fight, order: Order, command: c.Command) -> None:
    if fight.seq >= limits.COMMITS and not isinstance(command, c.Finish | c.Publish | c.Rechain):
        raise Refused("limit", f"A fight holds {limits.COMMITS:,} commits. Finish it, or fork it to play on.")
    if order.rolls is not None:
        if order.seat != GM and not fight.game.settings.player_dice:
            raise Refused("forbidden", "The GM has not allowed players to roll their own dice.")
        if len(order.rolls) > limits.TYPED_DICE:
            raise Refused("limit", f"A command takes {limits.TYPED_DICE:,} typed dice at most.")
    if order.seen is not None:
        changed = fight.marks.changed if order.seat == GM else fight.marks.noticed
        if not changed <= order.seen <= fight.seq:
            raise Refused("stale", "The fight has moved on since you chose that. Look again.")


def sealing(draft: Draft) -> Stages[Step]:
    play, order = draft.play, draft.order
    before, after, events = play.before, play.state(), tuple(play.events)
    thrown = tuple(play.dice.thrown)
    typed = order.rolls is not None and bool(thrown)
    told = Story(before, after, events, play.gms_hand, typed).for_public()
    yield
    open_dice = tuple([(sides, face) for sides, face, secret in thrown if not secret])
    opened = Open(
        time=draft.stamp.time,
        header=draft.header,
        seat=order.seat if told or open_dice or draft.entropy else None,
        entropy=draft.entropy,
        pledge=draft.pledge,
        draw=draft.draw,
        dice=open_dice,
        typed=typed and bool(open_dice),
        veils=draft.veils,
        told=told,
    )
    salt = draft.stamp.salt
    closed = Closed(salt, order.seat, order.id, REVISION, order.command, events, thrown, typed, play.gms_hand)
    hash = hash_of(after.seq, before.hash, opened, seal_of(closed))
    commit = Commit(after.seq, before.hash, hash, opened, closed)
    return Step(before, _sealed(play, after, commit), commit, pack(commit))


def replay(before: Fight, commit: AnyCommit, packed: bytes, recall: Recall) -> Step:
    fold = Fold(before, recall)
    for event in commit.closed.events:
        fold.apply(event)
    return Step(before, _sealed(fold, fold.state(), commit), commit, packed)


def _sealed(fold: Fold, after: Fight, commit: AnyCommit) -> Fight:
    draws = _draws_after(after.draws, commit)
    return replace(after, hash=commit.hash, draws=draws, marks=fold.marks(bool(commit.open.told)))


def _draws_after(draws: Draws, commit: AnyCommit) -> Draws:
    opened, closed = commit.open, commit.closed
    if opened.pledge is not None:
        draws = draws.pledged(opened.pledge)
    if opened.entropy is not None:
        draws = draws.stirred(opened.entropy)
    if opened.draw is not None:
        draws = draws.drawn(opened.draw)
    if len(closed.dice) > len(opened.dice) and not closed.typed:
        draws = draws.drawn_in_secret()
    return draws
