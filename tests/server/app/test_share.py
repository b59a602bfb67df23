"""`--share`, against a stand-in for cloudflared that is a real proxy on loopback."""

import os
import signal
import sys

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from overbear_server.access.public_address import Reach, qr_rows
from overbear_server.app.tunnel import supervisor
from overbear_server.app.tunnel.cloudflared import CannotShare, Output
from tests.support.campaign import ADA, HostedCampaign
from tests.support.command_line import overbear
from tests.support.discord import MockDiscord
from tests.support.process import is_alive
from tests.support.programs import wait_until
from tests.support.raw_client import HostedFight, RawClient, fetch, start_skirmish
from tests.support.serving import READY
from tests.support.tunnel import Entrance, SharedServer, install_stand_in

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in is driven by signals.")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Its host trusts no proxy on loopback, and has cloudflared set up for something else."""
    flags = ("--trusted-proxies", "10.0.0.0/8")
    with SharedServer(tmp_path_factory.mktemp("share"), *flags, env={"TUNNEL_NAME": "work"}) as server:
        yield server


@pytest.fixture
def unstarted(tmp_path):
    server = SharedServer(tmp_path)
    yield server
    server.close()


def wait_for_log(server, words):
    wait_until(lambda: words in server.log, f"the log to say {words!r}")


def host_link(server):
    return overbear("link", "--data-dir", server.data_dir, "--host-key", server.host_key).stdout.strip()


def test_a_friend_follows_the_invitation_through_the_tunnel(shared):
    entrance = shared.entrance
    with HostedFight(shared) as fight, entrance.connect() as friend:
        gm = fight.join("gm")
        links = gm.must("links")
        assert (links["base"], links["local_only"], links["tunnel"]) == (entrance.address, False, "open")
        assert links["qr"]["player"] == qr_rows(f"{entrance.address}/f/{fight.id}#{fight.tokens['player']}")

        status, _, page = entrance.fetch(f"/f/{fight.id}")
        assert status == 200
        assert f'property="og:image" content="{entrance.address}/static/' in page.decode()

        friend.must("join", fight=fight.id, token=fight.tokens["player"], name="Jo")
        start_skirmish(gm)
        friend.catch_up(gm.seq)
        assert set(friend.view["combatants"]) == {"ada", "bea", "orc"}


def test_a_campaigns_links_and_posts_carry_the_address(tmp_path):
    with (
        MockDiscord() as discord,
        SharedServer(tmp_path, *discord.flags) as server,
        HostedCampaign(server) as campaign,
    ):
        address, gm = server.entrance.address, campaign.join("gm")
        assert campaign.join("player", name="Jo").must("links")["base"] == address

        gm.do("add", combatants=[ADA])
        gm.must("discord", address=discord.address())
        gm.do("begin", fight=campaign.prepare(name="The ford"))

        assert f"<{address}/c/{campaign.id}>" in discord.wait_for("has begun")


def test_the_host_is_told_the_address_and_that_it_does_not_last(shared):
    assert f"Invitations will begin with {shared.entrance.address}." in shared.log
    assert "changes at each start" in shared.log
    assert f"It is at {shared.url}" in shared.log
    assert host_link(shared) == f"{shared.entrance.address}/#{shared.host_key}"


def test_the_program_gets_neither_the_host_key_nor_settings_meant_for_another_tunnel(shared):
    assert "STAND_IN_FOLDER" in shared.entrance.variables
    assert not {"OVERBEAR_HOST_KEY", "TUNNEL_NAME"} & set(shared.entrance.variables)


def test_a_visitor_is_not_taken_for_the_host(shared):
    entrance = shared.entrance
    with entrance.connect() as visitor:
        assert visitor.refusal("create", rules="hex") == visitor.refusal("fights") == "forbidden"
    assert (entrance.fetch("/metrics")[0], fetch(shared, "/metrics")[0]) == (404, 200)
    with pytest.raises(InvalidStatus, match="403"):
        entrance.connect(Origin="https://another.trycloudflare.com")


def test_wrong_keys_count_against_the_visitors_own_address(shared):
    entrance = shared.entrance
    for attempt in range(40):
        with entrance.connect(
            Stand_In_Visitor="198.51.100.1", X_Forwarded_For=f"127.0.0.{attempt}"
        ) as guesser:
            if (code := guesser.refusal("create", key="not the host key", rules="hex")) == "limit":
                break
    assert code == "limit"
    with entrance.connect(Stand_In_Visitor="198.51.100.2") as other, RawClient(shared) as host:
        other.must("create", key=shared.host_key, rules="hex")
        host.must("create", key=shared.host_key, rules="hex")


