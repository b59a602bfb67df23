"""Turning the bytes of a file that a person saved into text."""

import re

import chardet

# A short file has few letters to judge by, so every candidate that is added makes the others less sure.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1254", "mac-roman", "cp932"),
)
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)


class NotText(Exception):
    """The message follows the file's name."""


def decode(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text and its encoding, which is detected unless it is given."""
    encoding = encoding or _detect(content)
    if encoding is None:
        raise NotText("is not text")
    try:
        return content.decode(encoding), encoding
    except (LookupError, ValueError):
        raise NotText(f"cannot be read as {encoding}") from None


def unfenced(text: str) -> str:
    """Without the backticks that chat programs put round a text. Their lines stay, to keep the numbering."""
    return _FENCE.sub("", text.removeprefix("\ufeff"))


def _detect(content: bytes) -> str | None:
    found = chardet.detect(
        content, include_encodings=_CANDIDATES, max_bytes=len(content) or 1, compat_names=False
    )
    return found["encoding"]
