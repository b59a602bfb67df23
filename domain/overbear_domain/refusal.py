"""Why a command was not carried out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

Code = Literal[
    "invalid",
    "illegal",
    "forbidden",
    "needs_roll",
    "stale",
    "conflict",
    "not_found",
    "limit",
    "unavailable",
    "needs_upgrade",
]


class Refusal(Struct, omit_defaults=True):
    """A command that changed nothing, spent nothing and rolled nothing (C7)."""

    code: Code
    message: str
    sides: int | None = None
    """With `needs_roll`, the die to ask for next."""
    count: int | None = None
    """With `needs_roll`, how many such dice are thrown together."""


class Refused(Exception):
    """The rules or the server said no. It carries a `Refusal` out of a rule, however deep, to the caller."""

    def __init__(self, code: Code, message: str, sides: int | None = None, count: int | None = None) -> None:
        super().__init__(code, message, sides, count)
        self.refusal = Refusal(code, message, sides, count)

    @property
    def code(self) -> str:
        """One of those in docs/protocol.md, to which a later server may add."""
        return self.refusal.code

    @property
    def message(self) -> str:
        return self.refusal.message

    @property
    def sides(self) -> int | None:
        """With `needs_roll`, the die to ask for next."""
        return self.refusal.sides

    @property
    def count(self) -> int | None:
        """With `needs_roll`, how many such dice are thrown together."""
        return self.refusal.count

    def __str__(self) -> str:
        return self.message


class UnknownName(Refused):
    """An `invalid` refusal of a field or choice that does not exist here, and may in a later release."""

    def __init__(self, message: str, unknown: str) -> None:
        super().__init__("invalid", message)
        self.args = (message, unknown)
        self.unknown = unknown
        """In words, such as "the field 'luck'"."""


def illegal(message: str) -> Refused:
    return Refused("illegal", message)


def invalid(message: str) -> Refused:
    return Refused("invalid", message)


@contextmanager
def naming(field: str) -> Iterator[None]:
    """Any bad input that is refused within is put down to that field, by its label on the form."""
    try:
        yield
    except Refused as refused:
        if refused.code not in ("invalid", "limit"):
            raise
        raise Refused(refused.refusal.code, f"{field}: {refused}") from None
