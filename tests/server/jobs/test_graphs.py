"""The graph of chances on a real server: who gets it, and that it is worked out once and kept."""

import time

import msgspec
import pytest
import redis

from overbear_server.jobs.graph_store import KeptGraph
from tests.support.graphs import finished_graph
from tests.support.hex import caitlyn, dray
from tests.support.raw_client import fetch


def begin(gm):
    gm.do("add", combatants=[caitlyn(hp=1, damage="1d6"), dray(hp=1, damage="1d6", name="*Dray*")])
    gm.do("start", order=["party", "foes"])


def strike(gm, *rolls):
    gm.must("command", command={"do": "attack", "actor": "caitlyn", "target": "dray"}, rolls=rolls)


def exported(fight, extension, who):
    path, token = f"/f/{fight.id}/export.{extension}", fight.tokens[who]
    return fetch(fight.server, path, Authorization=f"Bearer {token}")[2].decode()


def test_with_closed_sheets_only_the_gm_and_a_referee_have_it_until_it_is_published(fight):
    gm, spectator = fight.join("gm"), fight.join("spectator")
    assert gm.must("chances")["chances"]["points"] == []
    begin(gm)
    strike(gm, 20, 6)
    gm.do("finish")
    graph = finished_graph(gm)
    assert (graph["state"], graph["withheld"], len(graph["turning_points"])) == (
        "ready",
        ["closed_sheets"],
        1,
    )
    assert finished_graph(fight.join(gm.must("links", referee=True)["tokens"]["referee"])) == graph
    assert finished_graph(spectator) == graph | {"state": "withheld", "points": [], "turning_points": []}

    assert "## Turning points\n\n- Round 1: Caitlyn hits \\*Dray\\*" in exported(fight, "md", "gm")
    assert '"turning_points"' in exported(fight, "html", "gm")
    assert "urning point" not in exported(fight, "md", "spectator")
    assert '"turning_points"' not in exported(fight, "html", "spectator")

    gm.do("publish")
    assert finished_graph(fight.join("spectator")) == graph | {"withheld": []}
    assert "## Turning points" in exported(fight, "md", "spectator")


def test_it_follows_a_fight_through_an_undo_once_the_gm_shows_it(fight):
    gm, spectator = fight.join("gm"), fight.join("spectator")
    gm.do("configure", open_sheets=True)
    begin(gm)
    assert finished_graph(spectator)["withheld"] == ["under_way"]
    gm.do("show_chances")
    first = finished_graph(spectator)
    assert spectator.view["shows_chances"] and len(first["points"]) == 1
    strike(gm, 20, 6)
    assert finished_graph(spectator)["points"][-1]["chances"] == {"party": 1, "foes": 0}
    gm.do("undo")
    assert finished_graph(spectator) == first


@pytest.fixture
def kept(redis_server):
    """A fight's named values, as Redis holds them."""
    with redis.Redis.from_url(redis_server.url) as client:

        class Kept:
            def __init__(self, fight):
                (self.key,) = (key for key in client.scan_iter(f"*{fight.id}*") if b"values" in key)

            def graph(self):
                return msgspec.msgpack.decode(client.hget(self.key, "chances-1"), type=KeptGraph)

            def put(self, name, value):
                client.hset(self.key, name, value)

        yield Kept


def test_it_is_kept_for_every_server_and_shown_only_for_the_log_that_it_was_made_from(
    serve, redis_server, create_fight, kept
):
    one, other = (serve(redis_url=redis_server.url) for _ in range(2))
    fight = create_fight(one)
    begin(gm := fight.join("gm"))
    graph = finished_graph(gm)
    one.stop()
    gm = fight.join("gm", other)
    assert gm.must("chances")["chances"] == graph

    # As after a restore to another history, and while a server that has since died held the work.
    values = kept(fight)
    before = values.graph()
    values.put("chances-1", msgspec.msgpack.encode(msgspec.structs.replace(before, hash="0" * 64)))
    values.put("chances-1-lease", f"{(expires := int(time.time()) + 3)} gone")
    assert gm.must("chances")["chances"] == graph | {"state": "working", "points": []}
    assert finished_graph(gm) == graph
    assert time.time() >= expires
    assert values.graph().estimates == before.estimates

    values.put("chances-1", msgspec.msgpack.encode(msgspec.structs.replace(before, seconds=1e6)))
    strike(gm, 2)
    assert finished_graph(gm) == graph | {"state": "spent"}

    values.put("chances-1", b"damaged")
    assert finished_graph(gm)["state"] == "ready"
