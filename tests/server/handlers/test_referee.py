"""The referee's link: all that the audit needs, no private talk, and no hand in the fight."""

import json

import pytest

from tests.support.raw_client import fetch, start_skirmish
from tests.support.sample_fight import audited

WHISPER = "the key is under the mat"


@pytest.fixture
def gm(fight):
    start_skirmish(gm := fight.join("gm"))
    return gm


@pytest.fixture
def token(gm):
    assert "referee" not in gm.must("links")["tokens"]
    return gm.must("links", referee=True)["tokens"]["referee"]


def test_he_sees_what_the_gm_sees_by_every_route_but_no_whisper(server, fight, gm, token):
    referee, ana = fight.join(token), fight.join("player", name="Ana")
    ana.do("say", text=WHISPER, to="gm")
    gm.do("say", text=WHISPER, to="p1")
    gm.do("edit", actor="orc", set={"hidden": True, "name": "Lurker"})
    gm.do("roll", dice="d20", secret=True)
    referee.catch_up(gm.do("finish")["seq"])

    assert (referee.joined["role"], referee.joined["seat"]) == ("referee", None)
    assert referee.view == gm.view | {"choices": {}} == referee.must("view", at=gm.seq)["view"]
    referee.history()
    referee.must("report")
    exports = {
        kind: fetch(server, f"/f/{fight.id}/export.{kind}", Authorization=f"Bearer {token}")[2].decode()
        for kind in ("jsonl", "html", "md", "csv")
    }
    assert WHISPER not in json.dumps([referee.received, exports])
    assert "Lurker" in exports["md"]
    results = {check.name: check.result for check in audited(exports["jsonl"]).checks}
    assert (results["rules"], results["secret dice"]) == ("holds", "holds")


def test_his_live_view_never_gains_the_gms_choices(fight, gm, token):
    referee = fight.join(token)
    referee.catch_up(gm.do("end_turn")["seq"])
    assert gm.view["choices"] and referee.view == gm.view | {"choices": {}}


def test_he_can_do_nothing(fight, token):
    referee = fight.join(token)
    attack = {"do": "attack", "actor": "ada", "target": "orc"}
    requests = [("command", {"command": {"do": "say", "text": "Hi"}}), ("odds", {"command": attack})]
    requests += [("moves", {"actor": "ada"}), ("view", {"as": "gm"}), ("history", {"after": 0, "as": "gm"})]
    requests += [(type, {}) for type in ("links", "survivors", "fork", "forecast", "delete")]
    assert {referee.refusal(type, **fields) for type, fields in requests} == {"forbidden"}


def test_the_gm_revokes_it_and_can_make_another(fight, gm, token):
    referee = fight.join(token)
    gm.do("reissue", link="referee")
    assert referee.closing_code() == 4003
    assert fight.connect().refusal("join", fight=fight.id, token=token) == "forbidden"
    fight.join(gm.must("links", referee=True)["tokens"]["referee"])
