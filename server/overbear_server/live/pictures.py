"""Who may keep how much in a stream's pictures, and copying them from one stream to another."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from overbear_domain.refusal import Refused
from overbear_domain.seats import GM
from overbear_server import limits
from overbear_server.access.tokens import is_campaign, noun_of
from overbear_server.store import Label, Picture, Store
from overbear_server.wire.refusals import NO_SUCH_FIGHT, raised


def address_of_picture(stream: str, id: str) -> str:
    """Relative to the server's base."""
    return f"{'c' if is_campaign(stream) else 'f'}/{stream}/images/{id}"


class PictureShares:
    """The GM's share is apart from the players', so that no refusal tells them what he has prepared."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._adding = asyncio.Lock()

    async def check_room(self, stream: str, owner: str, size: int = 0) -> None:
        """Raises `Refused`."""
        _check_room(await self._store.pictures.labels(stream), owner, size, noun_of(stream))

    async def add(self, stream: str, picture: Picture) -> None:
        """Raises `Refused`. Two servers that add at the same moment can overrun a share by one picture."""
        async with self._adding:
            await self.check_room(stream, picture.owner, len(picture.small) + len(picture.full))
            if not await self._store.pictures.add(stream, picture):
                raise raised(NO_SUCH_FIGHT)

    async def copy(self, sources: Mapping[str, str], stream: str) -> None:
        """`sources` has the stream that holds each picture. One that is gone from there is left out.

        They become the GM's, as no seat carries over, and so may fill every share together.
        """
        if not sources:
            return
        pictures = self._store.pictures
        labels = await pictures.labels(stream)
        room = limits.GMS_PICTURE_BYTES + limits.PLAYERS_PICTURE_BYTES
        room -= _taken(label for label in labels.values() if label.owner == GM)
        for id, source in sources.items():
            if id not in labels and (label := await pictures.label(source, id)):
                if (room := room - _taken([label])) < 0:
                    raise _gms_share_is_full(noun_of(stream))
                if picture := await pictures.read(source, id, label):
                    await pictures.add(stream, replace(picture, owner=GM))

    async def carry(self, portraits: Iterable[str], source: str, stream: str) -> None:
        """Between a campaign and its fight. Want of room holds up no party: its portraits stay behind."""
        with suppress(Refused):
            await self.copy(dict.fromkeys(portraits, source), stream)


def _check_room(labels: Mapping[str, Label], owner: str, size: int, noun: str) -> None:
    size = max(size, limits.LEAST_PICTURE_BYTES)
    own = size + _taken(label for label in labels.values() if label.owner == owner)
    if owner == GM:
        if own > limits.GMS_PICTURE_BYTES:
            raise _gms_share_is_full(noun)
    elif own > limits.SEAT_PICTURE_BYTES:
        raise Refused(
            "limit", f"You have uploaded all that one player may in one {noun}. Ask the GM to do it."
        )
    elif size + _taken(each for each in labels.values() if each.owner != GM) > limits.PLAYERS_PICTURE_BYTES:
        raise Refused(
            "limit", f"The players have uploaded all that one {noun} can hold. Ask the GM to do it."
        )


def _taken(labels: Iterable[Label]) -> int:
    return sum(max(label.small + label.full, limits.LEAST_PICTURE_BYTES) for label in labels)


def _gms_share_is_full(noun: str) -> Refused:
    most = limits.GMS_PICTURE_BYTES // limits.MIB
    advice = " A fork keeps only those in use." if noun == "fight" else ""
    return Refused("limit", f"A {noun} holds {most} MiB of the GM's pictures.{advice}")
