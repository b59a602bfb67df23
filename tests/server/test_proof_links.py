"""What a proof link opens, and for how long."""

import json

from tests.support.campaign import ADA, HostedCampaign, token_of
from tests.support.proofs import fetch_proof, token_in
from tests.support.raw_client import fetch, start_skirmish
from tests.support.sample_fight import audited


def commits_in(server, path):
    status, log = fetch_proof(server, path)
    assert status == 200, log
    assert audited(log).fault is None
    return json.loads(log.splitlines()[0])["commits"]


def test_every_role_gets_the_same_link_to_the_public_log_as_it_stood(server, fight):
    gm, ann = fight.join("gm"), fight.join("player", name="Ann")
    ann.do("say", text="the key is under the mat", to="gm")
    ann.do("roll", dice="1d20", secret=True)
    at = ann.do("roll", dice="1d20")["seq"]
    referee = fight.join(gm.must("links", referee=True)["tokens"]["referee"])
    (path,) = {each.must("proof", at=at)["path"] for each in (gm, ann, referee, fight.join("spectator"))}
    assert path.endswith("." + gm.history()[at - 1]["hash"])
    for token in (*fight.tokens.values(), token_of(ann), token_of(referee)):
        assert token.rpartition("-")[2] not in path

    gm.do("say", text="Said afterwards.")
    gm.do("finish")
    gm.do("publish")
    _, log = fetch_proof(server, path)
    assert commits_in(server, path) == at
    assert [
        word for word in (b"under the mat", b"in secret", b"afterwards", b'"closed"') if word in log
    ] == []
    _, published = fetch_proof(server, gm.must("proof", at=at)["path"])
    assert b"in secret" in published and b"under the mat" not in published


def test_it_goes_on_to_a_later_undo_of_its_roll_and_no_further(server, fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    at = gm.do("attack", actor="ada", target="orc")["seq"]
    path = gm.must("proof", at=at)["path"]
    undo = gm.do("undo")["seq"]
    gm.do("say", text="Again.")
    assert commits_in(server, path) == undo


def test_its_token_opens_nothing_else_and_nothing_else_opens_its_log(server, fight):
    gm = fight.join("gm")
    for _ in range(3):
        gm.do("roll", dice="1d6")
    path = gm.must("proof", at=2, until=3)["path"]
    token = token_in(path)
    assert fight.connect().refusal("join", fight=fight.id, token=token) == "forbidden"
    assert fetch(server, f"/f/{fight.id}/export.jsonl", Authorization=f"Bearer {token}")[0] == 403
    forged = [token.replace("-2-3-", claim) for claim in ("-2-4-", "-1-3-", "-02-3-")]
    for other in (*forged, fight.tokens["gm"], "proof-"):
        assert fetch_proof(server, path.replace(token, other))[0] == 403
    for moments in ({"at": 0}, {"at": 99}, {"at": 2, "until": 99}, {"at": 3, "until": 2}):
        assert gm.refusal("proof", **moments) == "invalid"


def test_replacing_the_spectators_link_ends_it(server, fight):
    gm, ann = fight.join("gm"), fight.join("player", name="Ann")
    at = ann.do("roll", dice="1d20")["seq"]
    path = ann.must("proof", at=at)["path"]
    gm.do("reissue", link="player")
    assert commits_in(server, path) == at
    gm.do("reissue", link="spectator")
    assert fetch_proof(server, path)[0] == 403
    assert fetch_proof(server, ann.must("proof", at=at)["path"])[0] == 200


def test_in_a_campaign_it_opens_one_fight_that_has_begun_until_the_campaigns_link_is_replaced(server):
    with HostedCampaign(server) as campaign:
        gm, ann = campaign.join("gm"), campaign.join("player", name="Ann")
        gm.do("add", combatants=[ADA])
        first, second = campaign.prepare(), campaign.prepare()
        assert fetch_proof(server, campaign.join("gm", second).must("proof", at=1)["path"])[0] == 403

        gm.do("begin", fight=first)
        table = campaign.join(token_of(ann), first)
        path = table.must("proof", at=table.do("roll", dice="1d20")["seq"])["path"]
        campaign.join("gm", first).do("finish")
        gm.do("begin", fight=second)
        assert fetch_proof(server, path)[0] == 200
        assert fetch_proof(server, path.replace(first, second))[0] == 403
        assert campaign.connect().refusal("join", campaign=campaign.id, token=token_in(path)) == "forbidden"
        gm.do("reissue", link="spectator")
        assert fetch_proof(server, path)[0] == 403
