"""Holds the story that a copy displays, to the GM or to one player, against the one that all were told."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from overbear_domain.dice.roll import Roll
from overbear_domain.dice.sources import RolledDie
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.log.hash_chain import Damaged

LineAndRoll = tuple[StoryLine, Roll]


def check_shown(
    seq: int, shown: Sequence[StoryLine], told: Sequence[StoryLine], dice: Sequence[RolledDie] | None
) -> None:
    """`dice` are those of the closed part, if the copy has it. Raises `Damaged`."""
    # The GM is told more of a combatant's doings than the public is, in lines that are not secret.
    public = [each for each in shown if not each.secret and (dice is None or (each.rolls and not each.who))]
    if Counter(public) - Counter(told):
        raise Damaged(seq, "shows something as open that the table was not told")
    remaining = iter(_rolls(shown))
    if not all(any(_is_the_same(each, roll) for each in remaining) for roll in _rolls(told)):
        raise Damaged(seq, "does not show a roll as the table was told it")
    if dice is not None:
        faces = Counter((roll.sides, face) for _, roll in _rolls(shown) for face in roll.faces)
        for sides, face in faces - Counter((sides, face) for sides, face, _ in dice):
            raise Damaged(seq, f"shows {face} on a d{sides}, which is not among its dice")


def _rolls(lines: Sequence[StoryLine]) -> list[LineAndRoll]:
    return [(line, roll) for line in lines for roll in line.rolls]


def _is_the_same(shown: LineAndRoll, told: LineAndRoll) -> bool:
    """It may add only the figures that a closed sheet kept from the public."""
    (line, roll), (told_line, told_roll) = shown, told
    if told_roll.total is None:
        roll, told_roll = _without_figures(roll), _without_figures(told_roll)
    return (line.type, line.typed, roll) == (told_line.type, told_line.typed, told_roll)


def _without_figures(roll: Roll) -> Roll:
    return replace(roll, modifiers=(), total=None, needed=None, needs=(), chance=None)
