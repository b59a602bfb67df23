"""Piles with someone hidden in them, and sheets that are closed."""

import json

import pytest

from overbear_domain.fight.model.commit import Step
from tests.support.brawl import brawl, story, struggling

A_PILE_ON = [
    ({"do": "overbear", "actor": "ana", "with": ["lurker"], "target": "brute"}, []),
    ({"do": "swipe", "actor": "brute", "target": "lurker"}, [2, 20]),
    ({"do": "break_free", "actor": "brute"}, [9, 1, 1]),
    ({"do": "press", "actor": "ana"}, [20]),
    ({"do": "end_turn", "actor": "brute"}, []),
    ({"do": "punch", "actor": "lurker", "target": "brute"}, [3, 2, 99]),
    ({"do": "break_free", "actor": "brute"}, [20]),
    ({"do": "bind", "actor": "ana", "target": "brute"}, [1]),
    ({"do": "break_free", "actor": "brute"}, [20]),
    ({"do": "release", "actor": "ana"}, []),
    ({"do": "remove", "actor": "lurker"}, []),
]


@pytest.mark.parametrize("hidden", ["lurker", "ana", "brute"])
def test_nothing_of_a_pile_on_names_one_who_is_hidden(hidden):
    table = brawl(**{"ana": {}, "lurker": {}, "brute": {}, hidden: {"hidden": True}})
    seen = [id for id in ("ana", "lurker", "brute") if id != hidden]
    seat = table.do("configure", open_sheets=True).seat("Pat", *seen)
    for command, rolls in A_PILE_ON:
        assert isinstance(table.send(command, rolls), Step)
        view = table.view(seat)
        moves = [table.moves(id, seat) for id in view["choices"]]
        commands = [move["command"] for some in moves for move in some if "refused" not in move]
        odds = [table.odds(each["do"], seat, **each) for each in commands]
        assert hidden not in json.dumps([view, table.events(seat), moves, odds]).lower()


def test_a_hidden_members_die_is_rolled_in_secret_and_closes_the_odds():
    table = struggling(bo={"hidden": True}).do("configure", open_sheets=True)
    seat = table.seat("Pat", "brute")
    assert table.odds("break_free", seat, actor="brute")["chance"] is None
    step = table.attempt("break_free", actor="brute", rolls=[5, 6, 7])
    assert step.commit.open.dice == ((20, 5), (20, 6))
    assert "against the pile's" not in story(table, seat)


def test_a_closed_sheet_keeps_its_size_its_strength_and_its_temporary_damage():
    def seen_by_a_player(**brute):
        table = brawl(ana={"size": "L"}, bo={"size": "L"}, cy={"size": "L"}, brute=brute)
        seat = table.seat("Pat", "ana", "bo", "cy")
        seen = [
            table.moves("ana", seat),
            table.odds("overbear", seat, actor="ana", with_=["bo"], target="brute"),
        ]
        table.do("punch", actor="cy", target="brute", rolls=[20, 1, 99])
        seen.append(table.events(seat))
        table.do("overbear", actor="ana", with_=["bo"], target="brute").do("swipe", actor="brute", rolls=[20])
        seen.append(table.events(seat))
        table.do("break_free", actor="brute", rolls=[3, 1, 1])
        return [*seen, table.events(seat), table.view(seat)]

    other = {"size": "VL", "str": 18, "ac": 1, "hp": 38, "max_hp": 40, "temporary": 2}
    assert seen_by_a_player(size="S") == seen_by_a_player(**other)
