"""New fights: created, forked or imported. Each is stored whole or not at all."""

import asyncio
import os
import re
from collections.abc import Container, Sequence
from itertools import count

from msgspec.structs import replace

from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.model.commit import Step
from overbear_domain.limits import NAME_LENGTH
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.log.hash_chain import seal_of
from overbear_domain.refusal import Refusal, Refused
from overbear_domain.seats import GM, SERVER
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message
from overbear_server.access.tokens import TokenSigner
from overbear_server.live.pauses import calls_for_a_pause
from overbear_server.live.secrets import Secrets, new_stamp
from overbear_server.store import Entry, Store
from overbear_server.wire.refusals import STORE_AWAY, raised
from overbear_server.wire.requests import Create, Fork

_IMPORTED = re.compile(r" \(imported( \d+)?\)$")


def rechain_envelope(reason: str) -> CommandEnvelope:
    """Starts a new chain for the dice, wherever links of the old one may be known."""
    return CommandEnvelope(SERVER, os.urandom(16).hex(), {"do": "rechain", "reason": reason})


def import_envelope(id: str, name: str, taken: Container[str]) -> CommandEnvelope:
    """Carries a log on as the fight `id`, under a name that no other in the host's list has."""
    stem = _IMPORTED.sub("", name)[: NAME_LENGTH - len(" (imported 999)")]
    others = (f"{stem} (imported{f' {number}' if number > 1 else ''})" for number in count(1))
    new_name = next(each for each in others if each not in taken) if name in taken else None
    envelope = rechain_envelope("import")
    return replace(envelope, command=envelope.command | {"fight": id, "name": new_name})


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


async def create_fight(store: Store, id: str, envelopes: Sequence[CommandEnvelope]) -> Message:
    """Stores the envelopes' commits as fight `id`, and gives the fields of the `ok`.

    If that fight exists, the request is a resend and gets the tokens that it got before, even if they have
    been revoked since.
    """
    return await _store_fight(store, id, Timeline(), [], envelopes)


async def create_import(store: Store, id: str, past: Sequence[bytes], taken: Container[str]) -> Message:
    """Likewise, for a fight that goes on from the `past` commits. `taken` are the names of other fights."""
    timeline, entries = Timeline(), []
    for packed in past:
        entries.append(entry_of(step := timeline.read(packed)))
        if calls_for_a_pause(step):
            await asyncio.sleep(0)
    envelope = import_envelope(id, timeline.fight.game.settings.name, taken)
    return await _store_fight(store, id, timeline, entries, [envelope])


async def _store_fight(
    store: Store, id: str, timeline: Timeline, entries: list[Entry], envelopes: Sequence[CommandEnvelope]
) -> Message:
    secrets = Secrets.fresh()
    entries += [extend(timeline, envelope, secrets) for envelope in envelopes]
    if not await store.create(id, secrets.pack(), entries):
        stored, first = await store.secrets(id), await store.read(id, 0, 1)
        if stored is None or not first:
            raise raised(STORE_AWAY)
        if Timeline().read(first[0].packed).commit.closed.id != timeline.commit(1).closed.id:
            raise Refused("conflict", "That id was already used to make another fight.")
        secrets = Secrets.unpack(stored)
    return {"fight": id, "tokens": TokenSigner(secrets.tokens).links(timeline.fight.membership)}
