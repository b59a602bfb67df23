"""One fight or campaign on its way from a store into a backup, or back."""

from enum import Enum, auto

import msgspec

from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.log.hash_chain import Damaged, unpack_checked
from overbear_domain.log.pictures import picture_id
from overbear_domain.timeline import Timeline
from overbear_server.access.tokens import is_campaign
from overbear_server.files.backups.archive import SavedFight
from overbear_server.files.backups.revocations import Revocations, campaign_founded_since, revoked_since
from overbear_server.lists.deleted import has_expired
from overbear_server.live.campaign_aggregate import campaign_entry
from overbear_server.live.creation import entry_of, extend, recovery_envelope
from overbear_server.live.secrets import CHANNEL, Secrets, new_stamp
from overbear_server.store import Deletion, Entry, Head, Picture, Store, Unavailable

ENTRIES_A_READ = 1000
TRIES = 5


class Outcome(Enum):
    RESTORED = auto()
    ALREADY_THERE = auto()
    STILL_DELETED = auto()
    EXPIRED = auto()


async def fetch(store: Store, id: str, deletion: Deletion | None) -> SavedFight | None:
    """The fight as it stood at one moment, since a log only grows. None if it has just been erased."""
    while True:
        deleted = deletion is not None
        secrets = await store.secrets(id, deleted=deleted)
        entries = await _read_all(store, id, deleted)
        # After the log, since a picture is stored before any commit names it.
        pictures = await _sound_pictures(store, id, deleted)
        if entries and await store.read(id, entries[-1].seq - 1, 1, deleted=deleted) == entries[-1:]:
            # After the log too, so that a restored campaign does not post its news again.
            channel = await store.values.get(id, CHANNEL) if is_campaign(id) else None
            return SavedFight(id, secrets or b"", entries, deletion, pictures, channel)
        # It was deleted, brought back or replaced while it was being read.
        earlier, deletion = deletion, (await store.deletions()).get(id)
        if not entries and deletion == earlier and await store.head(id) is None:
            return None


def check(fight: SavedFight) -> None:
    """Raises `Damaged` unless the secrets can be read and the hash chain holds."""
    _secrets_of(fight)
    previous = ""
    for seq, entry in enumerate(fight.entries, 1):
        previous = unpack_checked(entry.packed, seq, previous)["hash"]


async def restore(store: Store, fight: SavedFight) -> Outcome:
    """Adds the fight unless the store has it. After an `UnusableCommit` nothing has changed."""
    if await store.head(fight.id):
        await _put_back_pictures(store, fight)
        return Outcome.ALREADY_THERE
    if fight.deletion is not None and has_expired(fight.deletion):
        return Outcome.EXPIRED
    # The store's own deleted copy has all the play and the revocations since the backup.
    if fight.deletion is None and await store.undelete(fight.id):
        await _put_back_pictures(store, fight)
        return Outcome.RESTORED
    if not await store.create(fight.id, fight.secrets, _continued(fight)):
        return Outcome.ALREADY_THERE
    await _put_back_channel(store, fight)
    await _put_back_pictures(store, fight)
    if fight.deletion is None:
        return Outcome.RESTORED
    await store.delete(fight.id, fight.deletion)
    return Outcome.STILL_DELETED


async def replace(store: Store, fight: SavedFight) -> Revocations:
    """Swaps the store's copy for this one. After an `UnusableCommit` nothing has changed."""
    check(fight)
    for _ in range(TRIES):
        stored = await _stored_log(store, fight.id)
        campaign = campaign_founded_since(fight.entries, stored)
        revoked = revoked_since(fight.entries, stored, await _stored_log(store, campaign) if campaign else ())
        entries = _continued(fight, revoked)
        await store.undelete(fight.id)
        # If somebody has played meanwhile, he may have revoked something, so it is all done again.
        if stored:
            head = Head(stored[-1].seq, stored[-1].hash if stored[-1].hash.isalnum() else "")
            is_done = await store.replace(fight.id, head, fight.secrets, entries)
        else:
            is_done = await store.create(fight.id, fight.secrets, entries)
        if is_done:
            if not stored:
                await _put_back_channel(store, fight)
            await _put_back_pictures(store, fight)
            return revoked
    raise Unavailable(f"Fight {fight.id} keeps changing, so it cannot be replaced. Stop its play")


async def _sound_pictures(store: Store, id: str, deleted: bool) -> list[Picture]:
    labels = await store.pictures.labels(id, deleted=deleted)
    found = [await store.pictures.read(id, name, label) for name, label in labels.items()]
    return [each for each in found if each and picture_id(each.salt, each.small, each.full) == each.id]


async def _put_back_channel(store: Store, fight: SavedFight) -> None:
    """Only for a campaign that the store lacked. In any other, the GM may since have removed the webhook."""
    if fight.channel:
        await store.values.put(fight.id, CHANNEL, fight.channel)


async def _put_back_pictures(store: Store, fight: SavedFight) -> None:
    """Those that the store lacks or has damaged, which also finishes a restore that was interrupted."""
    for picture in fight.pictures:
        if await store.pictures.label(fight.id, picture.id) != picture.label or (
            await store.pictures.read(fight.id, picture.id, picture.label) != picture
        ):
            await store.pictures.add(fight.id, picture)


def _continued(fight: SavedFight, revoked: Revocations | None = None) -> list[Entry]:
    secrets = _secrets_of(fight)
    carried = {"unseat": revoked.unseat, "generations": revoked.generations} if revoked else {}
    recovery = recovery_envelope("restore", **carried)
    if is_campaign(fight.id):
        campaign = CampaignTimeline()
        entries = [campaign_entry(campaign.read(entry.packed)) for entry in fight.entries]
        return [*entries, campaign_entry(campaign.propose(recovery, new_stamp()))]
    timeline = Timeline()
    entries = [entry_of(timeline.read(entry.packed)) for entry in fight.entries]
    return [*entries, extend(timeline, recovery, secrets)]


async def _stored_log(store: Store, id: str) -> list[Entry]:
    """Whether or not it is deleted."""
    return await _read_all(store, id, deleted=await store.secrets(id, deleted=True) is not None)


async def _read_all(store: Store, id: str, deleted: bool) -> list[Entry]:
    entries: list[Entry] = []
    while True:
        page = await store.read(id, entries[-1].seq if entries else 0, ENTRIES_A_READ, deleted=deleted)
        entries += page
        if len(page) < ENTRIES_A_READ:
            return entries


def _secrets_of(fight: SavedFight) -> Secrets:
    if not fight.entries:
        raise Damaged(1, "is missing")
    try:
        return Secrets.unpack(fight.secrets)
    except msgspec.DecodeError:
        raise Damaged(1, "has lost the secrets that were stored with it") from None
