"""The rolls that want a low die: the knock-out, the binding of a limb, and the Break roll."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from overbear_domain.dice.odds import Distribution, written
from overbear_domain.dice.roll import Modifier, Roll
from overbear_domain.dice.sources import Dice
from overbear_domain.rulesets.brawl.rolls import usable_strength
from overbear_domain.rulesets.brawl.state import Brawler
from overbear_domain.values import Value


class RollUnder(Value):
    """It succeeds at or under the figure."""

    label: str
    sides: int
    figure: Modifier
    of: tuple[str, ...]
    purpose: str

    @property
    def chance(self) -> Fraction:
        return _chance_under(self.figure.value, self.sides)

    def make(self, dice: Dice) -> Roll:
        face, needed = dice.roll_for(self.purpose, self.of[0], self.sides), self.figure.value
        return Roll(
            self.label,
            self.sides,
            (face,),
            self.of,
            total=face,
            needed=needed,
            needs=(self.figure,),
            hit=face <= needed,
            chance=_written_under(needed, self.sides),
            under=True,
        )


@lru_cache(maxsize=256)
def _chance_under(figure: int, sides: int) -> Fraction:
    return Fraction(min(figure, sides), sides)


@lru_cache(maxsize=256)
def _written_under(figure: int, sides: int) -> str:
    return written(_chance_under(figure, sides))


def knock_out_roll(actor: Brawler, blow: str, percent: int) -> RollUnder:
    """B5. A d100, at or under the blow's figure."""
    figure = Modifier(f"Knock-out % of the {blow}", percent, "B4")
    return RollUnder("Knock-out", 100, figure, (actor.id,), "knock-out")


def bind_roll(member: Brawler) -> RollUnder:
    """B16. A d20, at or under the member's DEX."""
    return RollUnder("Bind", 20, Modifier(f"DEX {member.dex}", member.dex, "B16"), (member.id,), "binding")


def strength_roll(combatant: Brawler) -> RollUnder:
    """B13. A d20, at or under what the ropes leave of his STR."""
    strength = usable_strength(combatant, combatant.usable_strength, "B13")
    return RollUnder(f"{combatant.name}'s STR", 20, strength, (combatant.id,), "Strength")


def points_under(roll: Roll) -> int:
    """B13. A roll over STR counts 0."""
    assert roll.needed is not None
    return max(roll.needed - roll.faces[0], 0)


class Break(Value):
    """B13. He breaks when he is further under his STR than all the members together are under theirs."""

    victim: Brawler
    members: Sequence[Brawler]

    @property
    def of(self) -> tuple[str, ...]:
        return (self.victim.id, *[each.id for each in self.members])

    @property
    def margins(self) -> Distribution:
        """By how many points he wins; 0 is a failure."""
        return _margins(self.victim.usable_strength, self._grips)

    @property
    def _grips(self) -> tuple[int, ...]:
        return tuple(sorted([each.usable_strength for each in self.members]))

    @property
    def chance(self) -> Fraction:
        return _chance_to_break(self.victim.usable_strength, self._grips)

    def make(self, dice: Dice) -> tuple[bool, tuple[Roll, ...]]:
        own = strength_roll(self.victim).make(dice)
        if not own.hit:
            return False, (own,)
        grips = [strength_roll(each).make(dice.among(each)) for each in self.members]
        return points_under(own) > sum(map(points_under, grips)), (own, *grips)


@lru_cache(maxsize=1024)
def _chance_to_break(strength: int, grips: tuple[int, ...]) -> Fraction:
    return Fraction(sum(_ways_to_win(strength, grips)), 20 ** (len(grips) + 1))


@lru_cache(maxsize=1024)
def _margins(strength: int, grips: tuple[int, ...]) -> Distribution:
    wins, every_way = _ways_to_win(strength, grips), 20 ** (len(grips) + 1)
    wins[0] = every_way - sum(wins)
    return {margin: Fraction(number, every_way) for margin, number in enumerate(wins) if number or not margin}


def _ways_to_win(strength: int, grips: tuple[int, ...]) -> list[int]:
    """By margin. Sums that he could never beat are not tracked, so the work is linear in the pile."""
    ways = [1] + [0] * (strength - 1)
    for grip in grips:
        # One face gives each number of points from `least` to `grip - 1`, and the other faces none.
        least = max(grip - 20, 1)
        blanks = 20 - (grip - least)
        ways = [
            blanks * ways[held] + sum(ways[max(held - grip + 1, 0) : max(held - least + 1, 0)])
            for held in range(strength)
        ]
    wins = [0] * strength
    for face in range(1, min(strength, 20) + 1):
        for held in range(strength - face):
            wins[strength - face - held] += ways[held]
    return wins
