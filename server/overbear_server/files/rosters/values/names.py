"""Names, the copies that they ask for, and the apostrophe that keeps one as plain text."""

import re

from overbear_server.files.spreadsheets import FORMULA_SIGNS

_COPIES = [
    re.compile(r"(?P<name>.+?)(?: [x*]| ?×) ?(?P<count>\d{1,9})", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) ?[(\[][x×] ?(?P<count>\d{1,9})[)\]]", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) [(\[]?(?P<count>\d{1,9}) ?[x×][)\]]?", re.IGNORECASE),
    re.compile(r"(?P<count>\d{1,9}) ?(?:x |× ?)(?P<name>.+)", re.IGNORECASE),
]


def split_copies(text: str) -> tuple[str, int | None]:
    """`Thug x4` is four of `Thug`."""
    if (literal := unguarded(text)) != text:
        return literal, None
    for pattern in _COPIES:
        if copies := pattern.fullmatch(text):
            return copies["name"], int(copies["count"])
    return text, None


def guarded(text: str) -> str:
    """Text that a spreadsheet will not run as a formula, and that we will not read as copies."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text[1:]) else text


def _needs_guard(text: str) -> bool:
    return text.lstrip("'").startswith(FORMULA_SIGNS) or any(form.fullmatch(text) for form in _COPIES)
