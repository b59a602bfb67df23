"""Undoing a named move, asking for that, and bringing back someone who was removed."""

import jsonpatch
import pytest

from overbear_domain import limits
from overbear_domain.rulesets.registry import samples
from tests.support.brawl import struggling
from tests.support.fight import FightDriver, as_json
from tests.support.hex import caitlyn, combatant, dray


@pytest.fixture
def table():
    return FightDriver("hex", caitlyn(attacks=2), combatant("hob", "party", "0101"), dray())


def test_an_undo_meant_for_one_move_takes_no_other(table):
    wound = table.do("damage", actor="dray", amount=3).timeline.seq
    table.do("damage", actor="hob", amount=1)

    assert table.refuses("undo", seq=wound).code == "stale"
    table.do("undo").do("say", text="Sorry").do("undo", seq=wound)

    assert table["dray"]["hp"] == 20


def test_a_player_asks_for_his_own_last_move_that_still_stands(table):
    ann = table.seat("Ann", "caitlyn")
    assert table.refuses("ask_undo", seat=ann).message == "You have no move to take back."
    first = table.do("move", seat=ann, actor="caitlyn", to="0420").timeline.seq
    table.do("move", seat=ann, actor="caitlyn", to="0419").do("undo").do("damage", actor="hob", amount=1)

    table.do("ask_undo", seat=ann)

    assert table.events()[0]["asks"] == first
    assert table["caitlyn"]["at"] == "0420"


def test_one_who_is_brought_back_has_his_place_his_wounds_and_his_player_and_no_move_is_lost(table):
    bo = table.seat("Bo", "hob")
    table.do("damage", actor="hob", amount=2)
    before = table["hob"]
    table.do("remove", actor="hob").do("overbear", actor="caitlyn", target="dray", rolls=[15, 2])
    seen = table.view(None)

    table.do("bring_back", actor="hob")

    assert (table["hob"], table["hob"]["seat"], table["dray"]["at"]) == (before, bo, "0618")
    patched = jsonpatch.apply_patch(seen, as_json(table.updates.of(None).patch))
    assert list(patched["combatants"]) == list(table.view()["combatants"]) == ["caitlyn", "hob", "dray"]
    assert table.refuses("bring_back", actor="hob").code == "not_found"


def test_one_whose_hex_was_taken_comes_back_beside_it(table):
    table.do("remove", actor="hob").do("edit", actor="dray", set={"at": "0101"})

    table.do("bring_back", actor="hob")

    assert table["hob"]["at"] in ("0102", "0201")


def test_one_whose_name_was_taken_comes_back_with_a_number(table):
    table.do("remove", actor="hob").do("add", combatants=[combatant("new", "party", "0909", name="Hob")])

    table.do("bring_back", actor="hob")

    assert (table["new"]["name"], table["hob"]["name"]) == ("Hob", "Hob 2")


def test_an_early_guest_learns_nothing_of_a_slip_in_the_set_up():
    table = FightDriver("hex", caitlyn(), dray(), start=False, prepared=True)
    ann = table.seat("Ann")

    for verb, fields in (
        ("remove", {"actor": "caitlyn"}),
        ("bring_back", {"actor": "caitlyn"}),
        ("undo", {}),
    ):
        table.do(verb, **fields)
        assert (table.events(ann), as_json(table.updates.of(ann).patch)) == ([], [])


def test_removing_and_bringing_back_gives_no_second_turn(table):
    table.do("end_turn", actor="hob").do("remove", actor="hob").do("bring_back", actor="hob")
    assert "hob" not in table.view()["choices"]

    table.do("remove", actor="hob").do("end_turn").do("end_turn").do("bring_back", actor="hob")
    assert "move" in table.view()["choices"]["hob"]


def test_the_public_learns_nothing_of_a_hidden_one_who_goes_and_returns(table):
    table.do("add", combatants=[combatant("lurker", "foes", "0909", hidden=True)])
    table.do("add", combatants=[combatant("imp", "foes", "0910")])

    for verb in ("remove", "bring_back"):
        table.do(verb, actor="lurker")
        assert (table.events(None), as_json(table.updates.of(None).patch)) == ([], [])


def test_a_wrestler_comes_back_free_of_his_pile():
    table = struggling()
    for id in list(table.view()["combatants"]):
        table.do("remove", actor=id).do("bring_back", actor=id)

    assert all(each.pile is None for each in table.fight.game.combatants.values())


@pytest.mark.parametrize("sample", samples().values(), ids=samples())
def test_a_slip_that_is_mended_at_once_leaves_everyone_as_he_was(sample):
    table = FightDriver(sample.rules, *sample.combatants, options=sample.options)
    before = table.view()["combatants"]

    for id in before:
        if table.do("remove", actor=id).turn[1] == before[next(iter(before))]["side"]:
            assert table.do("bring_back", actor=id).view()["combatants"] == before
        else:
            table.do("undo")


def test_only_the_last_few_are_kept():
    table = FightDriver("brawl", {"name": "Imp", "side": "foes", "hp": 1}, start=False)
    table.do("copy", actor="imp", count=limits.REMOVED_KEPT)
    ids = list(table.view()["combatants"])
    for id in ids:
        table.do("remove", actor=id)

    assert [each["id"] for each in table.view()["removed"]] == ids[:0:-1]
    assert table.view(None)["removed"] == []
