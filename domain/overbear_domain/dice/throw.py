"""Rolling a notation, and the record of it."""

from collections.abc import Callable

from overbear_domain.dice.notation import Notation, Term
from overbear_domain.dice.roll import Modifier, Roll
from overbear_domain.dice.sources import Dice
from overbear_domain.values import Value
from overbear_domain.words import listed

_COUNTED = "It is counted in the total of the roll that it follows."


class Throw(Value):
    """How a notation's dice fell, its fixed figure aside.

    A `Roll` holds one kind of die. So the first dice make the roll that has the total, all others count in it
    as modifiers, and each further lot of dice follows as a roll of its own, where its faces can be checked.
    """

    sides: int
    faces: tuple[int, ...]
    total: int
    modifiers: tuple[Modifier, ...] = ()
    """What takes the sum of `faces` to `total`."""
    further: tuple[Roll, ...] = ()


def throw(notation: Notation, dice: Dice, of: tuple[str, ...] = ()) -> Throw:
    """Rolls the dice in the order written."""
    if len(notation.terms) == 1 and (only := notation.terms[0]).kept == only.count and only.sign > 0:
        faces = dice.pool(only.count, only.sides)
        return Throw(only.sides, faces, sum(faces))
    sides, total = 1, 0
    first: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    further: tuple[Roll, ...] = ()
    for term in notation.terms:
        faces = dice.pool(term.count, term.sides)
        dropped = (_dropped(term, faces),) if term.drops_some else ()
        value = term.sign * (sum(faces) + (dropped[0].value if dropped else 0))
        total += value
        if term.sign > 0 and not first:
            sides, first = term.sides, faces
            modifiers = dropped + modifiers
        else:
            modifiers += (Modifier(str(term), value, ""),)
            label = f"{'Plus' if term.sign > 0 else 'Minus'} {term}"
            further += (Roll(label, term.sides, faces, of, dropped, note=_COUNTED),)
    return Throw(sides, first, total, modifiers, further)


def roll_hit_points(hit_dice: Notation, randint: Callable[[int, int], int]) -> int:
    """Before a fight, so outside its log. Everyone has at least 1."""
    return max(1, throw(hit_dice, Dice(lambda sides, secret: randint(1, sides))).total + hit_dice.plus)


def _dropped(term: Term, faces: tuple[int, ...]) -> Modifier:
    dropped = sorted(faces, reverse=not term.keeps_lowest)[term.kept :]
    return Modifier(f"Dropping the {listed(map(str, dropped))}", -sum(dropped), "")
