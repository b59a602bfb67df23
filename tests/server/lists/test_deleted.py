"""A deleted fight can be brought back for a week, and is then erased."""

import sqlite3
from contextlib import closing

from tests.support.programs import wait_until
from tests.support.raw_client import new_id

WEEK_MS = 7 * 24 * 3600 * 1000


def test_the_host_brings_back_what_a_gm_deleted_with_its_links(server, fight):
    gm, player = fight.join("gm"), fight.join("player", name="Kim")
    gm.do("configure", name="The ford")
    gm.must("delete")
    host, named = fight.connect(), {"fight": fight.id, "key": server.host_key}
    assert host.refusal("join", fight=fight.id, token=fight.tokens["gm"]) == "not_found"
    rows = host.must("fights", key=server.host_key, deleted=True)["fights"]
    (row,) = [row for row in rows if row["fight"] == fight.id]
    assert (row["name"], row["until"] - row["time"]) == ("The ford", WEEK_MS)

    for _ in range(2):
        host.must("undelete", **named)
    assert fight.join(player.joined["token"]).hash == gm.hash
    assert host.refusal("erase", **named) == "illegal"
    host.must("delete", **named)
    host.must("erase", **named)
    assert host.refusal("undelete", **named) == "not_found"


def test_a_resent_create_does_not_revive_a_deleted_fight(server, fight):
    host, request = fight.connect(), {"id": new_id(), "key": server.host_key, "rules": "hex"}
    host.must("delete", fight=host.must("create", **request)["fight"], key=server.host_key)
    assert host.refusal("create", **request) == "not_found"


def test_after_a_week_its_talk_is_in_no_file(serve, create_fight):
    server = serve(store="sqlite")
    old, recent = create_fight(server), create_fight(server)
    for fight, words in ((old, "swordfish"), (recent, "halibut")):
        gm = fight.join("gm")
        gm.do("say", text=words)
        gm.must("delete")
    server.stop()
    with closing(sqlite3.connect(server.data_dir / "fights.sqlite3")) as database, database:
        for fight, age in ((old, WEEK_MS), (recent, WEEK_MS - 3_600_000)):
            database.execute("UPDATE hidden SET time = time - ? WHERE fight = ?", (age, fight.id))
    server.start()

    def on_disk():
        return b"".join(path.read_bytes() for path in server.data_dir.glob("fights.sqlite3*"))

    wait_until(lambda: b"swordfish" not in on_disk(), "the fight to be erased")
    assert b"halibut" in on_disk()
    rows = old.connect().must("fights", key=server.host_key, deleted=True)["fights"]
    assert [row["fight"] for row in rows] == [recent.id]
