"""The routes behind the page's preview."""

import httpx
import pytest

from overbear_server.limits import ROSTER_BYTES
from tests.support.campaign import HostedCampaign

ROOM = "Rats (2): AC 13; HD 1; hp 4, 3\nWorm: AC 12; HD 3-8"


def post(fight, path, role="gm", **request):
    headers = {"Authorization": f"Bearer {fight.tokens[role]}"}
    return httpx.post(f"{fight.server.url}/f/{fight.id}/{path}", headers=headers, timeout=60, **request)


def test_a_file_is_read_and_an_entry_of_it_is_mended_without_the_file(fight):
    assert post(fight, "roster", content=ROOM).json()["unclear_ac"] == "13"
    opened = post(fight, "roster?ascending_ac=20", content=ROOM.encode("utf-16")).json()
    rats, worm = opened["readings"]
    assert [(each["name"], each["hp"], each["ac"]) for each in rats["combatants"]] == [
        ("Rat 1", 4, 7),
        ("Rat 2", 3, 7),
    ]
    assert (worm["combatants"], worm["figures"]["hit_dice"]) == ([], "3-8")

    pick = {"entry": opened["entries"][1], "mends": {"hit_dice": "8", "count": "9", "side": "foes"}}
    first, again, other = (post(fight, f"roster/picks?seed={seed}", json=[pick]).json() for seed in (1, 1, 2))
    assert first == again != other
    worms = first["readings"][0]["combatants"]
    assert {(each["ac"], each["thac0"]) for each in worms} == {(8, 13)}
    fight.join("gm").do("add", combatants=worms)


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_only_the_gm_may_have_a_file_read(fight, role):
    assert post(fight, "roster", role, content=ROOM).status_code == 403


def test_a_campaign_reads_the_fields_of_every_rule_set_and_only_for_its_own_gm(server, fight):
    with HostedCampaign(server) as campaign:

        def read(token):
            return httpx.post(
                f"{server.url}/c/{campaign.id}/roster",
                headers={"Authorization": f"Bearer {token}"},
                content="Name, Hit points, Weight, Vigor, Armour\nAda, 20, 150, 3, chain",
                timeout=60,
            )

        (ada,) = read(campaign.tokens["gm"]).json()["readings"][0]["combatants"]
        assert (ada["weight"], ada["vigor"], ada["armour"]) == (150, 3, "chain")
        for token in (campaign.tokens["player"], campaign.tokens["spectator"], fight.tokens["gm"]):
            assert read(token).status_code == 403


@pytest.mark.parametrize(
    ("path", "content", "status", "cause"),
    [
        ("roster", "Nothing here.", 400, "no stat block"),
        ("roster?ascending_ac=up", ROOM, 400, "whole numbers"),
        ("roster?ascending_ac=2", ROOM, 400, "usually 19 or 20"),
        ("roster/picks", '[{"entry": 3}]', 400, "as the server gave them"),
        ("roster", b"x" * (ROSTER_BYTES + 1), 413, "20 MB at most"),
        ("roster", [b"x" * ROSTER_BYTES, b"x"], 413, "20 MB at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(fight, path, content, status, cause):
    response = post(fight, path, content=iter(content) if isinstance(content, list) else content)
    assert (response.status_code, cause in response.text) == (status, True)


def test_the_roster_request_takes_the_same_answers(fight):
    gm = fight.join("gm")
    assert gm.refusal("roster", text=ROOM, partial=True) == "invalid"
    read = gm.must("roster", text=ROOM, partial=True, ascending_ac=19)
    assert ([each["ac"] for each in read["combatants"]], len(read["problems"])) == ([6, 6], 1)
