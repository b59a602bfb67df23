"""Campaigns as earlier releases stored and exported them, and those made of the first release's fights."""

import io
import json
import shutil
from typing import get_args

import pytest

from overbear_domain.analysis.audit.campaign_auditor import CampaignAuditor
from overbear_domain.campaign.decide.dispatch import COMMANDS
from overbear_domain.campaign.model.events import CampaignEvent
from overbear_domain.fight.model.enrolment import FromCampaign
from overbear_domain.fight.model.events import EnrolmentEvent
from tests.golden.recorded import CAMPAIGNS, RECORDINGS, content, lines, links_of, name_of
from tests.support.campaign import HostedCampaign
from tests.support.command_line import overbear
from tests.support.raw_client import RawClient
from tests.support.serving import Server


def test_the_golden_campaigns_hold_every_kind_of_command_and_event():
    """After adding one, teach `record_campaign.py` to play it, and record a new folder."""
    kinds = get_args(CampaignEvent | FromCampaign | EnrolmentEvent)
    recorded = {
        tag
        for log in CAMPAIGNS.glob("*/gm.jsonl.gz")
        for line in lines(log)
        if (closed := line.get("closed"))
        for tag in (closed["command"]["do"], *(event["type"] for event in closed["events"]))
    }
    assert {*COMMANDS, *(kind.__struct_config__.tag for kind in kinds)} - recorded == set()


@pytest.mark.parametrize("log", sorted(CAMPAIGNS.glob("*/*.jsonl.gz")), ids=name_of)
def test_an_export_passes_audit(log):
    verdict = CampaignAuditor().audit(io.BytesIO(content(log)))
    assert (verdict.fault, len(verdict.fights) >= 5) == (None, True)


@pytest.mark.parametrize("backup", sorted(CAMPAIGNS.glob("*/*.backup")), ids=name_of)
def test_a_backup_is_restored_and_its_fight_under_way_comes_home(tmp_path, backup):
    links = json.loads(backup.with_name("links.json").read_text())
    overbear("restore", backup, "--data-dir", tmp_path / "data", "--store", "sqlite").check_returncode()
    with Server(tmp_path, "--rate-limit", "0", host_key=None) as server, RawClient(server) as gm:
        view = gm.must("join", campaign=links["campaign"], token=links["gm"])["view"]
        gm.must("join", fight=view["current"], token=links["gm"])
        gm.do("finish")
        gm.must("join", campaign=links["campaign"], token=links["player"], name="Newcomer")
        assert gm.view["party"]["fay"]["hp"] == view["party"]["fay"]["hp"] - 3


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_each_fight_of_the_first_release_can_become_the_first_of_a_campaign(tmp_path, store):
    release, carried = "1.0.0-complete", 0
    shutil.copytree(RECORDINGS / release / store, tmp_path / "data")
    with Server(tmp_path, "--rate-limit", "0", host_key=None, store=store) as server:
        server.host_key = (server.data_dir / "host-key").read_text().strip()
        for name, tokens in links_of(release).items():
            with HostedCampaign(server, fight=tokens["fight"], token=tokens["gm"]) as campaign:
                gm, first = campaign.join("gm"), campaign.join("gm", tokens["fight"])
                for holder in tokens.keys() - {"fight", "player", "revoked"}:
                    campaign.join(tokens[holder])
                for token in tokens.get("revoked", ()):
                    assert gm.refusal("invitation", campaign=campaign.id, token=token) == "forbidden"
                if gm.view["current"]:
                    first.do("finish")
                gm.do("begin", fight=(second := campaign.prepare(first.view["rules"], combatants=None)))
                for id, now in campaign.join("gm", second).view["combatants"].items():
                    was = first.view["combatants"][id]
                    assert now["hp"] == was["hp"] + was.get("temporary", 0), name
                    assert now["seat"] == (None if was["seat"] == "bot" else was["seat"]), name
                    carried += now["hp"] < now["max_hp"]
                for who in ("gm", "spectator"):
                    assert CampaignAuditor().audit(io.BytesIO(campaign.export(who))).fault is None, name
    assert carried >= 5
