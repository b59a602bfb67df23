"""AD&D gives a weapon two damages, as in `1d8/1d12`: against man-sized foes, and against large ones.

A routine of two attacks is written in just the same way.
"""

import re
from dataclasses import replace

from overbear_server.files.rosters.values.blows import Routine

FIRST_OF_TWO = "against man-sized foes; the second figure was taken to be for large ones"

# Those of the usual weapons whose two figures differ, with any plus left off.
_WEAPONS = {
    "1d3": {"1d2"},
    "1d4": {"1d3"},
    "1d6": {"1d3", "1d4", "1d8", "1d10", "1d12", "2d4"},
    "1d8": {"1d10", "1d12"},
    "1d10": {"2d6", "3d6"},
    "2d4": {"1d6", "2d6", "2d8"},
}
_PAIR = re.compile(r"(\d+d\d+)([+-]\d+)?/(\d+d\d+)([+-]\d+)?")
_BOTH_SIZES = re.compile(r"\b(s ?[-/,]? ?m|small|med\w*)\b.*\b(l|lg|large)\b", re.IGNORECASE)
_NATURAL = re.compile(r"claw|bite|horn|hoof|hooves|tail|fist|sting|beak|talon|tentacle")


def may_be_by_size(damage: str) -> bool:
    """Whether these are the two damages of some weapon."""
    found = _PAIR.fullmatch(damage)
    if found is None:
        return False
    small, small_plus, large, large_plus = found.groups("0")
    # A mace does 1d6+1 and 1d6.
    return large in _WEAPONS.get(small, ()) or (small == large and int(small_plus) == int(large_plus) + 1)


def against_men(
    routine: Routine, heading: str, attacks: list[Routine] | int | str | None, *, is_monster: bool
) -> Routine:
    """Only its first blow, if the second is for large foes; with a doubt, unless that is settled."""
    if len(routine) != 2 or any(blow.count or not blow.dice for blow in routine):
        return routine
    first, second = routine
    alone = replace(first, text=f"{first.text}/{second.text}", name=first.name or second.name)
    if _BOTH_SIZES.search(f"{heading} {alone.text}"):
        return [alone]
    is_two = attacks == 2 or isinstance(attacks, list)
    if _NATURAL.search(alone.text) or (is_two and is_monster):
        return routine
    is_a_weapons = may_be_by_size(f"{first.dice}/{second.dice}")
    # A battle axe does 1d8 and 1d8, and no routine is made at a rate such as 3/2.
    if (is_a_weapons and not is_two) or (isinstance(attacks, str) and first.dice == second.dice):
        return [replace(alone, doubt=FIRST_OF_TWO)]
    if is_a_weapons or (not is_two and attacks != 1):
        return [replace(first, doubt="two attacks, and not one weapon against small and large foes"), second]
    return routine
