"""Real servers that post to a mock of Discord. Only a server with the mock's `flags` is given an address."""

import json
from contextlib import ExitStack

import pytest

from overbear_server import limits
from overbear_server.announcing import announcer
from overbear_server.jobs.pool import Pool
from tests.support.campaign import ADA, BEA, ORC, HostedCampaign, token_of
from tests.support.command_line import overbear
from tests.support.discord import HANG, HANG_UP, WEBHOOK_ID, MockDiscord, token_of_webhook, too_many, until
from tests.support.embedded import whole_server
from tests.support.raw_client import HostedFight, fetch, start_skirmish

LURKER = ORC | {"name": "Lurker", "weight": 90, "hidden": True}


@pytest.fixture
def discord():
    with MockDiscord() as mock:
        yield mock


@pytest.fixture
def found(discord):
    """Makes a campaign with a party and a webhook, and gives it with its GM."""

    def make(server, webhook="main", **settings):
        assert discord.url in " ".join(server.process.args)
        campaign = campaigns.enter_context(HostedCampaign(server))
        gm = campaign.join("gm")
        gm.do("add", combatants=[ADA, BEA])
        gm.must("discord", address=discord.address(webhook), **settings)
        return campaign, gm

    with ExitStack() as campaigns:
        yield make


def begin(campaign, gm, name, **fields):
    gm.do("begin", fight=(fight := campaign.prepare(name=name, **fields)))
    return fight


def test_an_evening_gets_its_beginning_and_its_recap_and_the_address_stays_secret(serve, discord, found):
    server = serve(*discord.flags, "--public-url", "https://games.example/table")
    campaign, gm = found(server)
    jo, referee = campaign.join("player", name="Jo"), gm.must("links", referee=True)["tokens"]["referee"]
    campaign.prepare(name="The secret sequel")
    fight = begin(campaign, gm, "@everyone **ford**", combatants=[ORC | {"weight": 180}, LURKER])
    link = f"<https://games.example/table/c/{campaign.id}>"
    assert discord.wait_for("has begun") == (
        f"**@\u200beveryone \\*\\*ford\\*\\*** has begun: fight 1 of Fridays.\n{link}"
    )

    table = campaign.join("gm", fight)
    table.do("start", order=["party", "foes"])
    table.do("end_turn")
    table.do("damage", actor="orc", amount=50)
    table.do("finish")

    recap, result = discord.wait_for("is over"), gm.must("view")["view"]["fights"][fight]
    assert "Victory for **party**" in recap
    assert "**Orc** (foes) dealt 0 and took 50." in recap
    assert f"`{result['head']['seq']}:{result['head']['hash']}`" in recap
    assert len(discord.posts) == 2
    for secret in ("Lurker", "sequel", *campaign.tokens.values()):
        assert secret not in str(discord.posts)

    path, log = f"/c/{campaign.id}/export.jsonl", server.data_dir.parent / "public.jsonl"
    exports = [
        fetch(server, path, Authorization=f"Bearer {token}")[2]
        for token in (campaign.tokens["gm"], referee, campaign.tokens["spectator"])
    ]
    log.write_bytes(exports[-1])
    overbear("audit", log, "--receipt", recap.split("`")[3]).check_returncode()
    for client in (jo, campaign.join("spectator"), campaign.join(referee)):
        for fields in ({}, {"test": True}, {"remove": True}):
            assert client.refusal("discord", **fields) == "forbidden"
    assert until(lambda: gm.must("discord")["posted"])
    gm.history()
    everything = json.dumps([gm.received, table.received, jo.received]) + str(exports) + server.log
    assert token_of_webhook("main") not in everything
    assert WEBHOOK_ID not in everything


def test_a_turn_that_waits_is_posted_once_with_nobody_online_and_after_a_restart(serve, discord, found):
    server = serve(*discord.flags)
    campaign, gm = found(server, turn_seconds=3)
    jo = campaign.join("player", name="Jo")
    gm.do("assign", actor="ada", seat="p1")
    table = campaign.join("gm", fight := begin(campaign, gm, "The ford"))
    until(lambda: gm.must("discord")["posted"])
    table.do("assign", side="foes", seat="bot")
    table.do("edit", actor="ada", set={"hp": 900, "max_hp": 900})
    table.do("start", order=["party", "foes"])
    server.restart()

    assert discord.wait_for("round 1") == "**The ford**, round 1, is waiting for:\n- **Jo**, with Ada"
    with campaign.join("gm", fight) as table:
        table.do("end_turn")
    discord.wait_for("round 2")

    campaign.join(token_of(jo), fight).do("say", text="Tomorrow.")
    campaign.join("gm", fight).do("finish")
    discord.wait_for("is over")
    assert len(discord.posts) == 4


def test_two_servers_post_once_and_within_the_rate_limit(serve, discord, found, redis_server):
    servers = [serve(*discord.flags, redis_url=redis_server.url) for _ in range(2)]
    discord.burst, discord.window = 1, 2.5
    campaign, gm = found(servers[0], turn_seconds=1)
    campaign.join("spectator", server=servers[-1])
    discord.script.append(too_many(3.5))

    fight = begin(campaign, gm, "The ford")
    table = campaign.join("gm", fight, servers[-1])
    table.do("start", order=["party", "foes"])
    discord.wait_for("waiting for the GM")
    table.do("finish")
    begin(campaign, gm, "The crypt")
    discord.wait_for("The crypt")

    assert [each.split()[2] for each in discord.contents()] == ["has", "round", "is", "has"]
    assert len(discord.requests) == 5


