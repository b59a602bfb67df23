"""`--workers`: how they start, are replaced, and end."""

import signal
import sys

import pytest

from tests.support.programs import wait_until
from tests.support.raw_client import metric
from tests.support.serving import READY, Server

# A worker imports its parent's program under this name, before it does anything else.
LAUNCHER = """#!{python}
import os, pathlib, signal, time

def is_first(name):
    try:
        pathlib.Path(name).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True

if __name__ == "__mp_main__":
    {mishap}
else:
    from overbear_clients.cli import main
    main()
"""
DIE = "os.kill(os.getpid(), signal.SIGKILL)"
HANG = "is_first('hanging'); time.sleep(600)"


@pytest.fixture
def with_mishap(tmp_path, redis_server):
    """Launches a server with two workers, each of which begins by running a line of Python."""
    program = tmp_path / "overbear-with-mishap"
    flags = ("--workers", "2")
    server = Server(tmp_path / "server", *flags, redis_url=redis_server.url, program=str(program))

    def launch(mishap):
        program.write_text(LAUNCHER.format(python=sys.executable, mishap=mishap))
        program.chmod(0o700)
        server.launch()
        return server

    yield launch
    server.close()
    print(server.log)


def wait_for_log(server, words):
    wait_until(lambda: words in server.log or not server.running, f"the log to say {words!r}")
    assert words in server.log


def replace(server, victim):
    victim.kill()
    wait_until(lambda: len(set(server.workers()) - {victim}) == 2, "a new worker")


def test_workers_share_a_port_add_up_their_metrics_are_replaced_and_end_with_their_parent(
    serve, create_fight, redis_server
):
    server = serve("--workers", "2", redis_url=redis_server.url)
    fight = create_fight(server)
    gms = [fight.join("gm") for _ in range(8)]
    assert [gm.do("say", text="here")["seq"] for gm in gms] == list(range(2, 10))
    wait_until(lambda: metric(server, "overbear_commands_total") == 8, "the workers' metrics")
    replace(server, server.workers()[0])
    assert fight.join("gm").seq == 9
    server.kill9()
    wait_until(lambda: not server.offspring(), "the workers to end")


def test_a_worker_that_is_killed_as_it_starts_is_replaced(with_mishap):
    server = with_mishap(f"if is_first('killed'): {DIE}")
    wait_for_log(server, READY)
    assert (len(server.workers()), server.health()) == (2, 200)
    assert server.stop() == 0


@pytest.mark.parametrize(("mishap", "cause"), [(DIE, "signal 9"), ("os._exit(3)", "status 3")])
def test_workers_that_can_never_start_stop_the_server_with_the_cause(with_mishap, mishap, cause):
    server = with_mishap(mishap)
    assert server.wait() == 1
    assert server.log.splitlines()[-1] == f"overbear: A worker cannot start: it ended with {cause}."


def test_workers_that_cannot_reach_the_store_stop_the_server_with_one_line(with_mishap, redis_server):
    redis_server.stop()
    server = with_mishap("pass")
    assert server.wait() == 1
    (line,) = server.log.splitlines()
    assert "Check that it runs" in line


def test_a_replacement_is_tried_again_until_the_store_is_back(serve, redis_server):
    server = serve("--workers", "2", redis_url=redis_server.url)
    redis_server.stop()
    for worker in server.workers():
        worker.kill()
    wait_for_log(server, "Check that it runs")
    redis_server.start()
    wait_until(lambda: server.health() == 200, "a new worker")


@pytest.mark.parametrize("stage", ["at the first start", "in a replacement"])
def test_ctrl_c_is_obeyed_quietly_while_a_worker_is_starting(with_mishap, stage):
    if stage == "at the first start":
        server = with_mishap(HANG)
    else:
        server = with_mishap(f"if not (is_first('one') or is_first('two')): {HANG}")
        wait_for_log(server, READY)
        server.workers()[0].kill()
    wait_until((server.folder / "hanging").exists, "a worker to hang")
    for worker in server.workers():  # A terminal sends it to them all.
        worker.send_signal(signal.SIGINT)
    assert server.stop(signal.SIGINT) == 0
    assert server.workers() == []
    assert "Traceback" not in server.log


def test_a_job_that_outlives_its_worker_holds_neither_the_port_nor_the_replacement(
    serve, create_fight, redis_server
):
    server = serve("--workers", "2", redis_url=redis_server.url)
    create_fight(server).join("gm").must("roster", text="name,side,hp,weight\nImp,foes,3,20")
    ((victim, job),) = [(worker, job) for worker in server.workers() for job in worker.children()]
    assert job.net_connections("tcp") == []
    job.suspend()
    try:
        replace(server, victim)
    finally:
        job.kill()
