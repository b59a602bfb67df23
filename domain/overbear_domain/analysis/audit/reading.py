"""From the bytes of a .jsonl or .html export to its lines, as plain data."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, Any, cast

import msgspec

from overbear_domain import limits
from overbear_domain.analysis.audit.log import PAGE_CLOSING, PAGE_OPENING
from overbear_domain.analysis.audit.pictures import is_picture
from overbear_domain.analysis.audit.verdict import Unreadable
from overbear_domain.values import Message, Value, quoted

LINE_LENGTH = 32 * 2**20
LINES = limits.COMMITS + 20_000
"""A full fight may still be finished, published and moved between servers, and has its pictures."""

_NO_LOG = "It is not an Overbear log. Export the fight as .jsonl or .html."


class Garbled(Value):
    """A line that is not one JSON object, in a file that is otherwise a log."""

    problem: str


def read_lines(
    file: IO[bytes], on_picture: Callable[[str], None] = lambda line: None
) -> Iterator[Message | Garbled]:
    """The header and the commits, one at a time. Raises `Unreadable`."""
    lines = text_lines(file)
    if (first := next(lines, None)) is None:
        raise Unreadable("It is empty.")
    lines = _within_page(lines) if first.startswith("<") else chain([first], lines)
    opening = [_parse(line) for _, line in zip(range(2), lines, strict=False)]
    if not any(map(_belongs_in_a_log, opening)):
        raise Unreadable(_NO_LOG)
    yield from opening
    for count, line in enumerate(lines):
        if count > LINES:
            raise Unreadable(f"It has more than {LINES:,} lines, which no fight has.")
        if is_picture(line):
            on_picture(line)
        else:
            yield _parse(line)


def text_lines(file: IO[bytes]) -> Iterator[str]:
    """Those that are not blank, whatever their ends."""
    buffer = io.BufferedReader(cast(io.RawIOBase, file))
    # Windows PowerShell writes UTF-16 when output is redirected.
    wide = buffer.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(buffer, "utf-16" if wide else "utf-8-sig", errors="surrogateescape")
    try:
        while line := text.readline(LINE_LENGTH + 1):
            if len(line) > LINE_LENGTH:
                raise Unreadable(f"It has a line of over {LINE_LENGTH:,} characters, which no log has.")
            if line := line.strip(" \t\n"):
                yield line
    except UnicodeDecodeError:
        raise Unreadable("It begins as UTF-16 text, and does not go on as that.") from None
    finally:
        if not file.closed:
            text.detach().detach()  # The file is the caller's to close.


def _within_page(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if line.endswith(PAGE_OPENING):
            break
    for line in lines:
        if line.startswith(PAGE_CLOSING):
            return
        yield line


def _belongs_in_a_log(line: Message | Garbled) -> bool:
    return isinstance(line, dict) and (line.get("log") == "overbear" or {"prev", "open"} <= line.keys())


def _parse(line: str) -> Message | Garbled:
    try:
        encoded = line.encode()
        data = msgspec.json.decode(encoded)
        # Readers differ on which of two equal keys counts. A line as we would write it has none.
        if msgspec.json.encode(data) != encoded:
            json.loads(line, object_pairs_hook=_refuse_repeated_keys)
    except UnicodeError:
        return Garbled("is not UTF-8 text, so the file may have been saved in another encoding")
    except KeyError as repeated:
        return Garbled(f"has the key {quoted(repeated.args[0])} twice")
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return Garbled("is not one whole line of JSON")
    return data if isinstance(data, dict) else Garbled("is not a JSON object")


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise KeyError(key)
        seen.add(key)
