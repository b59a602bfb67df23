"""Each player's dice over a campaign."""

import sqlite3
from contextlib import closing

from tests.support.campaign import ADA, HostedCampaign, token_of


def counts(client):
    answer = client.must("dice")
    rows = {each["name"]: (each["dice"], each["typed"]) for each in answer["players"]}
    return rows, answer["fights"], answer["missing"]


def test_they_add_up_over_its_fights_as_far_as_the_asker_may_know(server):
    with HostedCampaign(server) as campaign:
        gm, ann = campaign.join("gm"), campaign.join("player", name="Ann")
        gm.do("add", combatants=[ADA])
        assert counts(ann) == ({}, 0, 0)
        first, second, unbegun = (campaign.prepare() for _ in range(3))
        campaign.join("gm", unbegun).do("roll", dice="50d6")
        faces = []
        for fight in (first, second):
            gm.do("begin", fight=fight)
            gms, anns = campaign.join("gm", fight), campaign.join(token_of(ann), fight)
            seq = anns.do("roll", dice="15d20")["seq"]
            faces += anns.history()[seq - 1]["events"][0]["rolls"][0]["faces"]
            gms.do("roll", dice="3d6", secret=True)
            gms.must("command", command={"do": "roll", "dice": "1d20"}, rolls=[20])
            if fight == first:
                gms.do("finish")
        assert anns.refusal("dice") == "not_found"

        # Twice, since the first asking keeps a finished fight's figures.
        for _ in range(2):
            assert counts(gm) == ({"Ann": (30, 0), "GM": (6, 2)}, 2, 0)
            for outsider in (ann, campaign.join("spectator")):
                assert counts(outsider) == ({"Ann": (30, 0), "GM": (0, 2)}, 2, 0)
        assert ann.must("dice")["players"][0]["mean"] == round(sum(faces) / 30, 2)

        campaign.connect().must("delete", fight=first, key=server.host_key)
        assert counts(ann) == ({"Ann": (15, 0), "GM": (0, 1)}, 1, 1)


def test_figures_that_were_kept_and_are_garbled_are_counted_again(serve):
    server = serve(store="sqlite")
    with HostedCampaign(server) as campaign:
        gm = campaign.join("gm")
        gm.do("begin", fight=(fight := campaign.prepare()))
        (table := campaign.join("gm", fight)).do("roll", dice="2d6")
        table.do("finish")
        before = counts(gm)

        with closing(sqlite3.connect(server.data_dir / "fights.sqlite3")) as database, database:
            garbling = "UPDATE named_values SET content = x'c1' WHERE name LIKE 'dice%'"
            assert database.execute(garbling).rowcount == 1

        assert counts(gm) == before == ({"GM": (2, 0)}, 1, 0)
