"""Latecomers, those who return, and strangers."""

import pytest

from tests.support.fight import FightDriver, as_json
from tests.support.hex import caitlyn, combatant, dray


@pytest.fixture
def table():
    return FightDriver("hex", caitlyn(), combatant("hob", "party", "0101"), dray())


def players_of(table):
    return {id: each["seat"] for id, each in table.view()["combatants"].items()}


def test_offering_a_side_frees_its_bots_and_leaves_each_player_his_own(table):
    ann = table.seat("Ann", "caitlyn")
    table.send({"do": "assign", "actor": "hob", "seat": "bot"})

    table.do("offer", side="party", free=True)

    assert players_of(table) == {"caitlyn": ann, "hob": None, "dray": None}
    assert [event["text"] for event in table.events()] == ["Players can now pick Hob."]


def test_a_wrong_pick_is_given_back_for_another_player_to_take(table):
    ann, bo = table.seat("Ann"), table.seat("Bo")
    table.do("offer", side="party").do("claim", seat=ann, actor="hob")

    assert table.refuses("give_back", seat=bo, actor="hob").code == "forbidden"
    table.do("give_back", seat=ann, actor="hob").do("claim", seat=bo, actor="hob")

    assert table["hob"]["seat"] == bo


def test_a_seat_is_returned_only_by_the_gm_and_only_to_one_who_asked(table):
    ann, phone = table.seat("Ann", "caitlyn"), table.seat("Ann's phone", "hob")
    answer = {"do": "return_seat", "seat": phone}
    assert table.send(answer).code == "illegal"

    table.send({"do": "ask_seat", "seat": ann}, seat=phone)
    assert table.view()["seats"][phone]["asks_for"] == ann
    assert table.send(answer, seat=phone).code == "forbidden"
    table.send(answer | {"agreed": False})
    assert table.view()["seats"][phone] == {"name": "Ann's phone"}

    table.send({"do": "ask_seat", "seat": ann}, seat=phone)
    table.send(answer)
    assert table.view()["seats"] == {ann: {"name": "Ann"}}
    assert players_of(table) == {"caitlyn": ann, "hob": ann, "dray": None}
    assert table.refuses("say", seat=phone, text="Hello").code == "forbidden"


def test_a_seat_can_be_returned_while_the_set_up_is_private():
    table = FightDriver("hex", caitlyn(), start=False, prepared=True)
    ann, phone = table.seat("Ann"), table.seat("Ann")
    table.send({"do": "ask_seat", "seat": ann}, seat=phone)

    table.send({"do": "return_seat", "seat": phone})

    assert as_json(table.updates.of(phone).patch) == [{"op": "remove", "path": f"/seats/{phone}"}]
    assert table.view(ann)["combatants"] == {}


def test_a_request_goes_with_the_seat_that_it_asked_for(table):
    ann, phone = table.seat("Ann"), table.seat("Ann's phone")
    table.send({"do": "ask_seat", "seat": ann}, seat=phone)

    table.send({"do": "unseat", "seat": ann})

    assert table.view()["seats"] == {phone: {"name": "Ann's phone"}}


def test_expelling_is_whole_or_not_at_all(table):
    ann, *strangers = table.seat("Ann", "caitlyn"), table.seat("Spam", "hob"), table.seat("Eggs")

    assert table.refuses("expel", seats=[*strangers, "p9"]).code == "not_found"
    table.do("expel", seats=strangers)

    assert list(table.view()["seats"]) == [ann]
    assert players_of(table) == {"caitlyn": ann, "hob": None, "dray": None}


def test_a_stranger_under_a_players_name_does_not_take_her_words_with_him():
    table = FightDriver("hex", corrections=())
    _, *strangers = table.seat("Ann"), table.seat("Ann"), table.seat("GM"), table.seat("Spam")

    table.do("expel", seats=strangers)

    assert [guest["name"] for guest in table.events()[0]["struck"]] == ["Spam"]
