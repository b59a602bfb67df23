"""Where `overbear import` finds the host key, and what it does about a lost connection."""

import asyncio
from contextlib import aclosing
from pathlib import Path

import pytest

from overbear_clients.cli import importing
from overbear_clients.cli.failure import Failure
from overbear_clients.client.connection import Connection, new_id
from tests.support.command_line import overbear
from tests.support.relay import Relay
from tests.support.sample_fight import exported, finished_fight
from tests.support.serving import HOST_KEY, Server, shared_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """These tests count fights, and the server that all others share may have more than it lists."""
    with shared_server(tmp_path_factory.mktemp("importing"), "--rate-limit", "0") as shared:
        yield shared


def a_log(folder):
    (file := folder / "fight.jsonl").write_bytes(exported(finished_fight(), "jsonl"))
    return file


async def count_fights(server: Server) -> int:
    async with aclosing(await Connection.open(server.url)) as connection:
        return len((await connection.ask("fights", new_id(), key=HOST_KEY))["fights"])


async def import_through(relay: Relay, file: Path) -> None:
    await asyncio.to_thread(importing.import_fight, file, relay.url, HOST_KEY)


async def lose_the_next_imports_ok(relay: Relay, file: Path) -> None:
    """One whole import shows how many bytes come down. The last are its `ok` and a short closing frame."""
    await import_through(relay, file)
    relay.cut_after("down", relay.passed["down"] - 40)


def test_the_key_is_found_in_a_data_folder_named_from_home(tmp_path):
    with Server(tmp_path, host_key=None) as server:
        where = {"HOME": str(tmp_path), "OVERBEAR_DATA_DIR": "~/data"}
        ran = overbear("import", a_log(tmp_path), "--port", server.port, **where)
    assert ran.stdout.startswith(f"{server.url}/f/"), ran.stderr


def test_a_folder_with_no_key_is_not_given_one(server, tmp_path):
    ran = overbear("import", a_log(tmp_path), "--port", server.port, "--data-dir", tmp_path)
    assert (ran.returncode, "give --key" in ran.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["fight.jsonl"]


async def test_an_import_whose_ok_is_lost_is_sent_again_and_makes_one_fight(server, relay, tmp_path, capsys):
    await lose_the_next_imports_ok(relay, file := a_log(tmp_path))
    before = await count_fights(server)

    await import_through(relay, file)

    assert (relay.connections, await count_fights(server)) == (3, before + 1)
    assert len(set(capsys.readouterr().out.split())) == 2


async def test_giving_up_on_a_lost_ok_warns_that_the_fight_may_exist(server, relay, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "PATIENCE", 0)
    await lose_the_next_imports_ok(relay, file := a_log(tmp_path))

    with pytest.raises(Failure, match="may have been imported"):
        await import_through(relay, file)


async def test_a_server_that_was_never_reached_is_not_waited_for(relay, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "PATIENCE", None)
    relay.blocked = True

    with pytest.raises(Failure, match="Start `overbear serve`"):
        await import_through(relay, a_log(tmp_path))
