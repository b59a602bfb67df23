"""A campaign as one file: exported, audited and imported. And its portraits, on their way in and out."""

import io
import json
from base64 import b64encode

import pytest
from PIL import Image

from overbear_domain.analysis.audit.campaign_auditor import CampaignAuditor, CampaignExhibits
from overbear_domain.analysis.audit.verdict import Receipt
from overbear_domain.log.hash_chain import hash_of, seal_of
from tests.support.campaign import fresh_view, token_of
from tests.support.command_line import overbear
from tests.support.raw_client import fetch


def audit(log, *receipts):
    return CampaignAuditor(CampaignExhibits(receipts)).audit(io.BytesIO(log))


def upload(server, place, token, colour):
    Image.new("RGB", (64, 64), colour).save(file := io.BytesIO(), "PNG")
    status, _, body = fetch(
        server, f"/{place}/images", "POST", file.getvalue(), Authorization=f"Bearer {token}"
    )
    assert status == 201, body
    return json.loads(body)


def imported(campaign, log, **fields):
    host, key = campaign.connect(), campaign.server.host_key
    host.must("upload", key=key, offset=0, data=b64encode(log).decode())
    return host.ask("import", key=key, **fields)


@pytest.fixture
def fights(campaign, gm, jo):
    """One finished, one under way and one prepared. Ada has lost 3 hit points in each of the first two."""
    fights = [
        campaign.prepare(rules, name=name)
        for rules, name in (("hex", "First"), ("brawl", "Second"), ("shove", "Ambush"))
    ]
    for fight in fights[:2]:
        gm.do("begin", fight=fight)
        table = campaign.join("gm", fight)
        table.do("damage", actor="ada", amount=3)
        if fight == fights[0]:
            table.do("finish")
    return fights


def test_portraits_go_into_a_fight_and_come_home(server, campaign, gm, jo):
    red = upload(server, f"c/{campaign.id}", token_of(jo), "red")
    assert fetch(server, f"/{red['url']}")[0] == 200
    jo.do("edit", actor="ada", set={"image": red["image"]})
    assert (
        jo.refusal("command", command={"do": "edit", "actor": "ada", "set": {"image": "0" * 64}})
        == "not_found"
    )
    gm.do("begin", fight=(fight := campaign.prepare()))
    table = campaign.join("gm", fight)
    assert table.view["combatants"]["ada"]["image"] == red["image"]
    assert fetch(server, f"/f/{fight}/images/{red['image']}")[0] == 200

    blue = upload(server, f"f/{fight}", campaign.tokens["gm"], "blue")["image"]
    table.do("edit", actor="bea", set={"image": blue})
    table.do("finish")
    assert fresh_view(jo)["party"]["bea"]["image"] == blue
    made = imported(campaign, campaign.export())
    for id in (campaign.id, made["campaign"]):
        assert fetch(server, f"/c/{id}/images/{blue}/small")[0] == 200


def test_each_copy_is_sound_and_only_the_gms_has_what_is_prepared(campaign, jo, fights):
    fresh_view(jo)
    for who, count in (("gm", 3), ("spectator", 2), (token_of(jo), 2)):
        verdict = audit(log := campaign.export(who), Receipt(jo.hash, jo.seq))
        assert (verdict.fault, len(verdict.fights)) == (None, count)
        assert (b"Ambush" in log, fights[2].encode() in log) == (who == "gm",) * 2
    assert audit(b"\xff\xfe" + log.decode().replace("\n", "\r\n").encode("utf-16-le")).fault is None
    assert "not the one on the receipt" in audit(log, Receipt("0" * 64, jo.seq)).fault


def test_the_audit_says_whose_seat_was_opened_elsewhere_between_fights(campaign, gm, jo):
    campaign.join(gm.must("links")["seats"]["p1"])
    assert audit(campaign.export("spectator")).worth_a_look == ("Jo's seat is opened on a new device.",)


