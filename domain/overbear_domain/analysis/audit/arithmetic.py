"""Whether each told roll adds up. It goes by the roll's own figures, and knows no rule set."""

import re
from collections.abc import Sequence

from overbear_domain.dice.roll import Roll, sum_of
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.log.hash_chain import Damaged

_MULTIPLIER = re.compile(r"×([0-9]{1,6})")


def check_sums(seq: int, lines: Sequence[StoryLine]) -> int:
    """How many rolls there were whose total is told. Raises `Damaged`."""
    rolls = [(line, roll) for line in lines for roll in line.rolls]
    for line, roll in rolls:
        if problem := _in_a_pool(line, roll) if roll.success is not None else _in_a_sum(roll):
            raise Damaged(seq, f"tells a roll {problem}")
    return sum(roll.total is not None for _, roll in rolls)


def _in_a_sum(roll: Roll) -> str | None:
    if roll.total is None:
        return None
    added = sum(roll.faces) + sum_of(roll.modifiers)
    if roll.total != added and (roll.needed is not None or roll.total != _as_damage(roll, added)):
        return f"as a total of {roll.total}, where its dice and modifiers come to {added}"
    if roll.needed is None:
        return None
    if roll.needs and roll.needed != sum_of(roll.needs):
        return f"as needing {roll.needed}, where the terms of that come to {sum_of(roll.needs)}"
    reaches = roll.total <= roll.needed if roll.under else roll.total >= roll.needed
    is_natural = roll.sides == 20 and not roll.under and roll.faces == ((20,) if roll.hit else (1,))
    if roll.hit not in (None, reaches) and not is_natural:
        return f"as a {_outcome(roll)}, with {roll.total} where it needs {roll.needed}"
    return None


def _as_damage(roll: Roll, added: int) -> int:
    """A hit does at least 1, and the note of a critical hit gives its multiplier."""
    found = _MULTIPLIER.search(roll.note or "")
    return max(1, added) * (int(found[1]) if found else 1)


def _in_a_pool(line: StoryLine, roll: Roll) -> str | None:
    if roll.total is not None and len(roll.faces) != sum_of(roll.modifiers):
        return f"of {len(roll.faces)} dice, where its pool has {sum_of(roll.modifiers)}"
    if roll.total not in (None, _successes(roll)):
        return f"as a total of {roll.total}, where its successes come to {_successes(roll)}"
    other = line.opposing_pool(roll)
    if other and roll.hit not in (None, _successes(roll) > _successes(other)):
        return f"as a {_outcome(roll)}, with {_successes(roll)} against {_successes(other)}"
    return None


def _successes(pool: Roll) -> int:
    return sum(face >= (pool.success or 0) for face in pool.faces)


def _outcome(roll: Roll) -> str:
    return "success" if roll.hit else "failure"
