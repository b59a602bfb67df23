"""Pings and measured lines."""

from overbear_server import limits
from tests.support.programs import wait_until


def pointings(client):
    client.must("ping")
    return [each for each in client.received if each["type"] == "pointed"]


def test_the_whole_table_sees_a_ping_and_a_line_and_nothing_is_stored(fight):
    gm, ann, spectator = fight.join("gm"), fight.join("player", name="Ann"), fight.join("spectator")
    seq = gm.must("view")["seq"]
    gm.must("point", at="0712")
    ann.must("point", at="0712", to="1012")
    line = {"seat": "p1", "name": "Ann", "at": "0712", "to": "1012", "distance": 3, "text": "3 hexes, 15 ft"}
    for client in (gm, ann, spectator):
        assert pointings(client) == [
            {"type": "pointed", "seat": "gm", "name": "GM", "at": "0712"},
            {"type": "pointed", **line},
        ]
    assert gm.must("view")["seq"] == seq
    assert spectator.refusal("point", at="0712") == "forbidden"
    assert [ann.refusal("point", at="0712", to=to) for to in ("9999", "", "<b>")] == ["invalid"] * 3


def test_a_line_in_shove_is_counted_in_zones(server, create_fight):
    gm = create_fight(server, rules="shove").join("gm")
    gm.must("point", at="C4", to="D5")
    assert pointings(gm)[0]["text"] == "Far, 2 zones away"
    assert gm.refusal("point", at="Z9") == "invalid"


def test_nobody_can_point_out_one_who_is_hidden(server, create_fight):
    sheets = [{"name": name, "side": "foes", "hp": 5} for name in ("Orc", "Spy")]
    fight = create_fight(server, rules="brawl", combatants=sheets)
    gm, ann = fight.join("gm"), fight.join("player")
    gm.do("edit", actor="spy", set={"hidden": True})
    assert gm.refusal("point", at="orc", to="spy") == "illegal"
    assert ann.ask("point", id="a", at="spy") == ann.ask("point", id="a", at="nobody")
    ann.must("point", at="orc")
    assert [each["at"] for each in pointings(ann)] == ["orc"]


def test_it_crosses_servers_but_not_the_screen_and_is_rate_limited(serve, redis_server, create_fight):
    one, other = (serve(redis_url=redis_server.url) for _ in range(2))
    fight = create_fight(one, rules="hex", prepared=True)
    gm, tablet, ann = fight.join("gm"), fight.join("gm", other), fight.join("player", other)
    guest = fight.join("spectator")
    wait_until(lambda: gm.ask("point", at="0101") and pointings(tablet), "the other server to listen")
    assert ann.refusal("point", at="0101") == "illegal"
    gm.do("invite")
    ann.must("point", at="0202")
    wait_until(lambda: pointings(guest), "a ping")
    assert [each["at"] for client in (ann, guest) for each in pointings(client)] == ["0202", "0202"]

    ids = [ann.send("point", at="0303") for _ in range(20 * limits.POINTS_A_SECOND)]
    assert "limit" in {ann.answer_to(id).get("code") for id in ids}
