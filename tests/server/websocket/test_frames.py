"""However TCP cuts up a client's bytes, the same messages come out."""

import asyncio
import random
import struct
from itertools import pairwise
from unittest.mock import Mock

import pytest
from websockets.frames import BINARY, CONT, PING, TEXT, Frame

from overbear_server import limits
from overbear_server.websocket.connection import Connection
from overbear_server.websocket.outbox import Outbox
from overbear_server.wire.closing import Closing

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
NO_MASK = bytes(4)


def framed(payload, opcode=BINARY, *, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def opened(*reads):
    """An open WebSocket that gets these reads, its messages, and what it wrote last."""
    messages, written = [], []
    connection = Connection(Mock(), "local", lambda _: Mock(receive=messages.append))
    connection.connection_made(Mock(write=written.append, is_closing=lambda: False))
    for data in (HANDSHAKE, *reads):
        connection.data_received(data)
    return connection, messages, written[-1]


def received(*reads):
    """The messages, and whether it is still open."""
    connection, messages, _ = opened(*reads)
    return messages, connection.is_open


@pytest.mark.parametrize("seed", range(20))
async def test_any_cutting_of_any_frames_gives_the_messages_that_were_sent(seed):
    chance = random.Random(seed)
    sent, reads = [], []
    for _ in range(30):
        size, opcode = (
            chance.choice([0, 1, 125, 126, 127, 300, 65_535, 65_536]),
            chance.choice([TEXT, BINARY]),
        )
        text = chance.choice(["ab", "é"]) * (size // 2) + "." * (size % 2)
        sent.append(payload := text.encode() if opcode is TEXT else chance.randbytes(size))
        frames = [framed(payload, opcode)]
        if chance.random() < 0.2:
            frames = [framed(payload[:9], opcode, fin=False), framed(b"", PING), framed(payload[9:], CONT)]
        for frame in frames:
            cuts = sorted(chance.randrange(len(frame)) for _ in range(chance.choice([0, 0, 1, 3])))
            pieces = [frame[start:end] for start, end in pairwise([0, *cuts, len(frame)]) if end > start]
            if reads and chance.random() < 0.3:
                pieces[0] = reads.pop() + pieces[0]
            reads += pieces
    assert received(*reads) == (sent, True)


@pytest.mark.parametrize("is_padded", [False, True])
async def test_the_rest_of_a_frame_is_never_taken_for_a_frame_of_its_own(is_padded):
    inner = framed(b"smuggled")
    before = struct.pack("!BBH", 0x82, 0xFE, 1) + NO_MASK + b"x" if is_padded else framed(b"x")
    assert received(before, bytes([0x82, 0x80 + len(inner)]) + NO_MASK, inner) == ([b"x", inner], True)


@pytest.mark.parametrize(
    "reads",
    [
        pytest.param([b"\x82\x06abcdef"], id="unmasked"),
        pytest.param([b"\xc2\x81" + NO_MASK + b"x"], id="compressed"),
        pytest.param([framed(b"half", fin=False), framed(b"whole")], id="in the middle of another"),
    ],
)
async def test_a_frame_that_breaks_the_protocol_ends_the_connection_unread(reads):
    assert received(*reads) == ([], False)


@pytest.mark.parametrize(
    "reads",
    [
        pytest.param([framed(b'"\xff"', TEXT)], id="short"),
        pytest.param([framed(b"a" * 200 + b"\xed\xa0\x80", TEXT)], id="a surrogate"),
        pytest.param([framed(b"\xff", TEXT) + framed(b"next", TEXT)], id="with another behind it"),
        pytest.param([framed(b"a", TEXT, fin=False), framed(b"\xc3", CONT)], id="in fragments"),
    ],
)
async def test_text_that_is_not_utf8_closes_with_1007(reads):
    connection, messages, last_frame = opened(*reads)
    assert (connection.is_open, messages) == (False, [])
    assert (last_frame[0], last_frame[2:4]) == (0x88, struct.pack("!H", 1007))


async def test_only_so_many_pings_are_taken_between_two_of_ours():
    pings = framed(b"", PING) * limits.SPARE_FRAMES
    connection, *_ = opened(pings)
    connection.keep_alive()
    connection.data_received(pings)
    assert connection.is_open
    connection.data_received(framed(b"", PING))
    assert not connection.is_open


async def test_a_held_write_goes_out_by_itself_and_before_later_ones_and_a_close():
    written = []
    connection = Connection(Mock(outbox=Outbox()), "local", Mock())
    connection.connection_made(Mock(write=written.append, is_closing=lambda: False))
    connection.data_received(HANDSHAKE)
    written.clear()

    connection.write(b"first")
    await asyncio.sleep(0)
    assert written == [b"first"]

    large = bytes(limits.MIB)
    for frames in (b"second", large, b"last"):
        connection.write(frames)
    connection.close(Closing.RESTARTING, "Goodbye.")
    await asyncio.sleep(0)
    assert written[1:-1] == [b"second", large, b"last"]
    assert written[-1].endswith(b"Goodbye.")
