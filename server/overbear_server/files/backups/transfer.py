"""One fight on its way from a store into a backup, or back."""

import msgspec

from overbear_domain.log.hash_chain import Damaged, unpack_checked
from overbear_domain.timeline import Timeline
from overbear_server.files.backups.archive import SavedFight
from overbear_server.live.creation import entry_of, extend, rechain_envelope
from overbear_server.live.secrets import Secrets
from overbear_server.store import Entry, Store

ENTRIES_A_READ = 1000


async def fetch(store: Store, id: str) -> SavedFight | None:
    """The fight as it stood at one moment, since a log only grows. None if it has just been deleted."""
    secrets = await store.secrets(id)
    entries: list[Entry] = []
    while True:
        page = await store.read(id, entries[-1].seq if entries else 0, ENTRIES_A_READ)
        entries += page
        if len(page) < ENTRIES_A_READ:
            break
    return SavedFight(id, secrets or b"", entries) if await store.head(id) else None


def check(fight: SavedFight) -> None:
    """Raises `Damaged` unless the secrets can be read and the hash chain holds."""
    _secrets_of(fight)
    previous = ""
    for seq, entry in enumerate(fight.entries, 1):
        previous = unpack_checked(entry.packed, seq, previous)["hash"]


async def restore(store: Store, fight: SavedFight, *, replace: bool) -> bool:
    """False if the store has that fight already. After an `UnusableCommit` nothing has changed."""
    if not replace and await store.head(fight.id):
        return False
    secrets, timeline = _secrets_of(fight), Timeline()
    entries = [entry_of(timeline.read(entry.packed)) for entry in fight.entries]
    # Whoever played on after the backup has seen the next links of its dice chain.
    entries.append(extend(timeline, rechain_envelope("restore"), secrets))
    if replace:
        await store.delete(fight.id)
    return await store.create(fight.id, fight.secrets, entries)


def _secrets_of(fight: SavedFight) -> Secrets:
    if not fight.entries:
        raise Damaged(1, "is missing")
    try:
        return Secrets.unpack(fight.secrets)
    except msgspec.DecodeError:
        raise Damaged(1, "has lost the secrets that were stored with it") from None
