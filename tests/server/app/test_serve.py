"""The `serve` command as a host meets it."""

import signal
import sys

import pytest

from overbear_clients.cli.failure import Failure
from overbear_clients.cli.link import link
from overbear_clients.cli.serve import _welcome
from overbear_server.access.public_address import Reach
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


def test_a_log_never_gets_the_key_and_a_command_prints_and_replaces_it(serve):
    server = serve(host_key=None)
    (command,) = [line.split()[1:] for line in server.log.splitlines() if line.startswith("    overbear")]
    address, _, key = overbear(*command).stdout.strip().partition("/#")
    server.arguments = server.arguments[: server.arguments.index("--store")]
    server.restart()
    assert address == server.url
    assert key not in server.log
    assert "no redis-server" not in server.log
    assert server.data_dir.stat().st_mode & 0o077 == 0
    with RawClient(server) as client:
        client.must("create", key=key, rules="hex")
        new_key = overbear(*command, "--replace-key").stdout.strip().partition("#")[2]
        assert client.refusal("fights", key=key) == "forbidden"
        assert len(client.must("fights", key=new_key)["fights"]) == 1
        (server.data_dir / "host-key").write_text("")
        assert client.refusal("fights", key="") == "forbidden"


def test_a_chosen_key_is_neither_stored_nor_mistaken_for_the_folders(server, tmp_path, capsys):
    link(server.data_dir, server.host_key)
    assert capsys.readouterr().out == f"{server.host_link}\n"
    for replace_key in (False, True):
        with pytest.raises(Failure, match="OVERBEAR_HOST_KEY"):
            link(server.data_dir, replace_key=replace_key)
        with pytest.raises(Failure, match="No server has kept a host key"):
            link(tmp_path, replace_key=replace_key)
    assert server.host_key not in server.log + (server.data_dir / "last-start.json").read_text()


def test_a_short_key_is_refused(tmp_path):
    assert "from 12 to" in complaint("--port", 0, "--data-dir", tmp_path, "--host-key", "elevenchars")


def test_a_terminal_gets_a_link_that_works_on_another_machine(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    _welcome(Reach("http://10.0.0.7:80", "http://127.0.0.1:80", False), "the key", "overbear link", "SQLite")
    assert "http://10.0.0.7:80/#the%20key\n" in capsys.readouterr().out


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
