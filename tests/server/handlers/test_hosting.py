"""Making fights, and the GM's requests that are not commands."""

import base64

import pytest
import segno
from hypothesis import given
from hypothesis import strategies as st

from overbear_server import limits
from overbear_server.wire.refusals import FAULT
from tests.support.command_line import overbear
from tests.support.raw_client import RawClient, fetch, new_id, start_skirmish

ROSTER = "name,side,hp,weight\nImp,foes,3,20\n"
JUNK = [b"null", b"1e999", b"\n", b"[" * 5_000, b"\\ud800", b"9" * 5_000]


def export(fight, role="gm"):
    token = fight.tokens[role]
    return fetch(fight.server, f"/f/{fight.id}/export.jsonl", Authorization=f"Bearer {token}")[2]


def test_every_sample_in_the_catalogue_is_ready_to_start(server, fight, create_fight):
    samples = fight.connect().must("catalogue")["samples"]
    assert samples
    for sample in samples:
        gm = create_fight(server, sample=sample["id"]).join("gm")
        gm.do("start")
        assert (gm.view["name"], gm.view["rules"]) == (sample["name"], sample["rules"])


@pytest.mark.parametrize(
    "fields", [{}, {"rules": "chess"}, {"sample": "none"}, {"rules": "hex", "options": "not = = toml"}]
)
def test_a_fight_that_cannot_be_made_is_refused(server, fight, fields):
    assert fight.connect().refusal("create", key=server.host_key, **fields) == "invalid"


def test_house_rules_are_read_from_a_file_in_any_encoding(server, fight, create_fight):
    data = base64.b64encode("columns = 3".encode("utf-16")).decode()
    assert create_fight(server, rules="hex", options_data=data).join("gm").view["board"]["columns"] == 3
    picture = base64.b64encode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").decode()
    for fields in [{"options_data": picture}, {"options_data": data, "options": {}}]:
        assert fight.connect().refusal("create", key=server.host_key, rules="hex", **fields) == "invalid"


def test_a_rosters_encoding_can_be_chosen(fight):
    data = base64.b64encode(ROSTER.replace("Imp", "Ζεύς").encode("cp1253")).decode()
    assert fight.join("gm").must("roster", data=data, encoding="cp1253")["combatants"][0]["name"] == "Ζεύς"


def test_another_create_under_the_same_id_is_a_conflict(server, fight):
    host, id = fight.connect(), new_id()
    host.must("create", id=id, key=server.host_key, rules="hex", name="One")
    assert host.refusal("create", id=id, key=server.host_key, rules="hex", name="Another") == "conflict"


def test_the_hosts_list_follows_the_fights_latest_first(serve, create_fight):
    server = serve()
    first, second = create_fight(server), create_fight(server)
    host = first.connect()
    assert len(host.must("fights", key=server.host_key)["fights"]) == 2
    gm = first.join("gm")
    start_skirmish(gm)
    gm.do("configure", name="Renamed")
    token = gm.do("reissue", link="gm")["token"]
    latest, earlier = host.must("fights", key=server.host_key)["fights"]
    assert [latest[field] for field in ("name", "status", "round", "token")] == [
        "Renamed",
        "playing",
        1,
        token,
    ]
    assert earlier["fight"] == second.id


def test_invitations_carry_the_public_url_in_their_codes(serve, fight, create_fight):
    assert fight.join("gm").must("links")["local_only"]
    fight = create_fight(serve("--public-url", "https://club.test/games/"))
    links = fight.join("gm").must("links")
    assert (links["base"], links["local_only"], links["tokens"]) == (
        "https://club.test/games",
        False,
        fight.tokens,
    )
    code = segno.make(f"https://club.test/games/f/{fight.id}#{fight.tokens['player']}", error="m")
    assert [[int(cell) for cell in row] for row in links["qr"]["player"]] == [
        list(row) for row in code.matrix
    ]


def test_a_roster_is_read_from_text_or_a_file_and_its_survivors_carry_their_wounds_on(
    server, fight, create_fight
):
    gm = fight.join("gm")
    read = gm.must("roster", data=base64.b64encode(ROSTER.encode("utf-16")).decode(), name="foes.csv")
    assert read["combatants"] == gm.must("roster", text=ROSTER)["combatants"]
    assert [gm.refusal("roster", **fields) for fields in ({}, {"data": "?"}, {"text": "hp\nmany"})] == [
        "invalid"
    ] * 3
    gm.do("add", combatants=read["combatants"] * 2)
    gm.do("damage", actor="imp", amount=1)
    gm.do("damage", actor="imp-2", amount=99)
    survivors = gm.must("survivors")
    for combatants in (survivors["combatants"], gm.must("roster", text=survivors["csv"])["combatants"]):
        next_gm = create_fight(server).join("gm")
        next_gm.do("add", combatants=combatants)
        assert [(each["hp"], each["max_hp"]) for each in next_gm.view["combatants"].values()] == [(2, 3)]


