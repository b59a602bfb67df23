"""Commands happen once, in order, and everyone sees the same."""

import socket

import jsonpatch
import pytest

from tests.support.raw_client import new_id, start_skirmish

BLOW = {"do": "damage", "actor": "orc", "amount": 1}


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
def test_the_sender_gets_the_update_before_the_ok_and_all_get_the_same_hash(fight, encoding):
    gm, spectator = fight.join("gm", encoding=encoding), fight.join("spectator")
    answer = gm.do("say", text="hello")
    assert gm.seq == answer["seq"] == 2
    spectator.catch_up(2)
    assert spectator.hash == gm.hash


def test_both_encodings_carry_the_same_messages(fight):
    as_json, as_msgpack = fight.join("gm"), fight.join("gm", encoding="msgpack")
    start_skirmish(as_json)
    as_msgpack.catch_up(as_json.do("overbear", actor="ada", target="orc")["seq"])
    assert as_json.view == as_msgpack.view
    assert as_json.history() == as_msgpack.history()


def test_requests_sent_without_waiting_take_effect_in_order(fight):
    gm = fight.connect()
    gm.send("join", fight=fight.id, token=fight.tokens["gm"])
    ids = [gm.send("command", command={"do": "say", "text": f"line {number}"}) for number in range(300)]
    last = gm.send("view")
    assert [gm.answer_to(id)["seq"] for id in ids] == list(range(2, 302))
    assert gm.answer_to(last)["seq"] == 301


def test_a_resent_command_gets_its_first_ok_and_another_under_its_id_is_a_conflict(fight):
    gm, id = fight.join("gm"), new_id()
    start_skirmish(gm)
    first = gm.must("command", id=id, command=BLOW)
    gm.do("say", text="meanwhile")
    assert gm.must("command", id=id, command=BLOW) == first
    assert gm.refusal("command", id=id, command={**BLOW, "amount": 2}) == "conflict"
    assert gm.view["combatants"]["orc"]["hp"] == 29


@pytest.mark.parametrize("cut", ["mid-frame", "after sending", "after the update", "after the ok"])
def test_wherever_the_socket_is_cut_a_resend_happens_once_and_the_view_is_whole(fight, cut):
    gm, perspective, id = fight.join("gm"), fight.join("gm"), new_id()
    start_skirmish(gm)
    if cut == "mid-frame":
        gm.socket.socket.sendall(b"\x81\xfe\x01\x00mask{")
    else:
        gm.send("command", id=id, command=BLOW)
    if cut == "after the update":
        gm.catch_up(4)
    if cut == "after the ok":
        gm.answer_to(id)
    gm.socket.socket.shutdown(socket.SHUT_RDWR)

    again = fight.join("gm")
    assert again.must("command", id=id, command=BLOW)["seq"] == 4
    perspective.catch_up(4)
    assert again.view == perspective.view == fight.join("gm").view
    assert again.view["combatants"]["orc"]["hp"] == 29


def test_a_resent_create_makes_one_fight(server, fight):
    host, id = fight.connect(), new_id()
    first = host.must("create", id=id, key=server.host_key, rules="hex")
    assert host.must("create", id=id, key=server.host_key, rules="hex") == first
    assert host.must("create", key=server.host_key, rules="hex")["fight"] != first["fight"]


def test_a_resent_first_join_makes_one_seat_and_its_id_is_not_published(fight):
    id = new_id()
    first, second = (fight.join("player", id=id, name="Kim").joined for _ in range(2))
    assert (second["seat"], second["token"], second["seq"]) == (first["seat"], first["token"], first["seq"])
    assert id not in repr(fight.join("gm").history())
    assert fight.join("player", name="Kim").joined["seat"] != first["seat"]


def test_a_refusal_for_want_of_a_die_names_it(fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    answer = gm.ask("command", command={"do": "overbear", "actor": "ada", "target": "orc"}, rolls=[])
    assert (answer["code"], answer["sides"]) == ("needs_roll", 20)


def test_history_comes_in_pages_whose_patches_rebuild_every_past_view(fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    gm.do("overbear", actor="ada", target="orc")
    gm.do("undo")
    assert [update["seq"] for update in gm.must("history", after=1, limit=2)["updates"]] == [2, 3]
    assert gm.must("history", after=99)["updates"] == []
    view = {}
    for update in gm.history():
        view = jsonpatch.apply_patch(view, update["patch"])
        assert view == gm.must("view", at=update["seq"])["view"] | {"choices": {}}
    assert view == gm.view | {"choices": {}}
    assert [gm.refusal("view", at=at) for at in (0, 99)] == ["invalid", "invalid"]


def test_a_spectators_coming_is_no_commit_and_only_the_gm_counts_them(fight):
    gm, player = fight.join("gm"), fight.join("player", name="Kim")
    spectators = [fight.join("spectator") for _ in range(3)]
    assert gm.until(lambda message: message.get("watching") == 3)["online"] == ["gm", "p1"]
    assert gm.must("view")["seq"] == 2
    for other in (player, *spectators):
        other.must("ping")
        assert "watching" not in repr(other.received)


def test_a_receipt_that_is_not_in_the_history_resets_the_client(fight):
    gm = fight.join("gm")
    gm.do("say", text="hello")
    receipts = [{"seq": 2, "hash": gm.hash}, {"seq": 2, "hash": "0" * 64}, {"seq": 9, "hash": gm.hash}]
    assert [fight.join("spectator", receipt=r).joined["reset"] for r in receipts] == [False, True, True]
