"""Small pieces of English for the log and for refusals."""

from collections.abc import Iterable


def listed(words: Iterable[str]) -> str:
    """Ana, Bo and Cy."""
    *others, last = list(words) or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """1 hex, 2 hexes."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def either(words: Iterable[str]) -> str:
    """S, M or L."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def titled(name: str) -> str:
    """A name from the protocol as words: `field_plate` becomes Field plate."""
    return name[:1].upper() + name[1:].replace("_", " ")
