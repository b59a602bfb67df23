"""Where `overbear import` finds the host key."""

from tests.support.command_line import overbear
from tests.support.saga import exported, finished_saga
from tests.support.serving import Server


def a_log(folder):
    (file := folder / "fight.jsonl").write_bytes(exported(finished_saga(), "jsonl"))
    return file


def test_the_key_is_found_in_a_data_folder_named_from_home(tmp_path):
    with Server(tmp_path, host_key=None) as server:
        where = {"HOME": str(tmp_path), "OVERBEAR_DATA_DIR": "~/data"}
        ran = overbear("import", a_log(tmp_path), "--port", server.port, **where)
    assert ran.stdout.startswith(f"{server.url}/f/"), ran.stderr


def test_a_folder_with_no_key_is_not_given_one(server, tmp_path):
    ran = overbear("import", a_log(tmp_path), "--port", server.port, "--data-dir", tmp_path)
    assert (ran.returncode, "give --key" in ran.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["fight.jsonl"]
