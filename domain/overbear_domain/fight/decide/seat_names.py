"""Names by which the people at a table can be told apart."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from overbear_domain import limits

_NOT_PLAYERS = frozenset({"gm", "thegm", "abot", "theserver", "commentator"})
_REVERSALS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]")
# Cyrillic and Greek letters that are drawn just as Latin ones are.
_LOOKALIKES = str.maketrans(
    "АВЕЅІЈКМНОРСТХԌаеѕіјорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧο",  # noqa: RUF001
    "ABESIJKMHOPCTXGaesijopcyxABEZHIKMNOPTYXo",
)


def distinct_name(wanted: str, taken: Iterable[str]) -> str:
    """A second Jo becomes "Jo (2)", and a player who calls himself GM becomes "GM (player)"."""
    name = " ".join(_REVERSALS.sub("", wanted).split()) or "Player"
    if _look_of(name) in _NOT_PLAYERS:
        name = _with_suffix(name, "player")
    looks = {_look_of(each) for each in taken}
    candidates = chain([name], (_with_suffix(name, str(number)) for number in count(2)))
    return next(each for each in candidates if _look_of(each) not in looks)


def _with_suffix(name: str, suffix: str) -> str:
    return f"{name[: limits.NAME_LENGTH - len(suffix) - 3]} ({suffix})"


def _look_of(name: str) -> str:
    """What is left once case, spacing, punctuation and whatever cannot be seen are set aside."""
    letters = _INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).translate(_LOOKALIKES).casefold()
    return "".join(each for each in letters if unicodedata.category(each)[0] in "LMNS")
