"""What keeps a crowd's cost in proportion to its size."""

import pytest

from overbear_domain import limits
from tests.support.fight import FightDriver


def orcs(count, **fields):
    return [{"name": "Orc", "side": "orcs", "hp": 5, **fields} for _ in range(count)]


@pytest.mark.parametrize(
    ("rules", "verb", "place"), [("brawl", "overbear", {}), ("shove", "shove", {"at": "B2"})]
)
def test_a_move_lists_only_so_many_allies_but_always_those_who_offered(rules, verb, place):
    fight = FightDriver(rules, *orcs(60, **place), {"name": "Ada", "side": "party", "hp": 9, **place})
    fight.do("support", actor="orc-60", target="orc")
    move = next(each for each in fight.moves("orc") if each["command"]["do"] == verb)
    assert "orc-60" in move["command"]["with"]
    assert move["allies"] == [*(f"orc-{number + 2}" for number in range(limits.ALLIES_LISTED)), "orc-60"]
    fight.do(verb, actor="orc", target="ada", with_=["orc-59"], rolls=None)


def test_namesakes_are_numbered_around_the_ids_that_are_spoken_for():
    fight = FightDriver("brawl", *orcs(1, id="orc-2"), start=False, corrections=())
    fight.do("add", combatants=[*orcs(3), *orcs(1, id="orc-4"), *orcs(1, name="Orc 6"), *orcs(1)])
    assert list(fight.view()["combatants"]) == ["orc-2", "orc", "orc-3", "orc-5", "orc-4", "orc-6", "orc-7"]


def test_a_horde_added_at_once_stands_where_it_would_if_added_one_by_one():
    at_once, singly = FightDriver("hex", *orcs(30, weight=160), start=False), FightDriver("hex")
    for orc in orcs(30, weight=160):
        singly.do("add", combatants=[orc])
    assert at_once.view()["combatants"] == singly.view()["combatants"]
