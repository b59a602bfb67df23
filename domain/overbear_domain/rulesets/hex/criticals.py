"""Critical hits (H5, H22), as one value that serves the dice and the odds."""

from fractions import Fraction

from overbear_domain import limits
from overbear_domain.dice.roll import Roll, sum_of
from overbear_domain.dice.sources import Dice
from overbear_domain.rulesets.adnd.rolls import ToHit
from overbear_domain.rulesets.hex.options import Options
from overbear_domain.rulesets.hex.state import HexCombatant
from overbear_domain.values import Value

_ONE_FACE = Fraction(1, 20)
_NOTE = "After a critical hit, the multiplier rises by 1 for each 20, and for a 19 on a bare head (H22)."


class Critical(Value):
    """What a natural 20 makes of this roll."""

    options: Options
    to_hit: ToHit
    target: HexCombatant

    @property
    def is_possible(self) -> bool:
        options, to_hit = self.options, self.to_hit
        if options.critical == 1 or to_hit.lowest_hit > 20:
            return False
        return (
            not options.critical_margin
            or 20 + sum_of(to_hit.modifiers) - to_hit.needed >= options.critical_margin
        )

    def make(self, dice: Dice) -> tuple[int, Roll | None]:
        """After a natural 20: the multiplier, and the chain's dice if there are any."""
        if not self.is_possible:
            return 1, None
        if not self.options.critical_chain:
            return self.options.critical, None
        dice = dice.rolled_for("critical hit", self.to_hit.of[0])
        faces = [dice.roll(20)]
        while faces[-1] == 20 and len(faces) < limits.CRITICAL_CHAIN:
            faces.append(dice.roll(20))
        added = faces.count(20) + (faces[-1] == 19 and self.target.bare_head)
        return self.options.critical + added, Roll(
            "Critical hit", 20, tuple(faces), self.to_hit.of, note=_NOTE
        )

    def multipliers(self) -> list[tuple[Fraction, int]]:
        """The chance of a hit with each multiplier."""
        if not self.is_possible:
            return [(self.to_hit.chance, 1)]
        chances, reached, times = [(self.to_hit.chance - _ONE_FACE, 1)], _ONE_FACE, self.options.critical
        on_the_head = _ONE_FACE * self.target.bare_head
        for _ in range(limits.CRITICAL_CHAIN * self.options.critical_chain):
            chances += [(reached * (1 - _ONE_FACE - on_the_head), times), (reached * on_the_head, times + 1)]
            reached, times = reached * _ONE_FACE, times + 1
        return [*chances, (reached, times)]
