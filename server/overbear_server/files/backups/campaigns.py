"""Keeping a campaign and its fights together, on the way into a backup and out of it."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

import msgspec

from overbear_server.access.tokens import is_campaign
from overbear_server.files.backups.archive import SavedFight
from overbear_server.live.secrets import Secrets
from overbear_server.store import Deletion, Store


async def rounds_to_save(store: Store) -> AsyncIterator[dict[str, Deletion | None]]:
    """The campaigns, and once those are saved the fights, with the deletion of each that has one.

    So no campaign in a backup is ahead of its fights, and whatever it is behind in is a step still to take.
    """
    for wants_campaigns in (True, False):
        # Twice, so that one which is deleted or brought back between two looks is in one of them.
        present, deletions = await store.streams(), await store.deletions()
        ids = sorted({*present, *deletions, *await store.streams()})
        yield {id: deletions.get(id) for id in ids if is_campaign(id) == wants_campaigns}


def with_their_fights(named: set[str], saved: Iterable[SavedFight]) -> set[str]:
    """Those named, and the fights of any campaign among them, but for those that were deleted before it."""
    if not any(map(is_campaign, named)):
        return named
    kin = {each.id: _kinship(each) for each in saved}
    wanted = {kin[id] for id in named if is_campaign(id)} - {None}
    return named | {id for id, kinship in kin.items() if kinship in wanted}


def _kinship(saved: SavedFight) -> tuple[bytes, int | None] | None:
    with suppress(msgspec.DecodeError):
        return Secrets.unpack(saved.secrets).tokens, saved.deletion.time if saved.deletion else None
    return None
