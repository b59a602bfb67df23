"""Turning the bytes of a file that a person saved into text."""

import re

import chardet

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A few names are weak evidence, so each code page's score is weighted in favour of Western, the commonest.
# Turkish and Mac Roman have most of its letters, and could never win against its full lead.
_WEIGHTS = {"cp1252": 15, "cp1254": 9, "mac-roman": 6, "cp1250": 4, "cp1251": 3, "cp932": 3}
# Two bytes or more between spaces, digits and commas, none of which is ever half of a character.
_WORD = re.compile(rb"[\x40-\xff]{2,}")
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)


class NotText(Exception):
    """The message follows the file's name."""


def decode(content: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and the guesses at its code page, beginning with the one used.

    There are none if the encoding is given, or is Unicode.
    """
    guesses = []
    if not encoding:
        encoding = _detect(content)
        if encoding in _WEIGHTS:
            guesses = _likely_code_pages(content)
            encoding = guesses[0]
    try:
        return content.decode(encoding), guesses
    except (LookupError, ValueError):
        raise NotText(f"cannot be read as {encoding}") from None


def telling_words(content: bytes) -> list[bytes]:
    """The words that may tell one code page from another."""
    return [word for word in dict.fromkeys(_WORD.findall(content)) if not word.isascii()]


def unfenced(text: str) -> str:
    """Without the backticks that chat programs put round a text. Their lines stay, to keep the numbering."""
    return _FENCE.sub("", text.removeprefix("\ufeff"))


def _detect(content: bytes) -> str:
    found = chardet.detect(
        content, include_encodings=(*_UNICODE, *_WEIGHTS), max_bytes=len(content) or 1, compat_names=False
    )
    if found["encoding"] is None:
        raise NotText("is not text")
    return found["encoding"]


def _likely_code_pages(content: bytes) -> list[str]:
    """The best, and then its rivals: Western, and any with over half of its score before weighting."""
    # Headings and figures would drown the names. Each code page is scored alone, since chardet levels the
    # scores of those that it finds alike.
    words = b" %b " % b" ".join(telling_words(content))
    scores = {
        each: chardet.detect(words, include_encodings=[each], no_match_encoding=None)["confidence"]
        for each in _WEIGHTS
    }
    best, *others = sorted(scores, key=lambda each: -scores[each] * _WEIGHTS[each])
    return [best, *(each for each in others if each == "cp1252" or scores[each] > scores[best] / 2)]
