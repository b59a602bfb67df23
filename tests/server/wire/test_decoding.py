import json

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from overbear_server import limits
from overbear_server.wire.encodings import JSON, MSGPACK, Unreadable
from overbear_server.wire.requests import Identified
from tests.support.raw_client import RawClient, new_id, start_skirmish

LEAVES = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=8)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
)
TYPES = ["command", "odds", "view", "history", "moves", "create", "join", "upload", "invitation"]
FIELDS = [
    "command",
    "rolls",
    "seen",
    "at",
    "as",
    "after",
    "limit",
    "actor",
    "rules",
    "options",
    "name",
    "data",
]
SOUND_COMMANDS = [
    {"do": "add", "combatants": [{"name": "Imp", "side": "foes", "hp": 3, "weight": 40}]},
    {"do": "edit", "actor": "orc", "set": {"hp": 9}},
    {"do": "say", "text": "Hello", "to": "gm"},
    {"do": "roll", "dice": "2d6"},
    {"do": "overbear", "actor": "ada", "target": "orc"},
    {"do": "move", "actor": "ada", "to": "0507"},
    {"do": "effect", "actor": "ada", "name": "Bless"},
    {"do": "damage", "actor": "orc", "amount": 1},
    {"do": "assign", "actor": "orc", "seat": "gm"},
    {"do": "configure", "name": "The ford"},
    {"do": "start", "order": ["foes"]},
]
LIKELY = st.sampled_from(["ada", "orc", "gm", "hex", "2d6", "0507", 0, 1, 20]) | VALUES


@st.composite
def commands(draw):
    """Sound but for one field, since a command made at random never gets past its parser to the rules."""
    sound = draw(st.sampled_from(SOUND_COMMANDS))
    return sound | {draw(st.sampled_from([*list(sound)[1:], "unknown"])): draw(LIKELY)}


def nested(depth):
    return [nested(depth - 1)] if depth else 0


def saying(value):
    return {"type": "command", "id": "mine", "command": {"do": "say", "text": value}}


