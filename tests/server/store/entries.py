"""Made-up entries, and a follower that a test can wait on."""

import asyncio
import hashlib

from overbear_domain.log.hash_chain import hash_of, pack, seal_of
from overbear_server.store import Deletion, Entry, Head, Store, Unavailable
from tests.support.programs import PATIENCE_SECONDS

DELETION = Deletion(1_000, "At the inn")


def entry(seq: int, history: str = "main") -> Entry:
    packed = b"\x00\xff\r\n" + f"{history} {seq}".encode()
    return Entry(seq, hashlib.sha256(packed).hexdigest(), packed)


def entries(count: int) -> list[Entry]:
    return [entry(seq) for seq in range(1, count + 1)]


def head(seq: int, history: str = "main") -> Head:
    return Head(seq, entry(seq, history).hash)


def append(store: Store, fight: str, seq: int, history: str = "main") -> asyncio.Future[bool]:
    return store.append(fight, entry(seq - 1).hash, entry(seq, history))


async def recovered(store: Store, attempt=None) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            try:
                return await (attempt or store.ping)()
            except Unavailable:
                await asyncio.sleep(0.05)


class Listener:
    def __init__(self) -> None:
        self.heard: list[Head | bytes | None] = []

    def on_head(self, head: Head | None) -> None:
        self.heard.append(head)

    def on_note(self, note: bytes) -> None:
        self.heard.append(note)

    async def hears(self, news: Head | bytes | None) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while news not in self.heard:
                await asyncio.sleep(0.005)


def from_a_later_release(seq, previous):
    """A commit whose hash holds, with a field that this release lacks."""
    opened, closed = {"time": 0, "luck": 1}, {}
    hash = hash_of(seq, previous, opened, seal_of(closed))
    return Entry(
        seq, hash, pack({"seq": seq, "prev": previous, "hash": hash, "open": opened, "closed": closed})
    )


def zero_page_with(file, text: bytes) -> None:
    """Damages an SQLite file that nobody has open."""
    content = bytearray(file.read_bytes())
    start = content.index(text) // 4096 * 4096
    content[start : start + 4096] = bytes(4096)
    file.write_bytes(content)