def test_a_fork_starts_from_its_moment_once_and_leaves_the_original_alone(fight):
    gm, id = fight.join("gm"), new_id()
    start_skirmish(gm)
    gm.do("damage", actor="orc", amount=5)
    made = gm.must("fork", id=id, at=3)
    assert gm.must("fork", id=id, at=3) == made
    view = fight.connect().must("join", fight=made["fight"], token=made["tokens"]["gm"])["view"]
    assert (view["origin"]["fight"], view["origin"]["seq"]) == (fight.id, 3)
    assert view["combatants"]["orc"]["hp"] == 30
    assert gm.must("view")["seq"] == 4
    headers = {"Authorization": f"Bearer {made['tokens']['spectator']}"}
    recap = fetch(fight.server, f"/f/{made['fight']}/export.md", **headers)[2].decode()
    assert f"This fight branches off {gm.view['name']}, in round 1." in recap


def test_the_gm_can_look_through_a_players_eyes(fight):
    gm, player = fight.join("gm"), fight.join("player", name="Kim")
    start_skirmish(gm)
    gm.do("edit", actor="orc", set={"hidden": True})
    gm.do("assign", actor="ada", seat="p1")
    assert gm.must("view", **{"as": "p1"})["view"] == player.must("view")["view"]
    assert gm.history(**{"as": "p1"}) == player.history()
    assert gm.refusal("view", **{"as": "p9"}) == "not_found"


def test_publishing_sends_viewers_back_for_the_whole_history(fight):
    gm, spectator = fight.join("gm"), fight.join("spectator")
    gm.do("add", combatants=[{"name": "Lurker", "side": "foes", "hp": 3, "weight": 20, "hidden": True}])
    gm.do("finish")
    assert "Lurker" not in repr([spectator.history(), spectator.must("report"), export(fight, "spectator")])
    gm.do("publish")
    assert spectator.closing_code() == 4000
    assert "Lurker" in repr(fight.join("spectator").must("view", at=2))


def test_an_export_imports_into_a_local_server_and_play_goes_on(serve, fight, tmp_path):
    gm = fight.join("gm")
    start_skirmish(gm)
    for _ in range(60):
        gm.do("say", text="\N{DRAGON}" * 2_000)
    gm.do("roll", dice="d20")
    (file := tmp_path / "fight.jsonl").write_bytes(export(fight))
    assert file.stat().st_size > 2**20

    other = serve(host_key=None)
    done = overbear("import", file, "--port", other.port, "--data-dir", other.data_dir)
    id, token = done.stdout.strip().removeprefix(f"{other.url}/f/").split("#")
    with RawClient(other) as again:
        again.must("join", fight=id, token=token, receipt={"seq": gm.seq, "hash": gm.hash})
        assert (again.view, again.joined["reset"]) == (gm.view | {"imported": True}, False)
        again.do("overbear", actor="ada", target="orc")


def test_an_import_is_audited_before_anything_is_stored(serve, fight, tmp_path):
    start_skirmish(fight.join("gm"))
    other, file = serve(), tmp_path / "fight.jsonl"
    for content in (export(fight).replace(b"Orc", b"Elf"), export(fight, "spectator"), b"", b"\xff\xfe"):
        file.write_bytes(content)
        done = overbear("import", file, "--server", other.host_link)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    with RawClient(other) as host:
        assert host.must("fights", key=other.host_key)["fights"] == []
    assert "Traceback" not in other.log


def test_a_mangled_import_is_refused_or_loads(server, fight):
    gm, host = fight.join("gm"), fight.connect()
    start_skirmish(gm)
    gm.do("overbear", actor="ada", target="orc")
    whole = export(fight)

    @given(st.integers(0, len(whole)), st.integers(0, 40), st.binary(max_size=3) | st.sampled_from(JUNK))
    def attempt(at, cut, junk):
        data = base64.b64encode(whole[:at] + junk + whole[at + cut :]).decode()
        host.must("upload", key=server.host_key, offset=0, data=data)
        answer = host.ask("import", key=server.host_key)
        if answer["type"] == "ok":
            assert host.must("join", fight=answer["fight"], token=answer["tokens"]["gm"])["seq"] > 1
        assert answer.get("message") != FAULT.message

    attempt()


def test_forks_have_a_limit_and_no_fight_leaves_the_hosts_list(serve, create_fight):
    server = serve("--rate-limit", "0", store="sqlite")
    first = create_fight(server)
    gm, host, id = first.join("gm"), first.connect(), new_id()
    fork = gm.must("fork", id=id)
    forks_gm = first.connect()
    forks_gm.must("join", fight=fork["fight"], token=fork["tokens"]["gm"])
    made = [first.id, fork["fight"], *(forks_gm.must("fork")["fight"] for _ in range(limits.FORKS - 1))]
    assert (gm.refusal("fork"), forks_gm.refusal("fork")) == ("limit", "limit")
    assert gm.must("fork", id=id) == fork
    host.must("delete", fight=made[-1], key=server.host_key)
    assert gm.refusal("fork") == "limit"
    host.must("erase", fight=made.pop(), key=server.host_key)
    made.append(gm.must("fork")["fight"])

    made += [host.must("create", key=server.host_key, rules="hex")["fight"] for _ in range(410)]
    latest = host.must("fights", key=server.host_key)
    older = host.must("fights", key=server.host_key, after=latest["next"])
    assert sorted(row["fight"] for row in latest["fights"] + older["fights"]) == sorted(made)
    assert (len(latest["fights"]), older["next"]) == (limits.LISTED_FIGHTS, None)
    assert host.refusal("fights", key=server.host_key, after="yesterday") == "invalid"