@pytest.mark.parametrize(
    ("encoding", "payload", "code"),
    [
        (JSON, json.dumps(saying("\ud800")).encode(), "invalid"),
        (JSON, json.dumps(saying(float("nan"))).encode(), "invalid"),
        (JSON, json.dumps(saying(2**53)).encode(), "invalid"),
        (JSON, json.dumps(saying(nested(limits.NESTING))).encode(), "limit"),
        (JSON, json.dumps(saying([0] * limits.VALUES)).encode(), "limit"),
        (JSON, b'{"type": "dance", "id": "mine"}', "invalid"),
        (JSON, b'{"type": "view", "id": "mine", "at": true}', "invalid"),
        (MSGPACK, msgpack.packb(saying(float("inf"))), "invalid"),
        (MSGPACK, msgpack.packb(saying(-(2**60))), "invalid"),
        (MSGPACK, msgpack.packb(saying(b"bytes")), "invalid"),
        (MSGPACK, msgpack.packb(saying(msgpack.ExtType(5, b"x"))), "invalid"),
        (MSGPACK, msgpack.packb(saying(msgpack.Timestamp(1))), "invalid"),
        (MSGPACK, msgpack.packb(saying({1: 2})), "invalid"),
        (MSGPACK, msgpack.packb(saying("\ud800"), unicode_errors="surrogatepass"), "invalid"),
        (MSGPACK, msgpack.packb(saying(nested(400))), "limit"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_what_could_not_be_stored_or_shown_is_refused_under_its_id(encoding, payload, code):
    with pytest.raises(Unreadable) as caught:
        encoding.read(payload)
    assert (caught.value.code, caught.value.id) == (code, "mine")


@pytest.mark.parametrize("encoding", [JSON, MSGPACK], ids=["json", "msgpack"])
@pytest.mark.parametrize(
    "payload", [b"", b"[" * 100_000, b"\x91" * 100_000, b"\xdd\xff\xff\xff\xff"], ids=len
)
def test_a_bottomless_or_empty_payload_is_refused_without_an_id(encoding, payload):
    with pytest.raises(Unreadable) as caught:
        encoding.read(payload)
    assert caught.value.id is None


@given(st.sampled_from([JSON, MSGPACK]), commands(), st.integers(0, 5), st.binary(max_size=6))
def test_any_mangled_message_is_a_request_or_a_refusal_that_can_be_sent(encoding, command, cut, junk):
    whole = encoding.dump({"type": "command", "id": "mine", "command": command})
    for at in range(len(whole)):
        assert_read_or_refused(encoding, whole[:at] + junk + whole[at + cut :])


@given(st.sampled_from([JSON, MSGPACK]), st.sampled_from([None, "type", "id", "command", "rolls"]), VALUES)
def test_any_value_in_any_place_is_a_request_or_a_refusal_that_can_be_sent(encoding, field, value):
    """Mangled bytes seldom decode to a value of another type."""
    assert_read_or_refused(encoding, encoding.dump(saying("Hello") | {field: value} if field else value))


def assert_read_or_refused(encoding, payload):
    try:
        assert isinstance(encoding.read(payload), Identified)
    except Unreadable as unreadable:
        assert encoding.frame({"id": unreadable.id, "message": unreadable.message})


def outcome(encoding, message):
    try:
        return encoding.read(encoding.dump(message))
    except Unreadable as unreadable:
        return unreadable.code, unreadable.message, unreadable.id


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"seen": 7},
        {"seen": None},
        {"seen": -1},
        {"seen": 2**53},
        {"seen": 7.0},
        {"rolls": [20, 3]},
        {"id": ""},
        {"id": "x" * (limits.ID_LENGTH + 1)},
        {"type": "odds"},
        {"type": None},
        {"unknown": nested(limits.NESTING)},
        {"command": dict.fromkeys(map(str, range(limits.VALUES)), "")},
    ],
    ids=lambda change: str(change)[:30],
)
def test_a_command_of_text_alone_is_read_alike_in_both_encodings(change):
    message = saying("Hello") | change
    assert outcome(JSON, message) == outcome(MSGPACK, message)


@pytest.mark.parametrize("length", [2, 125, 126, 65_535, 65_536])
def test_our_frames_are_the_librarys(length):
    text = "x" * (length - 2)
    assert JSON.frame(text) == Frame(Opcode.TEXT, f'"{text}"'.encode()).serialize(mask=False)


def test_random_requests_are_all_answered_and_whatever_is_stored_loads_again(serve, create_fight):
    fight = create_fight(serve("--rate-limit", "0"))
    gm = fight.join("gm", encoding="msgpack")
    start_skirmish(gm)

    @given(st.sampled_from(TYPES), st.dictionaries(st.sampled_from(FIELDS), LIKELY, max_size=3), commands())
    def send(type, fields, command):
        gm.ask(type, **{"key": fight.server.host_key, "command": command, **fields})
        gm.ask("command", command=command)

    @settings(max_examples=40)
    @given(LIKELY)
    def send_in_every_field(value):
        for sound in SOUND_COMMANDS:
            for field in sound:
                gm.ask("command", command=sound | {field: value})

    send()
    send_in_every_field()
    fight.server.restart()
    assert fight.join("gm").view == gm.view
    assert "Traceback" not in fight.server.log


def test_a_connection_outlives_an_unreadable_message(server):
    with RawClient(server) as client:
        client.socket.send("{not json")
        assert client.answer_to(None)["code"] == "invalid"
        client.must("ping")


def test_a_message_may_come_in_fragments(server):
    with RawClient(server) as client:
        id = new_id()
        client.socket.send(["", '{"type": "ping", ', f'"id": "{id}"', "}"])
        assert client.answer_to(id)["type"] == "ok"


def test_a_message_past_the_limit_closes_with_the_reason(server):
    with RawClient(server) as client:
        client.send("ping", padding="x" * limits.MESSAGE_BYTES)
        assert client.closing_code() == 1009
