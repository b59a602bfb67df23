"""Class and level, which a module gives in place of hit dice: `F6`, `MU 7`, `3rd-level cleric`."""

import re

from overbear_server.files.rosters.values.guesses import Guess

# So many points of THAC0 are gained in so many levels.
_PROGRESS = {
    "fighter|ranger|paladin|warrior|ftr|(?-i:F|R)": (1, 1),
    "cleric|priest|druid|monk|(?-i:(?:C|Pr?)(?! ?\\d+,? Ch))": (2, 3),
    "thief|thieves|assassin|bard|(?-i:Th?)": (1, 2),
    "magic-user|mage|wizard|illusionist|(?-i:M-?U|M)": (1, 3),
}
_LEVEL = r"[1-9]|1\d|20"
_CLASSES = {
    re.compile(
        rf"\b(?:{names})(?:s?,? level)? ?(?P<after>{_LEVEL})\b"
        rf"|\b(?:level (?P<named>{_LEVEL})|(?P<before>{_LEVEL})(?:st|nd|rd|th)[ -]level) (?:{names})s?\b",
        re.IGNORECASE,
    ): progress
    for names, progress in _PROGRESS.items()
}


def thac0_by_class(text: str) -> Guess | None:
    """Of several classes, the one that fights best counts."""
    guesses = {}
    for pattern, (points, levels) in _CLASSES.items():
        if found := pattern.search(text):
            level = int(found["after"] or found["named"] or found["before"])
            guesses[20 - (level - 1) // levels * points] = f"from its class and level, {found[0]}"
    return Guess(*min(guesses.items())) if guesses else None
