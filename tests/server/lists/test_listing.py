"""The host's lists come from summaries, and are right whatever became of those."""

import pytest
import redis

from overbear_server import limits
from overbear_server.store.redis.index import MARKS, POSITIONS, ROWS
from tests.server.live.test_several_servers import keep_only
from tests.server.store.entries import zero_page_with
from tests.server.store.test_sqlite import root_page_of
from tests.support.command_line import overbear
from tests.support.programs import wait_until
from tests.support.raw_client import RawClient, start_skirmish

NAMES = ["The mill", "Ambush at the café", "The ford", "MILL race", "The crypt"]


@pytest.fixture
def start(serve, redis_server):
    return lambda: serve("--rate-limit", "0", redis_url=redis_server.url)


@pytest.fixture
def raw(redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        yield client


def listed(server, type="fights", **fields):
    """Every page's rows."""
    rows, after = [], None
    with RawClient(server) as host:
        while True:
            page = host.must(type, key=server.host_key, after=after, **fields)
            rows += page[type]
            if (after := page["next"]) is None:
                return rows


def names(server, type="fights", **fields):
    return [row["name"] for row in listed(server, type, **fields)]


def make_fights(server, create_fight):
    return [create_fight(server, rules="hex", name=name) for name in NAMES]


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_each_list_is_paged_and_searched_by_name(serve, create_fight, store):
    server = serve("--rate-limit", "0", store=store)
    fights = make_fights(server, create_fight)
    host, key = fights[0].connect(), server.host_key
    for name in ("Fridays", "The mill's league"):
        host.must("create_campaign", key=key, name=name)

    assert names(server) == names(server, limit=2) == names(server, search="  ") == NAMES[::-1]
    assert names(server, search="mill", limit=1) == ["MILL race", "The mill"]
    assert names(server, search="CAFE  amb") == ["Ambush at the café"]
    assert names(server, search=".*") == []
    assert names(server, "campaigns", search="mill") == ["The mill's league"]

    host.must("delete", key=key, fight=fights[0].id)
    assert [names(server, search="mill", deleted=each) for each in (False, True)] == [
        ["MILL race"],
        ["The mill"],
    ]
    host.must("undelete", key=key, fight=fights[0].id)
    assert (names(server), names(server, deleted=True)) == (NAMES[::-1], [])
    bad = ({"limit": 0}, {"limit": limits.LISTED_FIGHTS + 1}, {"search": "x" * 257}, {"after": "9:x"})
    assert [host.refusal("fights", key=key, **each) for each in bad] == [
        "invalid",
        "limit",
        "invalid",
        "invalid",
    ]


def test_after_a_restart_a_list_reads_no_commit_and_the_index_holds_no_token(start, create_fight, raw):
    server = start()
    gm = make_fights(server, create_fight)[0].join("gm")
    token = gm.do("reissue", link="gm")["token"]
    server.stop()
    raw.config_resetstat()
    server.start()
    assert listed(server, limit=1)[0]["token"] == token
    assert "cmdstat_xrange" not in raw.info("commandstats")
    assert token[-32:].encode() not in b"".join(raw.hvals(ROWS))


@pytest.mark.parametrize("is_killed", [False, True])
def test_play_on_another_server_shows_before_that_has_written_its_summary(
    start, create_fight, raw, is_killed
):
    playing, listing = start(), start()
    oldest, *_ = make_fights(playing, create_fight)
    assert names(listing) == NAMES[::-1]
    gm = oldest.join("gm")
    start_skirmish(gm)
    gm.do("configure", name="The tower")
    assert b"tower" not in raw.hget(ROWS, oldest.id)
    if is_killed:
        playing.kill9()
    with RawClient(listing) as host:
        (first,) = host.must("fights", key=listing.host_key, limit=1)["fights"]
    assert (first["name"], first["status"]) == ("The tower", "playing")


def test_summaries_are_written_and_marks_removed_with_nobody_asking(start, create_fight, raw):
    fight = create_fight(start())
    with fight.join("gm") as gm:
        gm.do("configure", name="The tower")
    wait_until(lambda: b"tower" in (raw.hget(ROWS, fight.id) or b"") and not raw.exists(MARKS), "its summary")


@pytest.mark.parametrize("lost", [[ROWS], [POSITIONS], [ROWS, POSITIONS, MARKS]])
def test_an_index_that_is_thrown_away_is_rebuilt_by_the_next_list(start, create_fight, raw, lost):
    server = start()
    fights = make_fights(server, create_fight)
    fights[2].join("gm").must("delete")
    before = listed(server), listed(server, deleted=True)
    raw.delete(*lost)
    assert names(server, search="mill") == ["MILL race", "The mill"]
    assert (listed(server, limit=2), listed(server, deleted=True)) == before


def test_a_summary_that_is_garbled_or_ahead_of_its_log_is_made_again(start, create_fight, raw):
    server = start()
    cut, rolled_back, noise, misplaced, _ = make_fights(server, create_fight)
    rolled_back.join("gm").do("configure", name="Never stored")
    server.stop()
    raw.hset(ROWS, mapping={cut.id: raw.hget(ROWS, cut.id)[:-9], noise.id: b"\xff", misplaced.id: b"z z"})
    keep_only(raw, rolled_back.id, 1)
    server.start()
    assert names(server, limit=2) == NAMES[::-1]


def test_what_was_stored_behind_the_indexs_back_is_found_soon_after_a_start(start, create_fight, raw):
    server = start()
    fight = create_fight(server, rules="hex", name="The mill")
    server.stop()
    for part in ("log", "secrets"):
        raw.copy(f"overbear:1:{{{fight.id}}}:{part}", f"overbear:1:{{{'a' * 16}}}:{part}")
    server.start()
    wait_until(lambda: names(server) == ["The mill"] * 2, "the sweep")


def test_a_restore_beside_a_running_server_shows_at_once(serve, create_fight, tmp_path):
    old, new = serve(), serve()
    make_fights(old, create_fight)
    assert names(new) == []
    overbear("backup", tmp_path / "backup", "--data-dir", old.data_dir)
    overbear("restore", tmp_path / "backup", "--data-dir", new.data_dir)
    assert sorted(names(new)) == sorted(NAMES)


def test_lists_on_a_damaged_page_of_sqlite_are_made_again(serve, create_fight):
    server = serve()
    make_fights(server, create_fight)
    server.stop()
    zero_page_with(file := server.data_dir / "fights.sqlite3", root_page_of(file, "index_rows"))
    server.start()
    with RawClient(server) as host:
        wait_until(lambda: host.refusal("fights", key=server.host_key) is None, "the file to be rebuilt")
    assert (names(server), server.health()) == (NAMES[::-1], 200)
