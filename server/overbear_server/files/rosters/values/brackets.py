"""Telling what stands inside brackets from what stands outside them."""

import re

_BRACKET = re.compile(r"[()\[\]]")


def masked(text: str) -> str:
    """The text with a `_` for each character inside brackets, so that patterns find only the rest."""
    if "(" not in text and "[" not in text:
        return text
    pieces, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            if not depth:
                pieces.append(text[start : bracket.end()])
                start = bracket.end()
            depth += 1
        elif depth and not (depth := depth - 1):
            pieces.append("_" * (bracket.start() - start))
            start = bracket.start()
    return "".join(pieces) + ("_" * (len(text) - start) if depth else text[start:])


def split_outside(pattern: str, text: str) -> list[str]:
    """The parts between those matches that are not in brackets, trimmed, and without the empty ones."""
    cuts = [0, *(at for found in re.finditer(pattern, masked(text)) for at in found.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [part for part in parts if part]
