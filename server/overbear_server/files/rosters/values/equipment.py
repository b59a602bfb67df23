"""The words for armour, sizes, and yes and no."""

import re

from overbear_server.files.rosters.errors import CellError

_YES = {*"y yes x true t 1 1.0 1,0 + on ja j wahr oui vrai si sí [x] ✓ ✔ ☑ ✅ √ ☒ ● •".split()}  # noqa: SIM905
_NO = {*"n no false f 0 0.0 0,0 off nein falsch non faux none [] ☐ ✗ ✘ ❌ ○".split(), "[ ]"}  # noqa: SIM905

_SIZES = {
    ("S", 10): ["t", "tiny", "diminutive", "fine"],
    ("S", 50): ["s", "sm", "small"],
    ("M", 160): ["m", "med", "medium", "man", "human"],
    ("L", 600): ["l", "lg", "large"],
    ("VL", 3_000): ["vl", "verylarge", "xl", "h", "huge"],
    ("VL", 15_000): ["g", "gargantuan", "gigantic", "colossal"],
}
_ARMOURS = {
    "none": [
        "",
        "none",
        "no",
        "nil",
        "un",
        "unarmoured",
        "unarmored",
        "robe",
        "robes",
        "clothes",
        "clothing",
    ],
    "padded": ["padded", "quilted", "gambeson"],
    "leather": ["leather", "leathers"],
    "hide": ["hide", "hides"],
    "studded": ["studded", "studdedleather"],
    "ring": ["ring"],
    "scale": ["scale"],
    "chain": ["chain", "mail", "elvenchain"],
    "splint": ["splint", "splinted"],
    "banded": ["banded"],
    "plate": ["plate", "bronzeplate"],
    "field_plate": ["fieldplate"],
    "full_plate": ["fullplate"],
}
_HIDDEN = {"hidden", "hide", "secret", "invisible"}
_SIZE_OF = {word: size for size, words in _SIZES.items() for word in words}
_ARMOUR_OF = {word: armour for armour, words in _ARMOURS.items() for word in words}

_SHIELD = r"((small|medium|large|body|wooden|steel) )?\b(shields?|buckler)\b"
_WITHOUT_SHIELD = re.compile(rf"\b(no|without|w/o) {_SHIELD}")
_WITH_SHIELD = re.compile(rf"(\b(and|with|w/|plus) ?)?(an? )?{_SHIELD}")


def yes_or_no(text: str) -> bool:
    if text not in _YES | _NO:
        raise CellError("is neither yes nor no.")
    return text in _YES


def tells_if_hidden(text: str) -> bool:
    return text in _YES | _NO | _HIDDEN


def is_hidden(text: str) -> bool:
    return text in _HIDDEN or yes_or_no(text)


def has_shield(text: str) -> bool:
    if _WITH_SHIELD.fullmatch(text) or text in ("small", "medium", "large"):
        return True
    return not _WITHOUT_SHIELD.fullmatch(text) and yes_or_no(text)


def size(text: str) -> tuple[str, int]:
    """Ours, and the pounds that such a creature might weigh."""
    word = re.sub(r"\(.*\)|sized?|[\W_]", "", text)
    if word not in _SIZE_OF:
        raise CellError("is not a size. Write S, M, L or VL.")
    return _SIZE_OF[word]


def shield_with_armour(text: str) -> bool | None:
    """What `plate + shield` says of a shield; None if it says nothing."""
    if _WITHOUT_SHIELD.search(text):
        return False
    return True if _WITH_SHIELD.search(text) else None


def armour(text: str) -> str:
    worn = _WITH_SHIELD.sub("", _WITHOUT_SHIELD.sub("", text))
    word = re.sub(r"\+ ?\d|armou?r\b|\bonly\b|[\W_]", "", worn)
    found = _ARMOUR_OF.get(word) or _ARMOUR_OF.get(word.removesuffix("mail"))
    if found is None:
        raise CellError(f"is not an armour that the rules know. Write one of {', '.join(_ARMOURS)}.")
    return found