@pytest.mark.parametrize("who", ["gm", "spectator"])
def test_a_fight_that_was_dropped_or_swapped_shows(campaign, fights, who):
    own, first, second, *_ = campaign.export(who).split(b'{"part":')
    divider, log = first.partition(b"\n")[0], second.partition(b"\n")[2]
    assert audit(b'{"part":'.join([own, second])).fault == "Fight 1, First: It was deleted or left out."
    assert audit(b'{"part":'.join([own, divider + b"\n" + log, second])).fault.startswith("Fight 1, First: ")
    assert "was altered" in audit(own.replace(b"Ada", b"Eve")).fault


def test_a_host_who_heals_the_party_on_its_way_home_is_found_out(campaign, gm):
    gm.do("begin", fight=(fight := campaign.prepare()))
    table = campaign.join("gm", fight)
    table.do("damage", actor="ada", amount=7)
    table.do("finish")
    own, rest = campaign.export().split(b'{"part":')
    header, *earlier, last = own.splitlines()
    for true, false in (
        (b'"hp":13', b'"hp":14'),
        (b'"value":13', b'"value":14'),
        (b'wounds":7', b'wounds":6'),
        (b'"value":7}', b'"value":6}'),
    ):
        last = last.replace(true, false)
    commit = json.loads(last)
    commit["hash"] = hash_of(commit["seq"], commit["prev"], commit["open"], seal_of(commit["closed"]))
    lines = [
        json.dumps(json.loads(header) | {"head": commit["hash"]}).encode(),
        *earlier,
        json.dumps(commit).encode(),
    ]
    assert audit(b"\n".join(lines) + b'\n{"part":' + rest).fault.endswith(
        "What came home is not what the fight left."
    )


def test_an_import_plays_on_under_new_links_and_keeps_its_receipts(campaign, gm, jo, fights):
    log, receipt = campaign.export(), Receipt(gm.hash, gm.seq)
    made = imported(campaign, log, id="the-import")
    assert imported(campaign, log, id="the-import") == made
    assert "Only the GM's" in imported(campaign, campaign.export("spectator"))["message"]
    assert campaign.connect().refusal("join", campaign=made["campaign"], token=token_of(jo)) == "forbidden"

    campaign.id, campaign.tokens = made["campaign"], made["tokens"]
    gm, jo = campaign.join("gm"), campaign.join("player", device="the-laptop-of-jo")
    assert set(fights).isdisjoint([*gm.view["fights"], *gm.view["prepared"]])
    assert (
        campaign.join(token_of(jo), gm.view["current"]).view["combatants"]["ada"]["seat"] == jo.joined["seat"]
    )
    campaign.join("gm", gm.view["current"]).do("finish")
    gm.do("begin", fight=(ambush := next(iter(gm.view["prepared"]))))
    assert campaign.join("spectator", ambush).view["combatants"]["ada"]["hp"] == 14
    for who in ("gm", "spectator"):
        assert audit(campaign.export(who), receipt).fault is None
    assert imported(campaign, campaign.export())["type"] == "ok"


def test_the_command_line_exports_audits_and_imports_one(server, campaign, fights, tmp_path):
    link, file = f"{server.url}/c/{campaign.id}#{campaign.tokens['gm']}", tmp_path / "fridays.jsonl"
    assert "exported as .jsonl" in overbear("export", link, "-o", tmp_path / "fridays.html").stderr
    campaign.join("gm", fights[0]).must("delete")
    assert overbear("export", link, "-o", file).returncode == 0
    audited = overbear("audit", file)
    assert (audited.returncode, audited.stdout.splitlines()[-1]) == (
        1,
        "NOT SOUND. Fight 1, First: It was deleted or left out.",
    )
    listed = overbear("replay", file).stdout.splitlines()
    assert listed[:2] == ["Fight 1, First: It was deleted or left out.", "Fight 2, Second"]
    assert "Ada takes 3" in overbear("replay", link, "--fight", "2").stdout
    assert "has no fight 3" in overbear("replay", file, "--fight", "3").stderr
    assert f"{server.url}/c/" in overbear("import", file, "--server", server.host_link).stdout
