"""A campaign's token opens nothing outside it, and nothing at all once it is revoked."""

import re
import signal
from contextlib import contextmanager
from typing import get_args
from unittest.mock import Mock

import pytest
from msgspec.structs import fields

from overbear_clients.cli.serve import WEB_FOLDER
from overbear_server.http.routes import new_app
from overbear_server.wire.requests import Question
from tests.support.campaign import ADA, token_of
from tests.support.raw_client import HostedFight, fetch

REVOKED = 4003
SAY = {"do": "say", "text": "Still here."}
OPEN_TO_ALL = re.compile(r"/[fc]/\{\w+\}(/proof|/images/.*)?")
"""A page, which holds nothing until its script has joined; and a picture, whose address is its key."""


@pytest.fixture
def two_servers(redis_server, serve):
    return [serve("--rate-limit", "0", redis_url=redis_server.url) for _ in range(2)]


@contextmanager
def frozen(server):
    """When it wakes it finds the news and a client's command waiting together, and has read neither."""
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_a_command_sent_after_the_revocation_is_taken_in_no_fight_on_any_server(two_servers, create_campaign):
    here, there = two_servers
    campaign = create_campaign(here)
    gm, jo = campaign.join("gm"), campaign.join("player", name="Jo")
    gm.do("add", combatants=[ADA])
    past, current, prepared = (campaign.prepare() for _ in range(3))
    gm.do("begin", fight=past)
    campaign.join("gm", past).do("finish")
    gm.do("begin", fight=current)
    places = (None, past, current)
    for link, token, fights in (("p1", token_of(jo), places), ("gm", token_of(gm), (*places, prepared))):
        sockets = [campaign.join(token, fight, there) for fight in fights]
        with frozen(there):
            renewed = gm.do("reissue", link=link).get("token")
            for socket, fight in zip(sockets, fights, strict=True):
                socket.send("command", command=SAY if fight else {"do": "edit", "actor": "ada", "set": {}})
        assert [each.closing_code() for each in sockets] == [REVOKED] * len(sockets)
    assert SAY["text"].encode() not in campaign.export(renewed)
    assert gm.history()[-1]["events"][0]["type"] == "Reissued"


def test_nor_at_a_server_that_has_not_heard_that_its_fight_is_in_a_campaign(two_servers, create_campaign):
    here, there = two_servers
    with HostedFight(here) as first:
        jo, al = (first.join("player", there, name=name) for name in ("Jo", "Al"))
        with frozen(there):
            campaign = create_campaign(here, fight=first.id, token=first.tokens["gm"])
            campaign.join("gm").do("reissue", link="p1")
            jo.send("command", command=SAY)
        assert jo.closing_code() == REVOKED
        assert SAY["text"].encode() not in campaign.export()
        al.do("say", text="I am.")


def guarded_routes():
    """Every one that names a stream, so that a new one is tried as soon as it exists."""
    for route in new_app(Mock(settings=Mock(web_folder=WEB_FOLDER)), Mock()).routes:
        if route.path.startswith(("/f/", "/c/")) and not OPEN_TO_ALL.fullmatch(route.path):
            yield from ((method, route.path) for method in route.methods - {"HEAD"})


def requests_with(name):
    for kind in get_args(Question):
        if name in {field.name for field in fields(kind)}:
            yield kind.__struct_config__.tag


def test_a_token_opens_nothing_outside_its_campaign(server, campaign, gm, jo, create_campaign, fight):
    other, stranger = create_campaign(server), campaign.connect()
    gm.do("begin", fight=(own := campaign.prepare()))
    other.join("gm").do("begin", fight=(others := other.prepare()))
    fork = campaign.join("gm", own).must("fork")
    outside = {"f": [others, fight.id, fork["fight"]], "c": [other.id]}
    inside = {"f": [own], "c": [campaign.id]}
    tokens = [*gm.must("links", referee=True)["tokens"].values(), token_of(jo)]
    trials = [(token, outside) for token in tokens]
    trials += [(token, inside) for token in (fork["tokens"]["gm"], other.tokens["gm"], server.host_key)]
    routes = list(guarded_routes())
    assert len(routes) >= 7
    for token, streams in trials:
        for method, route in routes:
            for id in streams[route[1]]:
                path = re.sub(r"\{.*?\}", "jsonl", re.sub(r"\{\w+\}", id, route, count=1))
                body = None if method == "GET" else b"{}"
                assert fetch(server, path, method, body, Authorization=f"Bearer {token}")[0] == 403, route
        for where in [{"fight": id} for id in streams["f"]] + [{"campaign": id} for id in streams["c"]]:
            for request in ("join", "invitation"):
                assert stranger.refusal(request, **where, token=token) == "forbidden"
            request = "create_campaign" if "fight" in where else "create"
            assert stranger.refusal(request, **where, token=token, key=server.host_key) == "forbidden"
    assert set(requests_with("token")) == {"join", "invitation", "create", "create_campaign"}


def test_a_token_is_no_host_key_and_reaches_no_other_fight_by_a_command(
    server, campaign, gm, create_campaign
):
    token, others = campaign.tokens["gm"], create_campaign(server).prepare()
    given = {"fight": others, "token": token, "offset": 0, "data": "", "rules": "hex"}
    for request in requests_with("key"):
        assert gm.refusal(request, key=token, **given) == "forbidden", request
    for verb in ("begin", "abandon"):
        assert gm.refusal("command", command={"do": verb, "fight": others}) == "not_found"
    assert gm.refusal("invitation", fight=campaign.id, token=token) == "not_found"
    assert gm.refusal("invitation", campaign=campaign.prepare(), token=token) == "not_found"
    assert gm.refusal("invitation", token=token) == "invalid"
    assert (
        gm.refusal("create", campaign=campaign.id, rules="hex", token=campaign.tokens["player"])
        == "forbidden"
    )
