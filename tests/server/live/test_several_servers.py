"""Two servers on one Redis, and what they do when it fails them."""

import pytest
import redis

from overbear_server.live.snapshots import SHORTEST_FIGHT
from tests.server.store.entries import from_a_later_release
from tests.support.command_line import overbear
from tests.support.programs import wait_until
from tests.support.raw_client import RawClient, fetch, new_id, start_skirmish

BLOW = {"do": "damage", "actor": "orc", "amount": 1}


@pytest.fixture
def start(serve, redis_server):
    return lambda: serve("--rate-limit", "0", redis_url=redis_server.url)


@pytest.fixture
def raw(redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        yield client


def stream_of(raw, fight):
    return next(key for key in raw.scan_iter(f"*{fight}*") if raw.type(key) == b"stream")


def keep_only(raw, fight, commits, change=lambda seq, fields: fields):
    """Rewrites a stream, as a Redis that came back from an older or a corrupted file would hold it."""
    key = stream_of(raw, fight)
    entries = raw.xrange(key, count=commits)
    with raw.pipeline() as together:
        together.delete(key)
        for seq, (id, fields) in enumerate(entries, 1):
            together.xadd(key, change(seq, fields), id=id)
        together.execute()


def event_types(client):
    return [event["type"] for update in client.history() for event in update["events"]]


def test_one_table_spans_servers_with_its_resends_presence_and_revocations(start, create_fight):
    fight, other = create_fight(start()), start()
    gm, player = fight.join("gm"), fight.join("player", other, name="Kim")
    spectator, id = fight.join("spectator", other), new_id()
    start_skirmish(gm)
    first = gm.must("command", id=id, command=BLOW)

    gm_there = fight.join("gm", other)
    assert gm_there.must("command", id=id, command=BLOW) == first
    assert gm_there.refusal("command", id=id, command={**BLOW, "amount": 2}) == "conflict"
    spectator.catch_up(first["seq"])
    assert spectator.hash == gm.hash

    def presence():
        with RawClient(fight.server) as another:
            return another.must("join", fight=fight.id, token=fight.tokens["gm"])["presence"]

    wait_until(lambda: presence() == {"online": ["gm", "p1"], "watching": 1}, "presence")

    gm.do("reissue", link="spectator")
    assert spectator.closing_code() == 4003
    gm.must("delete")
    assert [client.closing_code() for client in (gm, gm_there, player)] == [4004] * 3


def test_allies_acting_at_once_both_happen_and_of_two_that_conflict_one_is_refused(start, create_fight):
    fight, other = create_fight(start()), start()
    here, there = fight.join("gm"), fight.join("gm", other)
    start_skirmish(here)

    def at_once(*commands):
        ids = [
            client.send("command", command=command)
            for client, command in zip((here, there), commands, strict=True)
        ]
        return sorted(client.answer_to(id)["type"] for client, id in zip((here, there), ids, strict=True))

    for _ in range(10):
        assert at_once({"do": "end_turn", "actor": "ada"}, {"do": "end_turn", "actor": "bea"}) == ["ok", "ok"]
        assert at_once({"do": "end_turn", "actor": "orc"}, {"do": "end_turn", "actor": "orc"}) == [
            "ok",
            "refused",
        ]
    assert here.must("view")["view"]["round"] == 11


def test_a_bots_move_happens_once_with_two_servers(start, create_fight):
    fight, other = create_fight(start()), start()
    gm, spectator = fight.join("gm"), fight.join("spectator", other)
    start_skirmish(gm, hp=1_000)
    gm.do("assign", side="party", seat="bot")
    while gm.view["turn"] == "party":
        gm.receive()
    spectator.catch_up(gm.seq)
    assert spectator.view["turn"] == "foes"
    assert event_types(gm).count("TurnStarted") == 2
    assert "refused" not in fight.server.log + other.log


def test_while_the_store_is_away_everyone_is_told_and_then_all_recovers(start, create_fight, redis_server):
    fight = create_fight(start())
    gm, id = fight.join("gm"), new_id()
    start_skirmish(gm)
    redis_server.freeze()
    assert gm.refusal("command", id=id, command=BLOW) == "unavailable"
    assert fight.server.health() == 503
    redis_server.thaw()
    gm.until(lambda message: message.get("store") == "back")
    assert {"type": "status", "store": "away"} in gm.received
    assert fight.server.health() == 200
    assert gm.must("command", id=id, command=BLOW)["seq"] == 4
    assert gm.view["combatants"]["orc"]["hp"] == 29


def test_when_the_store_loses_commits_viewers_are_reset_and_the_dice_get_a_new_chain(
    start, create_fight, raw
):
    fight = create_fight(start())
    gm = fight.join("gm")
    start_skirmish(gm)
    lost = fight.join("player", name="Kim")
    gm.do("roll", dice="d20")
    keep_only(raw, fight.id, 3)
    assert gm.closing_code() == lost.closing_code() == 4000

    again = fight.join("gm", receipt={"seq": gm.seq, "hash": gm.hash})
    assert again.joined["reset"]
    assert event_types(again).count("Rechained") == 1
    assert fight.join("player", name="Lee").joined["seat"] == lost.joined["seat"]
    assert fight.connect().refusal("join", fight=fight.id, token=lost.joined["token"]) == "forbidden"


def test_a_server_that_never_saw_the_lost_commits_learns_of_them_from_a_receipt(start, create_fight, raw):
    fight = create_fight(start())
    gm = fight.join("gm")
    gm.do("roll", dice="d20")
    fight.server.stop()
    keep_only(raw, fight.id, 1)
    fight.server.start()
    assert event_types(fight.join("gm", receipt={"seq": gm.seq, "hash": gm.hash})) == ["Created", "Rechained"]


def test_a_damaged_commit_takes_down_only_its_own_fight_and_the_host_can_delete_it(start, create_fight, raw):
    server = start()
    broken, sound = create_fight(server), create_fight(server)
    start_skirmish(broken.join("gm"))
    server.stop()
    keep_only(raw, broken.id, 3, lambda _, fields: {k: v.replace(b"Orc", b"Elf") for k, v in fields.items()})
    server.start()

    host = broken.connect()
    assert "Commit 2" in host.ask("join", fight=broken.id, token=broken.tokens["gm"])["message"]
    sound.join("gm").do("say", text="undisturbed")
    listed = {row["fight"]: row["status"] for row in host.must("fights", key=server.host_key)["fights"]}
    assert listed == {broken.id: "damaged", sound.id: "setup"}
    host.must("delete", fight=broken.id, key=server.host_key)
    assert len(host.must("fights", key=server.host_key)["fights"]) == 1


def test_damage_behind_a_snapshot_closes_the_table_shows_in_the_list_and_a_backup_mends_it(
    start, create_fight, raw, redis_server, tmp_path
):
    fight = create_fight(server := start())
    gm, store = fight.join("gm"), ("--redis-url", redis_server.url, "--data-dir", server.data_dir)
    start_skirmish(gm)
    while gm.seq < SHORTEST_FIGHT:
        gm.do("say", text="On and on.")
    overbear("backup", tmp_path / "backup", *store)
    server.stop()
    keep_only(
        raw, fight.id, gm.seq, lambda _, entry: {k: v.replace(b"Orc", b"Elf") for k, v in entry.items()}
    )
    server.start()

    def status():
        return fight.connect().must("fights", key=server.host_key)["fights"][0]["status"]

    assert fight.join("gm").closing_code() == 4005
    assert status() == "damaged"
    overbear("restore", tmp_path / "backup", *store, "--fight", fight.id, "--replace")
    assert (status(), fight.join("gm").view) == ("playing", gm.view)


def test_a_commit_from_a_later_release_stops_its_fight_and_is_not_called_damage(start, create_fight, raw):
    server = start()
    fight = create_fight(server)
    gm = fight.join("gm")
    later = from_a_later_release(gm.seq + 1, gm.hash)
    raw.xadd(stream_of(raw, fight.id), {"hash": later.hash, "commit": later.packed}, id="2-0")
    cause = "needs a later release of Overbear. Commit 2 has the field 'luck'"

    assert gm.closing_code() == 4006
    host = fight.connect()
    refusal = host.ask("join", fight=fight.id, token=fight.tokens["gm"])
    assert (refusal["code"], cause in refusal["message"]) == ("needs_upgrade", True)
    (row,) = host.must("fights", key=server.host_key)["fights"]
    assert (row["status"], cause in row["name"]) == ("needs_upgrade", True)
    bearer = f"Bearer {fight.tokens['gm']}"
    assert fetch(server, f"/f/{fight.id}/export.jsonl", Authorization=bearer)[0] == 409


def test_damage_at_a_live_table_closes_it_with_the_reason(start, create_fight, raw):
    fight = create_fight(start())
    gm = fight.join("gm")
    key = stream_of(raw, fight.id)
    raw.xadd(key, dict.fromkeys(raw.xrange(key)[0][1], b"noise"), id="2-0")
    assert gm.closing_code() == 4005
