"""Every told roll must add up, whatever rule set told it."""

import pytest
from msgspec.structs import replace

from overbear_domain.analysis.audit.arithmetic import check_sums
from overbear_domain.dice.roll import Modifier, Roll
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.log.hash_chain import Damaged


def terms(*values):
    return tuple(Modifier("A term", value, "") for value in values)


ATTACK = Roll("Attack", 20, (12,), modifiers=terms(2, 1), total=15, needed=15, needs=terms(20, -5), hit=True)
DAMAGE = Roll("Damage", 6, (1,), modifiers=terms(-3), total=2, note="A critical hit: damage ×2.")
UNDER = Roll("Bind", 20, (9,), total=9, needed=9, needs=terms(9), hit=True, under=True)
PUSH = Roll("Shove", 6, (6, 5, 1), modifiers=terms(2, 1), total=2, hit=True, success=5)
HOLD = Roll("Defence", 6, (5,), modifiers=terms(1), total=1, success=5)


def check(*rolls):
    return check_sums(7, [StoryLine("Rolled", "", rolls=rolls)])


def test_honest_rolls_add_up():
    natural_20 = replace(ATTACK, faces=(20,), total=23, needed=30, needs=())
    natural_1 = replace(ATTACK, faces=(1,), total=4, needed=2, needs=(), hit=False)
    closed_sheet = Roll("Attack", 20, (3,), hit=True)
    assert check(ATTACK, DAMAGE, UNDER, PUSH, HOLD, natural_20, natural_1, closed_sheet) == 7


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [
        ([replace(ATTACK, faces=(20,), total=3, hit=False)], "total of 3, where .* come to 23"),
        ([replace(ATTACK, total=30, note="×2")], "total of 30"),
        ([replace(ATTACK, needed=14)], "needing 14, where .* come to 15"),
        ([replace(ATTACK, hit=False)], "as a failure, with 15 where it needs 15"),
        ([replace(ATTACK, faces=(20,), total=23, hit=False)], "as a failure"),
        ([replace(ATTACK, faces=(1,), total=4)], "as a success"),
        ([replace(DAMAGE, total=3)], "total of 3"),
        ([replace(DAMAGE, note=None)], "total of 2"),
        ([replace(UNDER, faces=(20,), total=20)], "as a success"),
        ([replace(PUSH, total=3), HOLD], "successes come to 2"),
        ([replace(PUSH, modifiers=terms(2)), HOLD], "of 3 dice, where its pool has 2"),
        ([replace(PUSH, total=None, hit=False), HOLD], "as a failure, with 2 against 1"),
    ],
)
def test_one_that_does_not_is_named(rolls, cause):
    with pytest.raises(Damaged, match=cause):
        check(*rolls)
