"""The clients that have offered to witness one stream's rolls, on every server, and the asking of them.

A pledge serves for one roll, and its client sends the next with its answer. So one that is asleep has no
pledge standing, and is not asked again until it wakes.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import zip_longest

import msgspec
from msgspec.structs import replace

from overbear_domain.log.witnessing import Witness, Witnessed, pledge_of
from overbear_server import limits
from overbear_server.live.presence import EXPIRY_TICKS, HEARTBEAT_TICKS
from overbear_server.live.subscriber import Subscriber
from overbear_server.store import Head


class _Offers(msgspec.Struct, frozen=True, tag="offers"):
    """One server's witnesses, and the answers that it has just had, each with its digest."""

    server: str
    witnesses: tuple[Witness, ...]
    answers: tuple[tuple[str, str], ...]
    is_new: bool


class _Ask(msgspec.Struct, frozen=True, tag="ask"):
    head: Head
    witnessed: Witnessed


class _Offer(msgspec.Struct):
    pledge: str | None = None
    asked_at: float | None = None
    times_late: int = 0
    """In a row. A link that is always slow would delay every roll, so it is given a rest."""
    rests_until: float = 0.0


class _Hearing(msgspec.Struct):
    witnessed: Witnessed
    answers: dict[str, str]
    """By pledge."""
    is_complete: asyncio.Event


class Witnesses:
    def __init__(self, server: str, send_note: Callable[[bytes], None]) -> None:
        self._server, self._send_note = server, send_note
        self._loop = asyncio.get_running_loop()
        self._here: dict[Subscriber, _Offer] = {}
        self._elsewhere: dict[str, tuple[tuple[Witness, ...], int]] = {}
        """By server, with the tick at which they expire."""
        self._spent: deque[str] = deque(maxlen=2 * limits.WITNESSES)
        """The latest pledges to be asked for, which another server's note may still list."""
        self._hearing: _Hearing | None = None
        self._ticks = 0
        self._told: tuple[Witness, ...] | None = None
        self._unsent: list[tuple[str, str]] | None = None
        """The answers for a note that is about to go."""

    def ready(self) -> tuple[Witness, ...]:
        """Those to ask now. Each seat's first comes before anyone's second, so tabs crowd nobody out."""
        if not self._here and not self._elsewhere:
            return ()
        remote = [each for some, _ in self._elsewhere.values() for each in some]
        return _fair_share(
            [*self._ready_here(), *(each for each in remote if each.pledge not in self._spent)]
        )

    def testify(self, subscriber: Subscriber, pledge: str | None, digest: str = "", answer: str = "") -> None:
        """Takes a client's next pledge, or None if it withdraws, and its answer if it has one."""
        offer = self._here.setdefault(subscriber, _Offer())
        if offer.asked_at is not None:
            now = self._loop.time()
            is_late = not answer or now - offer.asked_at > limits.WITNESS_SECONDS
            offer.asked_at, offer.times_late = None, offer.times_late + 1 if is_late else 0
            if offer.times_late > 1:
                offer.rests_until = now + limits.WITNESS_REST_SECONDS
        offer.pledge = pledge
        self._announce_soon([(digest, answer)] if answer else [])
        self._take(digest, answer)

    def remove(self, subscriber: Subscriber) -> None:
        if self._here.pop(subscriber, None) is not None:
            self._announce_soon()

    def is_witness(self, subscriber: Subscriber) -> bool:
        return subscriber in self._here

    async def ask(self, head: Head, witnessed: Witnessed) -> tuple[Witness, ...]:
        """The witnesses of the commit after `head`, with the answers that came in time."""
        hearing = self._hearing = _Hearing(witnessed, {}, asyncio.Event())
        self._send_note(msgspec.msgpack.encode(_Ask(head, witnessed)))
        self._ask_here(head, witnessed)
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.WITNESS_SECONDS):
                await hearing.is_complete.wait()
        self._hearing = None
        return tuple(replace(each, answer=hearing.answers.get(each.pledge)) for each in witnessed.witnesses)

    def hear(self, packed: bytes) -> Head | None:
        """Takes in another server's note. If that asks our clients, it gives the head that they need."""
        try:
            note: _Offers | _Ask = _decode_note(packed)
        except msgspec.DecodeError:
            return None  # It is of another kind.
        if isinstance(note, _Ask):
            self._ask_here(note.head, note.witnessed)
            return note.head
        self._elsewhere.pop(note.server, None)
        if note.witnesses:
            self._elsewhere[note.server] = (note.witnesses, self._ticks + EXPIRY_TICKS)
        for digest, answer in note.answers:
            self._take(digest, answer)
        if note.is_new and self._here:
            self._announce_soon()
        return None

    def introduce(self) -> None:
        """Once the other servers' notes can reach us, asks them whom they have."""
        if self._told is None:
            self._announce_soon()

    def tick(self) -> None:
        """Once a second. Notes can be lost, and a server that dies sends none."""
        self._ticks += 1
        if self._elsewhere:
            self._elsewhere = {key: each for key, each in self._elsewhere.items() if each[1] > self._ticks}
        if self._here and (self._ticks % HEARTBEAT_TICKS == 0 or self._ready_here() != self._told):
            self._announce_soon()

    def _ready_here(self) -> tuple[Witness, ...]:
        now = self._loop.time()
        return _fair_share(
            Witness(subscriber.grant.holder, offer.pledge)
            for subscriber, offer in reversed(self._here.items())
            if offer.pledge and offer.rests_until <= now and not subscriber.is_dismissed
        )

    def _ask_here(self, head: Head, witnessed: Witnessed) -> None:
        """It goes by seat, since a client may have answered already, on a connection that it has lost."""
        pledges = defaultdict(list)
        for each in witnessed.witnesses:
            pledges[each.seat].append(each.pledge)
            self._spent.append(each.pledge)
        for subscriber, offer in self._here.items():
            if own := pledges.get(subscriber.grant.holder):
                if offer.pledge in own:
                    offer.pledge, offer.asked_at = None, self._loop.time()
                subscriber.asks_open += 1
                message = {"type": "witness", "seq": head.seq + 1, "digest": witnessed.digest, "pledges": own}
                subscriber.connection.write(subscriber.connection.encoding.frame(message))

    def _take(self, digest: str, answer: str) -> None:
        if (hearing := self._hearing) is not None and digest == hearing.witnessed.digest:
            awaited = {each.pledge for each in hearing.witnessed.witnesses}
            if (pledge := pledge_of(answer)) in awaited:
                hearing.answers[pledge] = answer
            if len(hearing.answers) == len(awaited):
                hearing.is_complete.set()

    def _announce_soon(self, answers: Iterable[tuple[str, str]] = ()) -> None:
        """What changes in one turn of the event loop shares a note."""
        if self._unsent is None:
            self._unsent = []
            self._loop.call_soon(self._announce)
        self._unsent += answers

    def _announce(self) -> None:
        note = _Offers(self._server, self._ready_here(), tuple(self._unsent or ()), is_new=self._told is None)
        self._told, self._unsent = note.witnesses, None
        self._send_note(msgspec.msgpack.encode(note))


_decode_note = msgspec.msgpack.Decoder(_Offers | _Ask).decode


def _fair_share(witnesses: Iterable[Witness]) -> tuple[Witness, ...]:
    by_seat = defaultdict(list)
    for each in witnesses:
        by_seat[each.seat].append(each)
    in_turn = zip_longest(*(some[: limits.WITNESSES_A_SEAT] for some in by_seat.values()))
    return tuple([each for turn in in_turn for each in turn if each][: limits.WITNESSES])
