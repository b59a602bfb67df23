"""The queue, the store and the audience serve an aggregate that is no fight: here, a guest book."""

import asyncio
import json
from contextlib import AsyncExitStack
from hashlib import sha256
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from overbear_domain.log.envelope import CommandEnvelope, Repeat
from overbear_domain.refusal import Refused, illegal
from overbear_server.access.tokens import Grant
from overbear_server.live.audience import Audience
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.pipeline import Pipeline
from overbear_server.live.stored_timeline import StoredTimeline
from overbear_server.live.subscriber import Subscriber
from overbear_server.live.witnesses import Witnesses
from overbear_server.store import Entry, Head, Location, open_store
from overbear_server.telemetry.metrics import Counters
from overbear_server.wire.encodings import JSON
from tests.server.store.entries import DELETION


def sign(proposal):
    book, name = proposal.book, proposal.envelope.command["name"]
    if name in book.names.values():
        raise illegal(f"{name} has signed already.")
    proposal.step = book.entry(json.dumps([proposal.envelope.id, name.title()]).encode())


class GuestBook:
    """Each commit is a command's id and a name. A step is just its entry."""

    noun = "guest book"
    proposal_stages, projection_stages = (sign,), ()
    seating, borrows_seating = SimpleNamespace(seats={}, generations={}), False

    def __init__(self):
        self.reset()

    def reset(self):
        self.head, self.names = None, {}

    def entry(self, packed):
        seq, previous = (self.head.seq, self.head.hash) if self.head else (0, "")
        return Entry(seq + 1, sha256(previous.encode() + packed).hexdigest(), packed)

    def witnessed_in(self, step):
        return None

    def new_proposal(self, envelope, stamp):
        if envelope.id in self.names:
            return Repeat(list(self.names).index(envelope.id) + 1)
        return SimpleNamespace(book=self, envelope=envelope)

    def new_projection(self, step):
        update = json.loads(step.packed)[1]
        return SimpleNamespace(updates=SimpleNamespace(public=update, of=lambda seat: update, on_demand=()))

    def entry_of(self, step):
        return step

    def accept(self, step):
        id, name = json.loads(step.packed)
        self.head, self.names[id] = Head(step.seq, step.hash), name

    def read(self, packed):
        self.accept(step := self.entry(packed))
        return step

    def is_slow_to_read(self, step):
        return False

    def opens_history(self, step):
        return False

    def command_after_loss(self):
        return signature("Repair")


def signature(name, id=None):
    return CommandEnvelope("gm", id or name, {"name": name})


async def create_book(store):
    assert await store.create("book", b"secrets", [GuestBook().entry(b'["first", "Host"]')])


@pytest.fixture
async def store(tmp_path):
    store = await open_store(Location("sqlite", str(tmp_path / "books.sqlite3")))
    await create_book(store)
    yield store
    await store.close()


@pytest.fixture
async def new_server(store):
    """Gives a server's queue, and the list of what its one spectator is sent. No server hears of another."""

    async def start():
        audience = Audience(book := GuestBook())
        timeline = StoredTimeline("book", b"secrets", book, store, Counters())
        queue = CommandQueue(timeline, audience, Witnesses("server", Mock()), Pipeline(), Mock())
        stack.callback(asyncio.create_task(queue.run()).cancel)
        await queue.sync()
        sent = []
        connection = Mock(encoding=JSON, write=lambda frame: sent.append(json.loads(frame[2:])))
        connection.close = lambda code, reason: sent.append(reason)
        audience.admit(Subscriber(connection, Grant("spectator", "0")))
        return queue, sent

    async with AsyncExitStack() as stack:
        yield start


async def names_in(store):
    return [json.loads(entry.packed)[1] for entry in await store.read("book", 0, 100)]


async def test_the_loser_of_a_race_catches_up_and_decides_again(new_server, store):
    (one, _), (other, sent) = await new_server(), await new_server()
    assert await one.execute(signature("Ana")) == 2
    assert await other.execute(signature("Bo")) == 3
    assert sent == ["Ana", "Bo"]
    await one.execute(signature("Cy"))
    with pytest.raises(Refused, match="Cy has signed already"):
        await other.execute(signature("Cy", id="another"))
    assert await names_in(store) == ["Host", "Ana", "Bo", "Cy"]


async def test_a_command_that_is_sent_to_two_servers_at_once_happens_once(new_server, store):
    (one, _), (other, _) = await new_server(), await new_server()
    assert await asyncio.gather(one.execute(signature("Ana")), other.execute(signature("Ana"))) == [2, 2]
    assert await names_in(store) == ["Host", "Ana"]


async def test_a_fault_in_a_rule_or_in_a_reply_costs_only_that_command(new_server):
    queue, sent = await new_server()
    with pytest.raises(Refused, match="The server failed"):
        await queue.execute(signature(7, id="not a name"))
    queue.submit(signature("Ana"), None, Mock(side_effect=RuntimeError))
    assert await queue.execute(signature("Bo")) == 3
    assert sent == ["Ana", "Bo"]


async def test_lost_commits_are_repaired_once_and_before_the_next_command(new_server, store):
    queue, sent = await new_server()
    await queue.execute(signature("Ana"))
    await store.delete("book", DELETION)
    await store.erase("book")
    await create_book(store)
    await queue.execute(signature("Bo"))
    await queue.report_loss()
    assert await names_in(store) == ["Host", "Repair", "Bo"]
    assert sent == ["Ana", "The store has lost the latest moves of this guest book."]


async def test_a_deleted_stream_refuses_everything_in_its_own_words(new_server, store):
    queue, sent = await new_server()
    await store.delete("book", DELETION)
    for request in (queue.execute(signature("Ana")), queue.sync()):
        with pytest.raises(Refused, match="There is no such guest book here"):
            await request
    assert sent == ["There is no such guest book here. It may have been deleted."]
