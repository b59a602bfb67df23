"""Dice as people write them: 2d6+1, d20+3+d4, 4d6kh3, 2W6, or 1d20+3 listen."""

import re
from functools import lru_cache

from overbear_domain import limits
from overbear_domain.refusal import Refused, invalid
from overbear_domain.values import Value, quoted

# Each character stands for one other, so a place in the plain text is the same place in what was typed.
_PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}  # Full-width forms.
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\u30fc", "-")  # A Japanese keyboard's is the last.
)
_DIE = "[dwдк]"  # As written in English, German and Russian.
_TERM = re.compile(
    rf"""(?P<signs>\s*(?:[+-]\s*){{0,2}})
    (?: (?P<count>[0-9]{{0,9}}) {_DIE} (?P<sides>[0-9]{{1,9}}|%)
        (?: \s? (?P<choice>kh|kl|k|dh|dl) (?P<chosen>[0-9]{{0,9}}) (?!\w) )?
      | (?P<figure>[0-9]{{1,9}}) )""",
    re.IGNORECASE | re.VERBOSE,
)
# Words that hold any of these were meant as part of the sum, and to pass them over would give a wrong total.
_ARITHMETIC = re.compile(
    rf"^[-+*/×÷^!<>=.,%0-9]|^x\s*[0-9]|(?<![^\W0-9]){_DIE}\s?[0-9%]|\+\s*[0-9]|\s[-*/×]\s*[0-9]",
    re.IGNORECASE,
)


class Term(Value):
    """Some dice of one kind within a roll."""

    count: int
    sides: int
    kept: int
    """How many of them count."""
    keeps_lowest: bool = False
    sign: int = 1

    @property
    def drops_some(self) -> bool:
        return self.kept < self.count

    def __str__(self) -> str:
        keep = f"k{'l' if self.keeps_lowest else 'h'}{self.kept}" if self.drops_some else ""
        return f"{self.count}d{self.sides}{keep}"


class Notation(Value, cache_hash=True):
    terms: tuple[Term, ...]
    plus: int = 0
    label: str = ""
    """The words that followed the dice."""

    @classmethod
    def of(cls, count: int, sides: int, plus: int = 0) -> "Notation":
        return cls((Term(count, sides, count),), plus)

    @property
    def lowest(self) -> int:
        return self.plus + sum(each.kept if each.sign > 0 else -each.kept * each.sides for each in self.terms)

    @property
    def highest(self) -> int:
        return self.plus + sum(each.kept * each.sides if each.sign > 0 else -each.kept for each in self.terms)

    def __str__(self) -> str:
        """Without the label."""
        parts = [f"{'+' if each.sign > 0 else '-'}{each}" for each in self.terms]
        if self.plus or not parts:
            parts.insert(0 if parts and self.terms[0].sign < 0 else len(parts), f"{self.plus:+}")
        return "".join(parts).removeprefix("+")


@lru_cache(maxsize=1024)
def read_notation(text: str) -> Notation:
    """Reads a sum of dice and figures, or one fixed figure such as `3`, and any words after it."""
    if len(text) > limits.DICE_LENGTH:
        raise Refused("limit", f"Dice are written in {limits.DICE_LENGTH} characters at most.")
    plain = text.translate(_PLAIN)
    terms, figures, end = [], [], 0
    while (found := _TERM.match(plain, end)) and (not end or found["signs"].strip()):
        sign, end = (-1) ** found["signs"].count("-"), found.end()
        if found["figure"]:
            figures.append(sign * int(found["figure"]))
        else:
            terms.append(_term(found, sign, text))
    # With no dice, 2-7 is an old module's range and not a sum.
    if not terms and not (len(figures) == 1 and plain[:end].strip().isdecimal()):
        raise _not_dice(text)
    return _within_limits(Notation(tuple(terms), sum(figures), _label(text, plain, end)))


def _term(found: re.Match[str], sign: int, text: str) -> Term:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] in ("%", "00") else int(found["sides"])
    choice, chosen = (found["choice"] or "").lower(), int(found["chosen"] or 1)
    kept = chosen if choice.startswith("k") else count - chosen if choice else count
    if kept < 1 or not sides:
        raise invalid(f"{quoted(text)} rolls nothing; write dice like 2d6+1.")
    if kept > count:
        raise invalid(f"{quoted(text)} keeps more dice than it rolls; write them like 4d6kh3.")
    return Term(count, sides, kept, kept < count and choice in ("kl", "dh"), sign)


def _label(text: str, plain: str, end: int) -> str:
    """After a `#`, anything goes."""
    rest = plain[end:].strip()
    if rest.startswith("#"):
        return " ".join(text[plain.index("#") + 1 :].split())
    # Japanese and Chinese put no space before a word. Any other letter there is notation that we lack.
    if rest and ((not plain[end].isspace() and plain[end] < "\u3000") or _ARITHMETIC.search(rest)):
        raise _not_dice(text)
    return " ".join(text[end:].split())


def _within_limits(notation: Notation) -> Notation:
    terms = notation.terms
    if sum(each.count for each in terms) > limits.DICE_IN_A_ROLL or any(
        each.sides > limits.DIE_SIDES for each in terms
    ):
        raise Refused(
            "limit", f"A roll has at most {limits.DICE_IN_A_ROLL} dice of {limits.DIE_SIDES} sides."
        )
    if len(terms) > limits.KINDS_OF_DICE:
        raise Refused("limit", f"A roll adds up at most {limits.KINDS_OF_DICE} lots of dice.")
    if abs(notation.plus) > limits.HIT_POINTS:
        raise Refused("limit", f"A roll adds at most {limits.HIT_POINTS:,}.")
    return notation


def _not_dice(text: str) -> Refused:
    return invalid(f"{quoted(text)} is not dice; write them like 2d6+1, 1d8+1d6 or 4d6kh3.")
