"""JSON and msgpack: messages into WebSocket frames, and payloads into requests."""

import json
import struct
from collections.abc import Callable
from typing import Any, get_args

import msgpack
import msgspec

from overbear_domain.refusal import Code, Refused
from overbear_domain.values import parse
from overbear_server import limits
from overbear_server.wire.requests import Command, PlainCommand, Request

_SHORT_HEADER = struct.Struct("!BB")
_MEDIUM_HEADER = struct.Struct("!BBH")
_LONG_HEADER = struct.Struct("!BBQ")
_FINAL_TEXT, _FINAL_BINARY = 0x81, 0x82
_REQUEST_TYPES: dict[str, type[Request]] = {kind.__struct_config__.tag: kind for kind in get_args(Request)}
_decode_plain_command = msgspec.json.Decoder(PlainCommand).decode
_UNDECODABLE = (ValueError, TypeError, RecursionError, msgpack.UnpackException)


class Unreadable(Exception):
    """A payload that is no request. `id` is the request's, where that much can be made out."""

    def __init__(self, code: Code, message: str, id: str | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.id = code, message, id


class Encoding(msgspec.Struct, frozen=True, eq=False):
    name: str
    first_byte: int
    dump: Callable[[Any], bytes]
    load: Callable[[bytes], Any]
    load_leniently: Callable[[bytes], Any]

    @property
    def subprotocol(self) -> str:
        return f"overbear.v1.{self.name}"

    def frame(self, message: object) -> bytes:
        """A whole frame (RFC 6455, 5.2). A server's is not masked, so one serves many connections."""
        payload = self.dump(message)
        length = len(payload)
        if length < 126:
            return _SHORT_HEADER.pack(self.first_byte, length) + payload
        if length < 1 << 16:
            return _MEDIUM_HEADER.pack(self.first_byte, 126, length) + payload
        return _LONG_HEADER.pack(self.first_byte, 127, length) + payload

    def read(self, payload: bytes) -> Request:
        if self is JSON and (command := _plain_command(payload)) is not None:
            return command
        try:
            message = self.load(payload)
        except _UNDECODABLE as error:
            problem = f"The message is not valid {self.name}: {str(error)[:200] or 'it is malformed'}."
            raise Unreadable("invalid", problem, self.id_in(payload)) from None
        try:
            if type(message) is not dict:
                raise Unreadable("invalid", "A request needs a type and an id.")
            _check_plain(message, limits.NESTING, limits.VALUES)
            return parse(message, _type_of(message))
        except Refused as refused:
            raise Unreadable("invalid", refused.message, _id_of(message)) from None
        except Unreadable as unreadable:
            unreadable.id = _id_of(message)
            raise

    def id_in(self, payload: bytes) -> str | None:
        """The id of a request that will be refused, so that the refusal can name it."""
        try:
            return _id_of(self.load_leniently(payload))
        except _UNDECODABLE:
            return None


def _plain_command(payload: bytes) -> Command | None:
    """A short cut for what a browser mostly sends. All else, and every refusal, goes the long way."""
    try:
        plain = _decode_plain_command(payload)
    except ValueError:
        return None
    return Command(plain.id, plain.command, None, plain.seen, plain.turn)


def _type_of(message: dict[str, Any]) -> type[Request]:
    name = message.get("type")
    if not isinstance(name, str) or name not in _REQUEST_TYPES:
        raise Unreadable("invalid", f"A request's type is one of: {', '.join(_REQUEST_TYPES)}.")
    return _REQUEST_TYPES[name]


def _id_of(message: object) -> str | None:
    id = message.get("id") if isinstance(message, dict) else None
    if isinstance(id, str) and len(id) <= limits.ID_LENGTH and id.isprintable():
        return id
    return None


def _check_plain(container: dict[Any, Any] | list[Any], depth: int, allowance: int) -> int:
    """Admits only what both encodings and a browser hold alike. Returns what is left of the allowance."""
    allowance -= len(container)
    if depth == 0:
        raise Unreadable("limit", f"A message may nest {limits.NESTING} levels deep at most.")
    if allowance < 0:
        raise Unreadable("limit", f"A message may hold {limits.VALUES:,} values at most.")
    if isinstance(container, dict):
        for key in container:
            if type(key) is not str:
                raise Unreadable("invalid", "The name of a field must be text.")
    for value in container.values() if isinstance(container, dict) else container:
        kind = type(value)
        if kind is str or kind is bool or value is None:
            continue
        if kind is dict or kind is list:
            allowance = _check_plain(value, depth - 1, allowance)
        elif kind is not int and kind is not float:
            raise Unreadable("invalid", "A message may hold only text, numbers, flags, lists and objects.")
        elif not abs(value) <= limits.SAFE_INTEGER:  # Written so that NaN fails too.
            raise Unreadable("invalid", "A number in the message is too large, or is not a number.")
    return allowance


_packer = msgpack.Packer()

JSON = Encoding(
    name="json",
    first_byte=_FINAL_TEXT,
    dump=msgspec.json.Encoder().encode,
    load=msgspec.json.Decoder().decode,
    load_leniently=json.loads,
)
MSGPACK = Encoding(
    name="msgpack",
    first_byte=_FINAL_BINARY,
    dump=lambda message: _packer.pack(msgspec.to_builtins(message, str_keys=True)),
    load=msgpack.unpackb,
    load_leniently=lambda payload: msgpack.unpackb(payload, unicode_errors="replace", strict_map_key=False),
)
ENCODINGS = {encoding.subprotocol: encoding for encoding in (MSGPACK, JSON)}
