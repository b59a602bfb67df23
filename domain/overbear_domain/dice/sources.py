"""The dice that a rule is handed. The domain has no randomness of its own: every face comes from a source."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct, field

from overbear_domain.refusal import Refused, invalid

Source = Callable[[int, bool], int]
"""Gives the next face, from the die's sides and whether it is rolled in secret."""

RolledDie = tuple[int, int, bool]
"""A die's sides, its face, and whether it was secret."""


class Concealable(Protocol):
    @property
    def hidden(self) -> bool: ...


class OutOfDice(Refused):
    """The typed dice have run out. On its way up it learns what the next ones are for."""

    def __init__(self, sides: int, count: int = 1, purpose: str = "", who: str | None = None) -> None:
        dice = f"a d{sides}" if count == 1 else f"{count}d{sides}"
        super().__init__("needs_roll", f"Roll {dice}{' for ' if purpose else ''}{purpose}.", sides, count)
        self.args = self.wanted = (sides, count, purpose, who)

    def naming(self, name: Callable[[str], str]) -> "OutOfDice":
        """The same, saying whose dice they are. `name` gives a combatant's from his id."""
        sides, count, purpose, who = self.wanted
        return self if who is None else OutOfDice(sides, count, f"{name(who)}'s {purpose}")


class Dice(Struct, eq=False):
    """Rolls from a source, and remembers each die for the commit."""

    source: Source
    secret: bool = False
    rolled: list[RolledDie] = field(default_factory=list)
    purpose: str = ""
    who: str | None = None

    def roll(self, sides: int) -> int:
        return self.roll_for(self.purpose, self.who, sides)

    def roll_for(self, purpose: str, who: str | None, sides: int) -> int:
        """One die, as from `rolled_for`."""
        try:
            face = self.source(sides, self.secret)
        except OutOfDice:
            raise OutOfDice(sides, 1, purpose, who) from None
        self.rolled.append((sides, face, self.secret))
        return face

    def pool(self, count: int, sides: int) -> tuple[int, ...]:
        faces: list[int] = []
        try:
            while len(faces) < count:
                faces.append(face := self.source(sides, self.secret))
                self.rolled.append((sides, face, self.secret))
        except OutOfDice:
            raise OutOfDice(sides, count - len(faces), self.purpose, self.who) from None
        return tuple(faces)

    def rolled_for(self, purpose: str, who: str | None = None) -> "Dice":
        """The same dice, with the words in which to ask for them if they are typed: `who`'s `purpose`."""
        return Dice(self.source, self.secret, self.rolled, purpose, who)

    def in_secret(self) -> "Dice":
        """The same dice, rolled behind the GM's screen."""
        return Dice(self.source, True, self.rolled)

    def among(self, *combatants: Concealable) -> "Dice":
        """The dice for a roll that involves these combatants: secret if any of them is hidden."""
        for combatant in combatants:
            if combatant.hidden:
                return self.in_secret()
        return self


class TypedDice:
    """A source of physical dice, in the order that they were typed."""

    def __init__(self, faces: Sequence[int], secret_source: Source | None = None) -> None:
        """With a `secret_source`, only the open dice are typed."""
        self._faces, self._secret_source = faces, secret_source
        self._used = 0

    def __call__(self, sides: int, secret: bool) -> int:
        if secret and self._secret_source is not None:
            return self._secret_source(sides, secret)
        if self._used == len(self._faces):
            raise OutOfDice(sides)
        face = self._faces[self._used]
        if type(face) is not int or not 1 <= face <= sides:
            raise invalid(f"Die {self._used + 1} is a d{sides}, which has no {face}.")
        self._used += 1
        return face

    def check_all_used(self) -> None:
        if self._used < len(self._faces):
            raise invalid(f"Too many dice: {len(self._faces)} were typed, and this takes {self._used}.")
