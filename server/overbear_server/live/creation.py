"""New fights: created, forked or imported. Each is stored whole or not at all."""

import os
import re
from collections.abc import Container, Iterable, Sequence
from itertools import count
from random import SystemRandom
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.membership import Membership
from overbear_domain.limits import NAME_LENGTH
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.log.hash_chain import seal_of
from overbear_domain.refusal import Refusal, Refused
from overbear_domain.seats import GM, SERVER
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message
from overbear_server.access.tokens import TokenSigner
from overbear_server.live.pauses import LARGE_COMMIT_BYTES, pause
from overbear_server.live.secrets import Secrets, new_stamp
from overbear_server.store import Entry, Store
from overbear_server.wire.refusals import NO_SUCH_FIGHT, raised
from overbear_server.wire.requests import Create, Fork

_IMPORTED = re.compile(r" \(imported( \d+)?\)$")


class Opening(Struct, frozen=True):
    """What the answer for a new fight needs of its log."""

    first_id: str
    """The id of its first command, which tells a resend from another request."""
    membership: Membership

    @classmethod
    def of(cls, timeline: Timeline) -> Self:
        return cls(timeline.commit(1).closed.id, timeline.fight.membership)


def import_envelope(id: str, name: str, taken: Container[str]) -> CommandEnvelope:
    """Carries a log on as the fight `id`, under a name that no other in the host's list has."""
    stem = _IMPORTED.sub("", name)[: NAME_LENGTH - len(" (imported 999)")]
    others = (f"{stem} (imported{f' {number}' if number > 1 else ''})" for number in count(1))
    new_name = next(each for each in others if each not in taken) if name in taken else None
    return _rechain_envelope("import", fight=id, name=new_name)


def recovery_envelope(reason: str, **carried: object) -> CommandEnvelope:
    """Follows a loss of commits, which gave away links of the dice's chain, and tokens.

    Tokens are numbered from a random place from here on, so that none is issued a second time.
    """
    return _rechain_envelope(reason, next_generation=SystemRandom().randrange(10**9, 10**15), **carried)


def _rechain_envelope(reason: str, **fields: object) -> CommandEnvelope:
    """Starts a new chain for the dice, wherever links of the old one may be known."""
    return CommandEnvelope(SERVER, os.urandom(16).hex(), {"do": "rechain", "reason": reason, **fields})


def opening_envelopes(
    request: Create | Fork, create: Message, commands: Sequence[Message] = ()
) -> list[CommandEnvelope]:
    """The request's own id would give the GM's token to whoever read the log, so its digest stands in."""
    gms = [CommandEnvelope(GM, os.urandom(16).hex(), command) for command in commands]
    keyless = replace(request, key=None) if isinstance(request, Create) else request
    return [CommandEnvelope(SERVER, seal_of(keyless), create), *gms]


def entry_of(step: Step) -> Entry:
    return Entry(step.commit.seq, step.commit.hash, step.packed)


def extend(timeline: Timeline, envelope: CommandEnvelope, secrets: Secrets) -> Entry:
    """Adds to a timeline that no server is playing. Raises `Refused`."""
    step = timeline.propose(envelope, new_stamp(), DiceSecret(secrets.dice))
    if isinstance(step, Refusal):
        raise raised(step)
    assert isinstance(step, Step)
    timeline.accept(step)
    return entry_of(step)


async def create_fight(
    store: Store, id: str, envelopes: Sequence[CommandEnvelope], secrets: Secrets | None = None
) -> Message:
    timeline, secrets = Timeline(), secrets or Secrets.fresh()
    entries = []
    for envelope in envelopes:
        entries.append(extend(timeline, envelope, secrets))
        await pause(after_slow_work=len(entries[-1].packed) > LARGE_COMMIT_BYTES)
    return await store_fight(store, id, secrets, entries, Opening.of(timeline))


async def store_fight(
    store: Store, id: str, secrets: Secrets, entries: Iterable[Entry], opening: Opening
) -> Message:
    """Stores the entries as fight `id`, and gives the fields of the `ok`.

    If that fight exists, the request is a resend and gets the tokens that it got before, even if they have
    been revoked since.
    """
    if not await store.create(id, secrets.pack(), entries):
        stored, first = await store.secrets(id), await store.read(id, 0, 1)
        if stored is None or not first:
            raise raised(NO_SUCH_FIGHT)
        if Timeline().read(first[0].packed).commit.closed.id != opening.first_id:
            raise Refused("conflict", "That id was already used to make another fight.")
        secrets = Secrets.unpack(stored)
    return {"fight": id, "tokens": TokenSigner(secrets.tokens).links(opening.membership)}
