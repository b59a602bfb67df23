"""What the server asks of a store: a log of opaque entries for each stream, and what is kept beside it."""

import asyncio
from collections.abc import Iterable
from typing import Literal, Protocol

from msgspec import Struct

from overbear_server.store.index import Index
from overbear_server.store.pictures import Pictures
from overbear_server.store.values import Values

StoreKind = Literal["redis", "sqlite"]


class Location(Struct, frozen=True):
    """Where a store is, in a form that can be handed to a worker process."""

    kind: StoreKind
    address: str
    """A Redis URL, or the path of an SQLite file."""
    folder: str | None = None
    """Where a Redis of our own keeps its files."""

    def __repr__(self) -> str:
        # The address may hold a password.
        return f"Location({self.kind!r}, ...)"


class Safety(Struct, frozen=True):
    """How far a store may fall short of keeping all that it acknowledges. By default, not at all."""

    replicas: int | None = None
    """How many must have a write before it counts. None means one wherever a failover can happen."""
    accepts_loss: bool = False
    """Whether to use a store whose settings can lose writes."""


class Head(Struct, frozen=True):
    """Names a stream's newest entry. After a rollback one `seq` can have two histories, hence the hash."""

    seq: int
    hash: str


class Entry(Struct, frozen=True):
    """One commit. A stream's first has `seq` 1."""

    seq: int
    hash: str
    packed: bytes


class Deletion(Struct, frozen=True):
    """What is noted of a deleted stream, so that it can be listed without being read."""

    time: int
    """In milliseconds since 1970."""
    name: str


class Unavailable(Exception):
    """The store gave no answer. A write may have happened or not, so read the log to find out."""


class CannotOpen(Exception):
    """A store or data folder cannot be used. The message is one line, with the cause and the cure."""


class Follower(Protocol):
    """Hears what other servers do to one stream. It is called on the event loop and must not block."""

    def on_head(self, head: Head | None) -> None:
        """The stream's head was this a moment ago; None means that there was no such stream.

        Called when another server appends or deletes, once following has begun or resumed, and every
        few seconds. It is a hint that may be out of date: where it differs from the follower's own
        head, the follower should ask the store.
        """

    def on_note(self, note: bytes) -> None:
        """Another server called `Store.send_note`."""


class Store(Protocol):
    """Every call that waits raises `Unavailable` within a few seconds when the store does not answer.

    Nothing needs reopening afterwards: the next call connects again. A stream's id is made of
    letters, digits, `-` and `_`.
    """

    @property
    def pictures(self) -> Pictures:
        """Those of every stream. They are set aside and erased with it, and outlast a `replace`."""

    @property
    def values(self) -> Values:
        """The named values of every stream."""

    @property
    def index(self) -> Index:
        """What the host's lists are read from."""

    async def create(self, stream: str, secrets: bytes, entries: Iterable[Entry]) -> bool:
        """Store a new stream, whole or not at all. False, and nothing changed, if it exists, even deleted.

        The entries are taken a page at a time, and other calls are served in between.
        """

    async def replace(self, stream: str, previous: Head, secrets: bytes, entries: Iterable[Entry]) -> bool:
        """Swap a stream for another, whole or not at all. False, and nothing changed, if its head has moved.

        A head with no hash stands for any entry of that `seq`, as one that is damaged must.
        """

    def append(self, stream: str, previous: str, entry: Entry, known: bytes = b"") -> asyncio.Future[bool]:
        """Add `entry` if the hash of the stream's newest entry is `previous`, and end any reservation.

        True once it is on disk; False if the head is another, the stream is gone, or there is a reservation
        other than the one `known`. Appends that are ready together share one round trip and one fsync.
        Cancelling does not take the entry back.
        """

    async def reserve(self, stream: str, previous: str, reservation: bytes, known: bytes = b"") -> bool:
        """Store a reservation of the next entry, on the same terms as `append`. It is no entry itself."""

    async def reservation(self, stream: str, previous: str) -> bytes:
        """The reservation of the entry after `previous`. Empty if there is none, or that is not the head."""

    async def head(self, stream: str) -> Head | None:
        """The newest entry's name, or None if there is no such stream."""

    async def read(self, stream: str, after: int, limit: int, *, deleted: bool = False) -> list[Entry]:
        """Up to `limit` entries past the `seq` `after`, in order and unchecked. Fewer means the end.

        One that is too damaged to be read comes empty.
        """

    async def secrets(self, stream: str, *, deleted: bool = False) -> bytes | None:
        """What the stream was created with, or None if there is no such stream."""

    async def streams(self) -> list[str]:
        """Every stream's id, sorted. It looks through the whole store, so keep it off the hot path."""

    async def delete(self, stream: str, deletion: Deletion) -> None:
        """Set a stream aside, if it exists. Then only the calls that speak of deleted ones find it."""

    async def deletion(self, stream: str) -> Deletion | None:
        """None unless the stream is deleted."""

    async def deletions(self) -> dict[str, Deletion]:
        """Every deleted stream. It too looks through the whole store."""

    async def undelete(self, stream: str) -> bool:
        """Bring a deleted stream back as it was. False if there is none."""

    async def erase(self, stream: str) -> None:
        """Give up a deleted stream for good, if there is one."""

    async def tidy(self) -> None:
        """Rid the store's files of every trace of what was erased. It holds up no other call."""

    def follow(self, stream: str, follower: Follower) -> None:
        """Report on a stream to `follower`, in place of any earlier one, until `unfollow`."""

    def unfollow(self, stream: str) -> None:
        """Stop reporting on a stream. Harmless if it is not followed."""

    def send_note(self, stream: str, note: bytes) -> None:
        """Pass a note to the stream's followers on other servers. It is not stored, and may be lost."""

    async def ping(self) -> None:
        """Return if the store is answering and takes writes."""

    async def warnings(self) -> list[str]:
        """A line for each risk that was accepted or could not be ruled out, and each setting that is slow."""

    async def close(self) -> None:
        """Finish the appends under way, and disconnect."""
