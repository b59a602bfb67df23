"""Founding a campaign on a fight, deleting it, and backing it up."""

from base64 import b64encode

import pytest

from overbear_domain.analysis.audit.verdict import Receipt
from tests.server.campaigns.test_one_file import audit, upload
from tests.support.campaign import ADA, ORC, fresh_view, token_of
from tests.support.command_line import overbear
from tests.support.raw_client import fetch, start_skirmish

DELETED = 4004


@pytest.mark.parametrize("is_finished", [False, True])
def test_a_fight_becomes_the_first_of_a_campaign(server, fight, create_campaign, is_finished):
    table = fight.join("gm")
    start_skirmish(table)
    gone, jo = fight.join("player", name="Al"), fight.join("player", name="Jo", device="the-laptop-of-jo")
    table.do("assign", actor="ada", seat="p2")
    table.do("unseat", seat="p1")
    table.do("reissue", link="spectator")
    table.do("damage", actor="ada", amount=7)
    if is_finished:
        table.do("finish")
    founding = {"id": "the-founding", "fight": fight.id, "token": fight.tokens["gm"]}
    campaign = create_campaign(server, **founding)
    assert create_campaign(server, **founding).id == campaign.id
    assert fresh_view(jo)["campaign"] == campaign.id
    assert table.refusal("create_campaign", key=server.host_key, **founding | {"id": "again"}) == "illegal"
    if not is_finished:
        table.do("damage", actor="ada", amount=1)
        table.do("finish")

    seat = campaign.join(fight.tokens["player"], device="the-laptop-of-jo")
    assert (token_of(seat), list(seat.view["party"])) == (token_of(jo), ["ada"])
    assert (seat.view["party"]["ada"]["hp"], seat.view["party"]["ada"]["seat"]) == (22 + is_finished, "p2")
    assert seat.view["fights"][fight.id]["status"] == "finished"
    assert campaign.join("player", name="Al").joined["seat"] == "p3"
    for revoked in (token_of(gone), fight.tokens["spectator"]):
        assert campaign.connect().refusal("join", campaign=campaign.id, token=revoked) == "forbidden"


def test_a_founding_that_is_refused_leaves_the_fight_as_it_was(server, fight):
    request = {"key": server.host_key, "fight": fight.id, "token": fight.tokens["gm"]}
    assert fight.connect().refusal("create_campaign", **request, name="n" * 101) == "invalid"
    assert fight.connect().refusal("create_campaign", **request, party=["nobody"]) == "not_found"
    assert "campaign" not in fight.join("player").view


def test_only_its_gm_makes_a_campaign_of_a_fight(server, fight):
    request = {"key": server.host_key, "fight": fight.id, "token": fight.tokens["player"]}
    assert fight.connect().refusal("create_campaign", **request) == "forbidden"


def test_a_fight_that_is_still_being_prepared_stays_unseen(server, create_fight, create_campaign):
    fight = create_fight(server, rules="brawl", prepared=True, combatants=[ORC])
    fight.join("gm").do("configure", name="The ambush")
    campaign = create_campaign(server, fight=fight.id, token=fight.tokens["gm"])
    assert campaign.join("spectator").view["fights"] == {}
    assert b"ambush" not in campaign.export("spectator")
    campaign.join("gm").do("begin", fight=fight.id)
    assert list(fight.join("spectator").view["combatants"]) == ["orc"]


def test_a_founding_never_takes_the_foes_for_the_party(server, create_fight, create_campaign):
    for side, party, shown in (("foes", None, []), ("foes", ["orc"], ["orc"]), ("Party", None, ["orc"])):
        fight = create_fight(server, rules="brawl", combatants=[ORC | {"side": side}])
        campaign = create_campaign(server, fight=fight.id, token=fight.tokens["gm"], party=party)
        assert list(campaign.join("spectator").view["party"]) == shown


def test_a_campaign_is_deleted_and_brought_back_with_its_fights(server, campaign, gm, jo):
    discarded, prepared, current = (campaign.prepare() for _ in range(3))
    campaign.join("gm", discarded).must("delete")
    gm.until(lambda _: list(gm.view["prepared"]) == [prepared, current])
    gm.do("begin", fight=current)
    seat, host = campaign.join(token_of(jo), current), campaign.connect()
    assert jo.refusal("delete") == "forbidden"
    gm.must("delete")
    assert (jo.closing_code(), seat.closing_code()) == (DELETED, DELETED)

    host.must("undelete", key=server.host_key, fight=campaign.id)
    gm = campaign.join("gm")
    assert (gm.view["current"], list(gm.view["prepared"])) == (current, [prepared])
    assert campaign.join(token_of(jo), current).joined["seat"] == "p1"
    assert host.refusal("join", fight=discarded, token=campaign.tokens["gm"]) == "not_found"

    gm.must("delete")
    host.must("erase", key=server.host_key, fight=campaign.id)
    deleted = {row["fight"] for row in host.must("fights", key=server.host_key, deleted=True)["fights"]}
    assert deleted & {campaign.id, discarded, prepared, current} == {discarded}


