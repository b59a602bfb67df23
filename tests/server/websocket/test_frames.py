"""However TCP cuts up a client's bytes, the same messages come out."""

import random
import struct
from itertools import pairwise
from unittest.mock import Mock

import pytest
from websockets.frames import BINARY, CONT, PING, TEXT, Frame

from overbear_server.websocket.connection import Connection

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
NO_MASK = bytes(4)


def framed(payload, opcode=BINARY, *, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def received(*reads):
    """The messages of an open WebSocket that gets these reads, and whether it is still open."""
    messages = []
    owner = Mock(requested=lambda connection, request: connection.upgrade(request, receiver))
    receiver = Mock(receive=messages.append)
    connection = Connection(owner)
    connection.connection_made(
        Mock(**{"get_extra_info.return_value": None, "is_closing.return_value": False})
    )
    for data in (HANDSHAKE, *reads):
        connection.data_received(data)
    return messages, connection.is_open


@pytest.mark.parametrize("seed", range(20))
async def test_any_cutting_of_any_frames_gives_the_messages_that_were_sent(seed):
    chance = random.Random(seed)
    sent, reads = [], []
    for _ in range(30):
        sent.append(payload := chance.randbytes(chance.choice([0, 1, 125, 126, 127, 300, 65_535, 65_536])))
        frames = [framed(payload, chance.choice([TEXT, BINARY]))]
        if chance.random() < 0.2:
            frames = [framed(payload[:9], fin=False), framed(b"", PING), framed(payload[9:], CONT)]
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
