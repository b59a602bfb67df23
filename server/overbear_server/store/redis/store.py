"""The store on Redis: each stream is a Redis stream, with one entry a commit, under the id `<seq>-0`."""

import asyncio
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from redis.exceptions import AuthenticationError, BusyLoadingError, MovedError, ResponseError, TryAgainError

from overbear_server.store.batches import LARGEST_BATCH
from overbear_server.store.following import Following
from overbear_server.store.pages import pages
from overbear_server.store.pictures import Pictures
from overbear_server.store.protocol import (
    CannotOpen,
    Deletion,
    Entry,
    Follower,
    Head,
    Location,
    Safety,
    Unavailable,
)
from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import Command, unavailable
from overbear_server.store.redis.durability import CanLoseCommits
from overbear_server.store.redis.index import RedisIndex
from overbear_server.store.redis.master import REDIRECTIONS, Append, Master
from overbear_server.store.redis.notices import Notices
from overbear_server.store.redis.pictures import RedisPictureTables
from overbear_server.store.redis.rewriting import rewrite_file
from overbear_server.store.redis.topology import Topology
from overbear_server.store.redis.url import Address, RedisUrl
from overbear_server.store.redis.values import RedisValues

DRAFT_SECONDS = 600
MOST_REDIRECTIONS = 8
PAUSE_SECONDS = 0.1