def test_deleting_the_fight_under_way_frees_the_party_and_shows(server, campaign, gm):
    gm.do("begin", fight=(fight := campaign.prepare()))
    campaign.connect().must("delete", key=server.host_key, fight=fight)
    gm.do("begin", fight=campaign.prepare())
    assert gm.view["fights"][fight]["status"] == "abandoned"


def test_an_imported_fight_leaves_its_campaign_behind(server, campaign, gm):
    gm.do("begin", fight=(fight := campaign.prepare()))
    log = fetch(server, f"/f/{fight}/export.jsonl", Authorization=f"Bearer {campaign.tokens['gm']}")[2]
    host = campaign.connect()
    host.must("upload", key=server.host_key, offset=0, data=b64encode(log).decode())
    made = host.must("import", key=server.host_key)
    assert host.refusal("join", fight=made["fight"], token=campaign.tokens["gm"]) == "forbidden"
    assert "campaign" not in campaign.join(made["tokens"]["player"], made["fight"]).view


@pytest.mark.parametrize("stores", [("sqlite", "redis"), ("redis", "sqlite")])
def test_all_of_a_campaign_comes_through_a_backup_into_the_other_store(
    serve, create_campaign, tmp_path, stores
):
    old, new = (serve("--rate-limit", "0", store=store) for store in stores)
    campaign = create_campaign(old)
    gm, jo = campaign.join("gm"), campaign.join("player", name="Jo", device="the-laptop-of-jo")
    portrait = upload(old, f"c/{campaign.id}", campaign.tokens["gm"], "red")
    gm.do("add", combatants=[ADA | {"image": portrait["image"], "note": "The lost heir"}])
    gm.do("assign", actor="ada", seat="p1")
    gm.do("house_rules", rules="shove", options={"lanes": 4})
    gm.do("keep_bestiary", name="Caves", combatants=[ORC])
    gm.do("reissue", link="spectator")
    finished, current, _ = (campaign.prepare() for _ in range(3))
    for fight in (finished, current):
        gm.do("begin", fight=fight)
        (table := campaign.join("gm", fight)).do("damage", actor="ada", amount=3)
        if fight == finished:
            table.do("finish")
    whole = campaign.export()
    overbear("backup", file := tmp_path / "backup", "--data-dir", old.data_dir).check_returncode()
    overbear("restore", file, "--data-dir", new.data_dir).check_returncode()

    campaign.server = new
    # A restore only adds: a commit to each stream, which each header counts.
    kept = {line for line in whole.splitlines() if not line.startswith(b'{"log"')}
    assert kept <= set(campaign.export().splitlines())
    assert campaign.join("gm").view == fresh_view(gm)
    assert campaign.join("player", device="the-laptop-of-jo").joined["seat"] == jo.joined["seat"]
    assert (
        campaign.connect().refusal("join", campaign=campaign.id, token=campaign.tokens["spectator"])
        == "forbidden"
    )
    assert fetch(new, f"/{portrait['url']}")[0] == 200
    campaign.join("gm", current).do("finish")
    assert campaign.join(token_of(jo), device="the-laptop-of-jo").view["party"]["ada"]["hp"] == 14
    assert audit(campaign.export(), Receipt(gm.hash, gm.seq)).fault is None


def test_a_backup_holds_a_campaign_whole(serve, create_campaign, tmp_path):
    old, new, file = serve("--rate-limit", "0"), serve("--rate-limit", "0"), tmp_path / "backup"
    campaign = create_campaign(old)
    create_campaign(old).prepare()
    gm, jo = campaign.join("gm"), campaign.join("player", name="Jo")
    gm.do("add", combatants=[ADA])
    gm.do("begin", fight=(fight := campaign.prepare()))
    campaign.join("gm", fight).do("damage", actor="ada", amount=6)
    assert "Saved 2 fights and 2 campaigns" in overbear("backup", file, "--data-dir", old.data_dir).stdout

    restored = overbear("restore", file, "--data-dir", new.data_dir, "--fight", campaign.id)
    assert "Restored 1 fight and 1 campaign." in restored.stdout
    campaign.join("gm", fight, new).do("finish")
    assert campaign.join(token_of(jo), server=new).view["party"]["ada"]["hp"] == 14

    gm.do("unseat", seat="p1")
    overbear("restore", file, "--data-dir", old.data_dir, "--fight", campaign.id, "--replace")
    for where in ({"campaign": campaign.id}, {"fight": fight}):
        assert campaign.connect().refusal("join", **where, token=token_of(jo)) == "forbidden"