def test_a_webhook_that_is_gone_is_shown_to_the_gm_and_never_tried_again(serve, discord, found):
    server = serve(*discord.flags)
    campaign, gm = found(server)
    discord.deleted.add("main")
    fight = begin(campaign, gm, "The ford")
    until(lambda: gm.must("discord")["status"] == "dead")

    server.restart()
    gm = campaign.join("gm")
    campaign.join("gm", fight).do("finish")
    assert "does not know this webhook" in gm.ask("discord", test=True)["message"]
    assert gm.must("discord", address=discord.address())["status"] == "dead"

    gm.must("discord", address=f"{discord.address('new')}?thread_id={WEBHOOK_ID}")
    assert gm.must("discord", test=True)["trouble"] is None
    begin(campaign, gm, "The crypt")
    discord.wait_for("The crypt", "new")
    assert (len(discord.requests), discord.threads) == (3, [WEBHOOK_ID] * 2)


def test_a_post_that_hangs_delays_nobody_and_a_crash_does_not_repeat_it(serve, discord, found):
    server = serve(*discord.flags)
    (campaign, gm), (other, other_gm) = found(server), found(server, "other")
    discord.script.append(HANG)
    fight = begin(campaign, gm, "The ford")
    until(lambda: discord.requests)

    campaign.join("gm", fight).do("start")
    begin(other, other_gm, "Elsewhere")
    discord.wait_for("Elsewhere", "other")
    assert gm.must("discord")["trouble"] is None  # So all that was done while it hung.

    server.kill9()
    server.start()
    gm = campaign.join("gm")
    assert "may be missing" in until(lambda: gm.must("discord")["trouble"])
    campaign.join("gm", fight).do("finish")
    discord.wait_for("is over")
    assert len(discord.contents()) == 1


def test_each_kind_of_failure_is_retried_or_dropped_and_explained(serve, discord, found):
    server = serve(*discord.flags)
    (campaign, gm), (_, other_gm) = found(server), found(server, "other")
    for scripted, words in (
        ((307, {}, {"Location": f"{discord.url}/elsewhere"}), "refused the latest post, with error 307"),
        ((400, {"code": 220001}, {}), "must name a thread"),
        (HANG_UP, "did not answer"),
    ):
        discord.script.append(scripted)
        assert words in gm.ask("discord", test=True)["message"]
        assert words in gm.must("discord")["trouble"]

    discord.script.append((502, "Bad gateway", {}))
    begin(campaign, gm, "The ford")
    until(lambda: "502" in (gm.must("discord")["trouble"] or ""))
    discord.wait_for("has begun")
    until(lambda: gm.must("discord")["trouble"] is None)

    discord.script.append(too_many(600, is_global=True))
    for client in (gm, gm, other_gm):
        assert "asks for a pause" in client.ask("discord", test=True)["message"]
    assert len(discord.requests) == 6
    assert token_of_webhook("main") not in server.log


def test_a_backup_keeps_the_webhook_and_revives_none_that_was_removed(serve, discord, found, tmp_path):
    old, new, file = serve(*discord.flags), serve(*discord.flags), tmp_path / "backup"
    campaign, gm = found(old, turn_seconds=3600)
    fight = begin(campaign, gm, "The ford")
    until(lambda: gm.must("discord")["posted"])
    overbear("backup", file, "--data-dir", old.data_dir).check_returncode()

    gm.must("discord", remove=True)
    overbear(
        "restore", file, "--data-dir", old.data_dir, "--fight", campaign.id, "--replace"
    ).check_returncode()
    assert campaign.join("gm").must("discord")["status"] == "off"

    overbear("restore", file, "--data-dir", new.data_dir).check_returncode()
    assert campaign.join("gm", server=new).must("discord")["turn_seconds"] == 3600
    campaign.join("gm", fight, new).do("finish")
    discord.wait_for("is over")
    assert len(discord.posts) == 2


def test_a_fight_that_is_finished_anew_after_a_restore_gets_its_new_recap(serve, discord, found, tmp_path):
    server = serve(*discord.flags)
    campaign, gm = found(server)
    fight, file = begin(campaign, gm, "The ford"), (tmp_path / "backup", "--data-dir", server.data_dir)
    overbear("backup", *file).check_returncode()
    campaign.join("gm", fight).do("finish", result="win", side="foes")
    discord.wait_for("a win for foes")

    overbear("restore", *file, "--fight", campaign.id, "--replace").check_returncode()
    campaign.join("gm", fight).do("finish", result="draw")

    discord.wait_for("a draw")


def test_a_recap_waits_for_a_busy_server_and_outlasts_a_fault(discord, monkeypatch):
    troubles = [ValueError("A fault of ours.")]
    run, most = Pool.run, limits.JOBS

    async def troubled(pool, *arguments, **options):
        if troubles:
            raise troubles.pop()
        try:
            return await run(pool, *arguments, **options)
        finally:
            monkeypatch.setattr(limits, "JOBS", most)

    monkeypatch.setattr(Pool, "run", troubled)
    monkeypatch.setattr(limits, "JOBS", 0)
    monkeypatch.setattr(announcer, "AGAIN_SECONDS", 0)
    monkeypatch.setattr(announcer, "SECONDS_AFTER_A_FAULT", 0)
    with whole_server(discord_api=f"{discord.url}/api/v10") as server, HostedFight(server) as fight:
        start_skirmish(table := fight.join("gm"))
        table.must("create_campaign", key=server.host_key, fight=fight.id, token=fight.tokens["gm"])
        table.must("discord", address=discord.address())
        table.do("finish")

        assert "**Ada** (party) dealt 0" in discord.wait_for("is over")


def test_a_host_can_switch_it_off(server):
    with HostedCampaign(server) as campaign:
        gm = campaign.join("gm")
        assert gm.must("discord")["status"] == "unavailable"
        assert gm.refusal("discord", address="anything") == "forbidden"