def test_a_connection_that_is_lost_for_a_moment_keeps_its_address(shared):
    entrance = shared.entrance
    os.kill(entrance.pid, signal.SIGUSR1)
    wait_for_log(shared, "the tunnel is back, at the same address")
    assert "the tunnel has lost its connection" in shared.log
    with HostedFight(shared) as fight:
        assert fight.join("gm").must("links")["base"] == entrance.address


@pytest.mark.parametrize(("mishap", "workers"), [(signal.SIGKILL, "2"), (signal.SIGUSR2, "1")])
def test_a_tunnel_that_dies_or_expires_is_replaced(tmp_path, redis_server, mishap, workers):
    options = {"redis_url": redis_server.url} if workers == "2" else {}
    with SharedServer(tmp_path, "--workers", workers, **options) as server, HostedFight(server) as fight:
        gms = [fight.join("gm") for _ in range(6)]
        first = server.entrance
        assert {gm.must("links")["base"] for gm in gms} == {first.address}
        program = psutil.Process(first.pid)
        (server.stand_in / "rate-limited").touch()

        program.send_signal(mishap)

        wait_for_log(server, "too many requests for tunnels")
        links = gms[0].must("links")
        assert (links["base"], links["local_only"], links["tunnel"]) == (server.url, True, "closed")
        assert not is_alive(program)

        (server.stand_in / "rate-limited").unlink()

        wait_for_log(server, "the tunnel has a new address")
        second = server.entrance
        assert second.address != first.address and second.address in server.log
        assert {gm.must("links")["base"] for gm in gms} == {second.address}
        assert second.fetch("/healthz")[0] == 200
        if workers == "1":
            assert host_link(server).startswith(second.address)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_tunnel_ends_with_the_server(unstarted, how):
    server = unstarted.start()
    assert server.entrance.pid in [process.pid for process in server.offspring()]

    status = server.stop(how)

    wait_until(lambda: not server.offspring(), "the tunnel to end")
    assert "Traceback" not in server.log and "being replaced" not in server.log
    if how != signal.SIGKILL:
        assert status == 0
        assert host_link(server).startswith(server.url)


def test_an_address_is_not_given_out_before_it_works_and_the_wait_can_be_interrupted(unstarted):
    (unstarted.stand_in / "blocked").touch()
    unstarted.launch()
    wait_until((unstarted.stand_in / "run.json").exists, "the stand-in to print its address")

    assert unstarted.stop(signal.SIGINT) == 0

    assert unstarted.log.strip() == "Opening a tunnel with cloudflared..."
    assert not unstarted.offspring()


def test_a_tunnel_that_never_connects_is_given_up(tmp_path, monkeypatch):
    for name, value in install_stand_in(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(supervisor, "OPEN_SECONDS", 3)
    (tmp_path / "blocked").touch()
    with (
        pytest.raises(CannotShare, match=r"did not connect in 3 seconds.*7844"),
        supervisor.open_tunnel(str(tmp_path / "cloudflared"), "http://127.0.0.1:1"),
    ):
        pass
    assert not psutil.pid_exists(Entrance(tmp_path).pid)


@pytest.mark.parametrize(
    ("mishap", "cause"), [("offline", "no such host"), ("rate-limited", "Wait a few minutes")]
)
def test_a_tunnel_that_cannot_open_stops_the_start_and_says_why(unstarted, mishap, cause):
    (unstarted.stand_in / mishap).touch()
    unstarted.launch()
    assert unstarted.wait() == 1
    assert "No tunnel could be opened" in unstarted.log and cause in unstarted.log
    assert READY not in unstarted.log


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "brew install cloudflared"),
        (["--public"], "anyone on the internet"),
        (["--public-url", "https://club.test"], "Leave one of them out"),
    ],
)
def test_what_cannot_be_shared_is_refused_before_anything_is_made(tmp_path, flags, words):
    refused = overbear("serve", "--share", *flags, "--data-dir", tmp_path / "data", PATH=str(tmp_path))
    assert refused.returncode == 1 and words in refused.stderr
    assert not (tmp_path / "data").exists()


def test_what_the_program_says_reaches_the_terminal_short_and_without_control_codes():
    output = Output()
    output.read("2026-08-20T10:00:00Z ERR \x1b[2Jcleared" + "!" * 5000 + "\r\n")
    assert output.complaint.startswith("Its last error: [2Jcleared") and len(output.complaint) < 400


def test_addresses_on_the_local_network_are_still_offered():
    nearby = Reach("http://192.168.1.5:80", "http://127.0.0.1:80", False, ("http://10.0.0.7:80",))
    assert nearby.by_tunnel("https://far.test").others == ("http://192.168.1.5:80", "http://10.0.0.7:80")
    assert nearby.by_tunnel("").base == "http://192.168.1.5:80"
