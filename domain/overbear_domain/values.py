"""Immutable values, and the checks that turn outside data into them."""

import re
from functools import cache, lru_cache
from typing import Annotated, Any, Generic, TypeVar, dataclass_transform

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fields import explain
from overbear_domain.refusal import Refused, UnknownName, invalid

T = TypeVar("T")
V = TypeVar("V", bound="Value")

Message = dict[str, Any]
"""Data at the edge, as a client sends or receives it."""

Id = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)]
Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH, pattern=r"\S")]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH, pattern=r"\S")]
Bonus = Annotated[int, Meta(ge=-1_000, le=1_000)]

_LARGEST_EXACT = 2**53 - 1
_SMALLEST_FRACTION = 0.0001
_QUOTED_LENGTH = 60
_UNKNOWN_NAMES = (
    (re.compile(r"Object contains unknown field `(.*)`", re.DOTALL), "field"),
    (re.compile(r"Invalid value '(.*)'"), "type"),
    (re.compile(r"Invalid enum value '(.*)'"), "choice"),
)


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """Values never change, so they are shared freely, hold no cycles, and differ only if not identical."""


class Identity(Generic[T]):
    """A value as a cache's key, at no cost for its size: the same object is the same value."""

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and other.value is self.value


@lru_cache(maxsize=32_768)
def shared(text: str) -> str:
    """One copy of equal texts, which then compare at a glance. `sys.intern` may keep them for ever."""
    return text


def with_shared_text(value: V) -> V:
    fields = msgspec.structs.asdict(value)
    return replace(value, **{name: shared(text) for name, text in fields.items() if type(text) is str})


def plain(data: Any, depth: int = 0) -> Any:
    """Outside data in the one spelling that msgpack, JSON and JavaScript agree on, so its hash travels."""
    kind = type(data)
    if kind is str:
        return data if data.isascii() else _unicode(data)
    if depth > limits.NESTING:
        raise Refused("limit", f"A command may nest {limits.NESTING} levels deep at most.")
    if kind is dict:
        if _is_all_ascii(data):
            return data.copy()
        return {_key(key): plain(value, depth + 1) for key, value in data.items()}
    if kind is list or kind is tuple:
        return [plain(item, depth + 1) for item in data]
    if kind is bool or data is None:
        return data
    if kind is int or kind is float:
        return _number(data)
    raise invalid("Only words, numbers and lists of them can be given here. A date or a time cannot.")


def _is_all_ascii(data: dict[Any, Any]) -> bool:
    """As most commands are."""
    for key, value in data.items():
        if not (type(key) is str and type(value) is str and key.isascii() and value.isascii()):
            return False
    return True


def _key(key: object) -> str:
    if type(key) is not str:
        raise invalid("A field's name must be text.")
    return key if key.isascii() else _unicode(key)


def _unicode(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise invalid("That text is not valid Unicode.") from None
    return text


def _number(number: float) -> float:
    if not abs(number) <= _LARGEST_EXACT:
        raise invalid("One of the numbers is far too large.")
    if number == int(number):
        return int(number)
    if abs(number) < _SMALLEST_FRACTION:
        raise invalid(f"One of the numbers is too small: the least fraction is {_SMALLEST_FRACTION}.")
    return number


def parse(data: object, kind: type[T], subject: str = "") -> T:
    """`data` as a value of `kind`, or an `invalid` refusal that names the field and says what would do."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        problem = explain(error, data, kind)
        message = f"{subject}: {problem}" if subject else problem[0].upper() + problem[1:]
        unknown = unknown_name(error)
        raise (UnknownName(message, unknown) if unknown else invalid(message)) from None


def unknown_name(error: Exception) -> str | None:
    """In words, the unknown field, type or choice that the error is about, if it is about one."""
    if isinstance(error, UnknownName):
        return error.unknown
    if isinstance(error, msgspec.ValidationError):
        # msgspec tells its causes apart only in words.
        for pattern, noun in _UNKNOWN_NAMES:
            if found := pattern.fullmatch(str(error).rpartition(" - at `$")[0] or str(error)):
                return f"the {noun} {quoted(found[1])}"
    return None


def without_nulls(data: Message, kind: type[Struct]) -> Message:
    """Many clients write null for an optional field that they mean to leave out."""
    if None not in data.values():
        return data
    optional = _optional_fields(kind)
    return {name: value for name, value in data.items() if value is not None or name not in optional}


def without_inner_nulls(data: Any) -> Any:
    """The same at every depth, for rows and groups of fields. A required one is then found missing."""
    if type(data) is dict:
        return {name: without_inner_nulls(value) for name, value in data.items() if value is not None}
    return [without_inner_nulls(item) for item in data] if type(data) is list else data


@cache
def _optional_fields(kind: type[Struct]) -> frozenset[str]:
    return frozenset(field.encode_name for field in msgspec.structs.fields(kind) if not field.required)


def quoted(value: object) -> str:
    """A client's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}..."
