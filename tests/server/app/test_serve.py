"""The `serve` command as a host meets it."""

import signal

import pytest

from tests.support.command_line import overbear
from tests.support.programs import free_port
from tests.support.raw_client import RawClient, new_id, start_skirmish


def complaint(*flags):
    done = overbear("serve", "--no-open", *flags)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_a_busy_port_a_locked_folder_and_an_absent_redis_each_get_one_line(server, tmp_path):
    assert "already in use" in complaint("--port", server.port, "--data-dir", tmp_path)
    assert str(server.data_dir) in complaint("--port", 0, "--data-dir", server.data_dir)
    nowhere = f"redis://:hunter2@127.0.0.1:{free_port()}"
    line = complaint("--port", 0, "--data-dir", tmp_path, "--redis-url", nowhere)
    assert "Redis" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    "flags",
    [("--public-url", "club.test"), ("--trusted-proxies", "nginx"), ("--workers", 2, "--store", "sqlite")],
)
def test_a_wrong_option_is_named(tmp_path, flags):
    assert flags[0] in complaint("--port", 0, "--data-dir", tmp_path, *flags)


def test_the_printed_link_holds_a_key_that_outlives_a_restart(serve):
    server = serve(host_key=None)
    server.restart()
    (link,) = {word for word in server.log.split() if word.startswith(f"{server.url}/#")}
    with RawClient(server) as client:
        client.must("create", key=link.partition("#")[2], rules="hex")
    assert server.data_dir.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_clean_stop_asks_clients_to_reconnect_and_leaves_no_process(serve, create_fight, how):
    fight = create_fight(serve(store="redis"))
    gm = fight.join("gm")
    gm.must("roster", text="name,side,hp,weight\nImp,foes,3,20")
    assert fight.server.stop(how) == 0
    assert gm.closing_code() == 1012
    assert fight.server.offspring() == []
    assert "Traceback" not in fight.server.log


@pytest.mark.smoke
@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_seats_and_ids_survive_a_kill(serve, create_fight, store):
    fight, id = create_fight(serve(store=store)), new_id()
    player, gm = fight.join("player", name="Kim"), fight.join("gm")
    start_skirmish(gm)
    first = player.must("command", id=id, command={"do": "roll", "dice": "d20"})
    fight.server.kill9()
    fight.server.start()
    again = fight.join(player.joined["token"])
    assert (again.joined["seat"], again.view) == ("p1", player.view)
    assert again.must("command", id=id, command={"do": "roll", "dice": "d20"}) == first