class RedisStore:
    def __init__(self, topology: Topology, safety: Safety, folder: Path | None) -> None:
        self._topology, self._safety, self._folder = topology, safety, folder
        self._masters: dict[Address, Master] = {}
        self._following = Following(self._heads)
        self._notices = Notices(topology, self._following)
        self._sending_notes: set[asyncio.Task[None]] = set()
        self.pictures = Pictures(RedisPictureTables(self._call, self._write))
        self.index = RedisIndex(self._call, self._write)
        self.values = RedisValues(self._call, self._write)

    @classmethod
    async def open(cls, location: Location, safety: Safety) -> Self:
        """Connect, waiting for as long as Redis says that it is loading its data."""
        topology = Topology(RedisUrl.parse(location.address))
        folder = Path(location.folder) if location.folder else None
        while True:
            try:
                await topology.discover()
                return await cls(topology, safety, folder)._checked_for_use()
            except CanLoseCommits as refusal:
                raise CannotOpen(f"{refusal}.") from None
            except Unavailable as failure:
                if isinstance(failure.__cause__, AuthenticationError):
                    raise CannotOpen(f"{failure}. Check the user and password in the Redis URL.") from None
                if not isinstance(failure.__cause__, BusyLoadingError):
                    raise CannotOpen(f"{failure}. Check that it runs, and that the URL is right.") from None
            await asyncio.sleep(PAUSE_SECONDS)

    async def create(self, stream: str, secrets: bytes, entries: Iterable[Entry]) -> bool:
        return await self._put(stream, ("", ""), secrets, entries)

    async def replace(self, stream: str, previous: Head, secrets: bytes, entries: Iterable[Entry]) -> bool:
        return await self._put(stream, (str(previous.seq), previous.hash), secrets, entries)

    def append(self, stream: str, previous: str, entry: Entry, known: bytes = b"") -> asyncio.Future[bool]:
        append = Append(stream, previous, entry, known, self._notices.is_subscribed(stream))
        return self._master(self._topology.master_of(stream)).appends.submit(append)

    async def reserve(self, stream: str, previous: str, reservation: bytes, known: bytes = b"") -> bool:
        script = ("EVAL", layout.RESERVE, 1, layout.log_key(stream), previous, known, reservation)
        return bool(await self._write(stream, script))

    async def reservation(self, stream: str, previous: str) -> bytes:
        match await self._call(stream, ("XREVRANGE", layout.log_key(stream), "+", "-", "COUNT", 1)):
            case [[_, [b"hash", hash, b"reserved", bytes(reservation)]]] if hash == previous.encode():
                return reservation
        return b""

    async def head(self, stream: str) -> Head | None:
        (reply,) = await self._call(stream, ("EVAL", layout.HEADS, 1, layout.log_key(stream)))
        return _head(self._checked(self._topology.master_of(stream), reply))

    async def read(self, stream: str, after: int, limit: int, *, deleted: bool = False) -> list[Entry]:
        key = layout.deleted_key(stream, "log") if deleted else layout.log_key(stream)
        found = await self._call(stream, ("XRANGE", key, after + 1, "+", "COUNT", limit))
        return [_entry(id, fields) for id, fields in found or () if fields[2:3] != [b"reserved"]]

    async def secrets(self, stream: str, *, deleted: bool = False) -> bytes | None:
        key = layout.deleted_key(stream, "secrets") if deleted else layout.secrets_key(stream)
        secrets: bytes | None = await self._call(stream, ("GET", key))
        return secrets

    async def streams(self) -> list[str]:
        return await self._scan(layout.log_key("*"), self._topology.masters)

    async def delete(self, stream: str, deletion: Deletion) -> None:
        await self._run(layout.DELETE, stream, (), f"{deletion.time} {deletion.name}")
        await self._publish(stream, b"gone")

    async def deletion(self, stream: str) -> Deletion | None:
        note = await self._call(stream, ("GET", layout.deleted_key(stream, "note")))
        return _deletion(note) if note else None

    async def deletions(self) -> dict[str, Deletion]:
        streams = await self._scan(layout.deleted_key("*", "note"), self._topology.masters)
        found = zip(streams, await asyncio.gather(*map(self.deletion, streams)), strict=True)
        return {stream: deletion for stream, deletion in found if deletion}

    async def undelete(self, stream: str) -> bool:
        return bool(await self._run(layout.UNDELETE, stream, ()))

    async def erase(self, stream: str) -> None:
        pictures = (layout.pictures_key(stream, part) for part in ("labels", "pieces"))
        further = (layout.erased_key(stream), *pictures, layout.values_key(stream))
        if await self._run(layout.ERASE, stream, further):
            await self.index.erase(stream)

    async def tidy(self) -> None:
        for address in self._topology.masters:
            if erased := await self._scan(layout.erased_key("*"), [address]):
                await rewrite_file(self._master(address), self._folder)
                for stream in erased:
                    await self._write(stream, ("UNLINK", layout.erased_key(stream)))

    def follow(self, stream: str, follower: Follower) -> None:
        self._following.add(stream, follower)
        self._notices.subscribe(stream)

    def unfollow(self, stream: str) -> None:
        self._following.discard(stream)
        self._notices.unsubscribe(stream)

    def send_note(self, stream: str, note: bytes) -> None:
        task = asyncio.create_task(self._publish(stream, b"note " + note))
        self._sending_notes.add(task)
        task.add_done_callback(self._sending_notes.discard)

    async def ping(self) -> None:
        await asyncio.gather(*(self._master(address).ping() for address in self._topology.masters))

    async def warnings(self) -> list[str]:
        found = [self._master(address).durability for address in self._topology.masters]
        return [warning for durability in found if durability for warning in durability.warnings]

    async def close(self) -> None:
        await self._following.close()
        await self._notices.close()
        await asyncio.gather(*self._sending_notes)
        await asyncio.gather(*(master.close() for master in self._masters.values()))
        await self._topology.close()

    async def _checked_for_use(self) -> Self:
        """The first request to each master has it inspected. One that is down has it when it is back."""
        try:
            first, *others = self._topology.masters
            key = layout.log_key(self._master(first).tag())  # Some services refuse a script with no key.
            self._checked(first, await self._master(first).request(("EVAL", "return 1", 1, key)))
            greetings = (self._master(address).request(("PING",)) for address in others)
            for outcome in await asyncio.gather(*greetings, return_exceptions=True):
                if isinstance(outcome, CanLoseCommits):
                    raise outcome
        except BaseException:
            await self.close()
            raise
        return self

    async def _put(
        self, stream: str, previous: tuple[str, str], secrets: bytes, entries: Iterable[Entry]
    ) -> bool:
        """All pages but the last go into a draft, which the last one's script puts in the stream's place."""
        draft, drafted = layout.scratch_key(stream, uuid.uuid4().hex), 0
        try:
            for page, is_last in pages(entries):
                if not is_last:
                    drafted += len(page)
                    await self._write(
                        stream, ("EVAL", layout.DRAFT, 1, draft, DRAFT_SECONDS, *_arguments(page))
                    )
            arguments = (secrets, drafted, *previous, *_arguments(page))
            return bool(await self._run(layout.CREATE, stream, (draft,), *arguments))
        except Exception:
            if drafted:  # It may be what has filled Redis, and nobody can play until it is gone.
                with suppress(Unavailable):
                    await self._write(stream, ("UNLINK", draft))
            raise

    async def _run(
        self, script: bytes, stream: str, further: Sequence[str], *arguments: str | bytes | int
    ) -> Any:
        """A script that changes a stream as a whole."""
        keys = (*layout.stream_keys(stream), *further)
        async with self.index.changing(stream):
            return await self._write(stream, ("EVAL", script, len(keys), *keys, *arguments))

    async def _scan(self, pattern: str, masters: list[Address]) -> list[str]:
        """The streams that have such a key, sorted."""
        keys: set[bytes] = set()
        for address in masters:
            cursor = None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                cursor, page = self._checked(address, await self._master(address).request(scan))
                keys.update(page)
        return sorted(map(layout.fight_of, keys))

    def _master(self, address: Address) -> Master:
        if (master := self._masters.get(address)) is None:
            arguments = self._notices.script_arguments
            master = Master(address, self._topology, self._safety, self._folder, arguments, self._write)
            self._masters[address] = master
        return master

    async def _write(self, stream: str, command: Command) -> Any:
        return await self._call(stream, command, writes=True)

    async def _call(self, stream: str, command: Command, *, writes: bool = False) -> Any:
        """Run a command on a stream's master. It is resent only if a Cluster says that it was not run."""
        address, asking = self._topology.master_of(stream), False
        for _ in range(MOST_REDIRECTIONS):
            reply = await self._master(address).request(command, stream, asking=asking, writes=writes)
            if not isinstance(reply, REDIRECTIONS):
                break
            self._topology.refresh()
            if isinstance(reply, TryAgainError):
                await asyncio.sleep(PAUSE_SECONDS)
            else:
                address = Address(reply.host or address.host, reply.port)
                asking = not isinstance(reply, MovedError)
        return self._checked(address, reply)

    def _checked(self, address: Address, reply: Any) -> Any:
        if isinstance(reply, ResponseError):
            self._topology.refresh()
            raise unavailable(address, reply)
        return reply

    async def _publish(self, stream: str, notice: bytes) -> None:
        with suppress(Unavailable):
            address = self._topology.master_of(stream)
            reply = await self._master(address).request(self._notices.publication(stream, notice))
            self._notices.warn_if_forbidden(address, reply)

    async def _heads(self, streams: list[str]) -> dict[str, Head | None]:
        """The heads that can be had: one stream or master in trouble does not hide the others."""
        heads: dict[str, Head | None] = {}

        async def fetch(group: list[str]) -> None:
            with suppress(Unavailable):
                command: Command = ("EVAL", layout.HEADS, len(group), *map(layout.log_key, group))
                for stream, reply in zip(group, await self._call(group[0], command), strict=True):
                    if not isinstance(reply, ResponseError):
                        heads[stream] = _head(reply)

        await asyncio.gather(*map(fetch, self._by_slot(streams)))
        return heads

    def _by_slot(self, streams: list[str]) -> Iterator[list[str]]:
        slots: dict[int, list[str]] = defaultdict(list)
        for stream in streams:
            slots[self._topology.slot_of(stream)].append(stream)
        for group in slots.values():
            for start in range(0, len(group), LARGEST_BATCH):
                yield group[start : start + LARGEST_BATCH]


def _deletion(note: bytes) -> Deletion:
    time, _, name = note.decode(errors="replace").partition(" ")
    return Deletion(int(time), name)


def _arguments(entries: Sequence[Entry]) -> list[str | bytes | int]:
    return [argument for entry in entries for argument in (entry.seq, entry.hash, entry.packed)]


def _seq(id: bytes) -> int:
    return int(id.partition(b"-")[0])


def _head(reply: list[bytes]) -> Head | None:
    return Head(_seq(reply[0]), reply[1].decode(errors="replace")) if reply else None


def _entry(id: bytes, fields: list[bytes]) -> Entry:
    # A misshapen entry is passed on, empty, for its reader to report as damage. It is never skipped.
    values = dict(zip(fields[::2], fields[1::2], strict=True))
    return Entry(_seq(id), values.get(b"hash", b"").decode(errors="replace"), values.get(b"commit", b""))
