"""A long fight's snapshot, kept beside its log. It only saves time, and can be thrown away."""

import hmac
from importlib.metadata import version

import structlog

from overbear_domain.fight.model.commit import VIEW_EDITION
from overbear_domain.fight.stream.snapshot import Snapshot, pack_snapshot, unpack_snapshot
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.timeline import Timeline
from overbear_server import limits
from overbear_server.access.tokens import derive
from overbear_server.live.pauses import pause
from overbear_server.live.secrets import Secrets
from overbear_server.store import Head, Store

NAME = "snapshot"
EDITION = f"{version('overbear')} {VIEW_EDITION}"
"""Another release may fold the same events into another state, so its snapshots are not used."""
SHORTEST_FIGHT = 64
"""In commits. A shorter one is replayed in a few milliseconds."""
COMMITS_BETWEEN = 32
BYTES_A_COMMIT = 4096
"""A large snapshot is renewed less often, so that it adds no more than this to what a commit writes."""

_SIGNATURE_BYTES = 32

log = structlog.get_logger()


class Snapshots:
    def __init__(self, id: str, secrets: Secrets, store: Store) -> None:
        self._id, self._store = id, store
        self._key = derive(secrets.tokens, NAME, id, EDITION).encode()
        self._seq = self._size = 0
        """Those of the latest that was loaded or saved here."""

    async def load(self) -> Snapshot | None:
        """The stored one, if it is signed for this fight and release, and the log has its commit."""
        stored = await self._store.values.get(self._id, NAME) or b""
        signature, packed = stored[:_SIGNATURE_BYTES], stored[_SIGNATURE_BYTES:]
        if not (stored and hmac.compare_digest(signature, self._sign(packed))):
            return None
        if (snapshot := unpack_snapshot(packed, RULE_SETS)) is None:
            return None
        head = Head(snapshot.fight.seq, snapshot.fight.hash)
        if not await has_commit(self._store, self._id, head):
            return None
        self._seq, self._size = head.seq, len(packed)
        return snapshot

    def is_due(self, timeline: Timeline, *, is_in_play: bool) -> bool:
        """Only a timeline that was replayed whole is saved, so no snapshot rests on another."""
        commits = max(COMMITS_BETWEEN, self._size // BYTES_A_COMMIT) if is_in_play else 1
        return not timeline.base and timeline.seq >= max(SHORTEST_FIGHT, self._seq + commits)

    async def save(self, timeline: Timeline) -> None:
        """If the store is away, the next is due no sooner than if this had been saved."""
        snapshot = timeline.snapshot()
        packed = pack_snapshot(snapshot)
        self._seq, self._size = timeline.seq, len(packed)
        if len(packed) > limits.SNAPSHOT_BYTES:
            return
        await pause(after_slow_work=len(packed) > limits.MIB // 8)
        if unpack_snapshot(packed, RULE_SETS) == snapshot:
            await self._store.values.put(self._id, NAME, self._sign(packed) + packed)
        else:
            log.warning("a fight's state does not read back from a snapshot, so it gets none", fight=self._id)

    async def discard(self) -> None:
        await self._store.values.put(self._id, NAME, None)

    def forget(self) -> None:
        """The history that the latest was made from is no longer the fight's."""
        self._seq = 0

    def _sign(self, packed: bytes) -> bytes:
        return hmac.digest(self._key, packed, "sha256")


async def has_commit(store: Store, stream: str, head: Head) -> bool:
    found = await store.read(stream, head.seq - 1, 1)
    return [Head(entry.seq, entry.hash) for entry in found] == [head]
