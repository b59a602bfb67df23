"""Other people's words, made safe to write to a terminal."""

import re

_LINE_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
# Control codes, the marks that reorder the text around them, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """One line that cannot move the cursor, recolour the screen or pass for a line of ours.

    Give the result to rich inside a `Text`, because rich reads markup in a bare string.
    """
    return _UNPRINTABLE.sub("\ufffd", _LINE_BREAKS.sub(" ", str(text)))
