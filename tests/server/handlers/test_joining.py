"""One person, one seat."""

import json
from base64 import b64encode

import pytest

from tests.support.command_line import overbear
from tests.support.raw_client import fetch, new_id, start_skirmish


@pytest.fixture
def gm(fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    return gm


def order(client, **command):
    return client.must("command", command=command)


def test_two_tabs_at_once_and_a_replaced_link_lead_to_one_seat(fight, gm):
    device, tabs = new_id(), [fight.connect() for _ in range(4)]
    sent = [
        tab.send("join", fight=fight.id, token=fight.tokens["player"], name="Ann", device=device)
        for tab in tabs
    ]
    assert [tab.answer_to(id)["seat"] for tab, id in zip(tabs, sent, strict=True)] == ["p1"] * 4

    gm.do("reissue", link="player")
    link = gm.must("links")["tokens"]["player"]
    assert fight.connect().must("invitation", fight=fight.id, token=link, device=device)["seat"] == "p1"
    assert fight.join(link, device=device).joined["seat"] == "p1"
    assert fight.join(link, device=new_id()).joined["seat"] == "p2"
    old_link = {"fight": fight.id, "token": fight.tokens["player"], "device": device}
    assert fight.connect().refusal("join", **old_link) == "forbidden"


def test_an_imports_link_leads_to_the_seat_that_the_device_had_in_the_original(server, fight, gm):
    device, host = new_id(), fight.connect()
    fight.join("player", name="Ann", device=device)
    host.must(
        "upload", key=server.host_key, offset=0, data=b64encode(export(fight, "jsonl").encode()).decode()
    )
    made = host.must("import", key=server.host_key)

    joined = host.must("join", fight=made["fight"], token=made["tokens"]["player"], device=device)

    assert (joined["seat"], list(joined["view"]["seats"])) == ("p1", ["p1"])


def test_a_device_is_no_way_round_its_seats_being_reissued(fight, gm):
    device = new_id()
    fight.join("player", name="Ann", device=device)

    gm.do("reissue", link="p1")

    assert fight.join("player", name="Ann", device=device).joined["seat"] == "p2"
    assert device not in export(fight, "jsonl")


def test_watching_with_the_players_link_takes_no_seat_and_ends_with_that_link(fight, gm):
    watcher = fight.join("player", watch=True)

    assert (watcher.joined["role"], watcher.view["seats"]) == ("spectator", {})
    assert watcher.refusal("command", command={"do": "say", "text": "Hello"}) == "forbidden"
    gm.do("reissue", link="player")
    assert watcher.closing_code() == 4003


def test_a_returned_seat_opens_on_both_devices_until_it_is_reissued(fight, gm):
    laptop, phone = fight.join("player", name="Ann"), fight.join("player", name="Ann")
    order(phone, do="ask_seat", seat="p1")
    assert fight.join(phone.joined["token"]).joined["seat"] == "p2"

    order(gm, do="return_seat", seat="p2")

    assert fight.join(phone.joined["token"]).joined["token"] == laptop.joined["token"]
    assert list(gm.must("links")["seats"]) == ["p1"]
    gm.do("reissue", link="p1")
    assert fight.connect().refusal("join", fight=fight.id, token=phone.joined["token"]) == "forbidden"


def export(fight, extension):
    path = f"/f/{fight.id}/export.{extension}"
    return fetch(fight.server, path, Authorization=f"Bearer {fight.tokens['gm']}")[2].decode()


def test_strangers_are_expelled_at_once_with_their_talk_and_the_log_still_verifies(fight, gm, tmp_path):
    ann = fight.join("player", name="Ann")
    strangers = [fight.join("player", name=f"Spammer {number}") for number in range(25)]
    for stranger in strangers:
        stranger.do("say", text="Buy gold")
    strangers[0].do("roll", dice="1d6")
    ann.do("say", text="Who are they")

    gm.do("expel", seats=[stranger.joined["seat"] for stranger in strangers])
    fight.join("player", name="Spammer 0").do("say", text="An honest namesake")

    assert {stranger.closing_code() for stranger in strangers} == {4003}
    (log := tmp_path / "fight.jsonl").write_text(export(fight, "jsonl"), encoding="utf-8")
    replay = overbear("replay", log)
    assert replay.returncode == 0
    for story in (export(fight, "md"), replay.stdout):
        assert "Who are they" in story
        assert "An honest namesake" in story
        assert [word for word in ("gold", "Spammer 1", "rolls 1d6") if word in story] == []


def test_the_survivors_party_is_the_players_side_and_a_failed_carry_makes_no_fight(server, fight, gm):
    gm.do("add", combatants=[{"name": "Spy", "side": "party", "hp": 5, "weight": 99, "hidden": True}])
    gm.do("offer", actor="bea")
    survivors = gm.must("survivors")
    party = [survivors["combatants"][index] for index in survivors["party"]]
    assert [each["name"] for each in party] == ["Ada", "Bea"]

    name, host = new_id(), fight.connect()
    creation = {"key": server.host_key, "rules": "hex", "name": name, "combatants": party}
    assert host.refusal("create", **creation, options={"columns": 1, "rows": 1}) is not None
    assert name not in json.dumps(host.must("fights", key=server.host_key))
    made = host.must("create", **creation)
    assert len(host.must("join", fight=made["fight"], token=made["tokens"]["gm"])["view"]["combatants"]) == 2


def test_each_rule_sets_example_is_a_roster_that_it_takes(server, fight, create_fight):
    for rules in fight.connect().must("catalogue")["rules"]:
        gm = create_fight(server, rules=rules["name"]).join("gm")
        roster = gm.must("roster", text=rules["example"])
        gm.do("add", combatants=roster["combatants"])
        assert (len(gm.view["sides"]), roster["ignored"]) == (2, [])
