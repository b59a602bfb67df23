"""Several server processes on one port. They share nothing but the store, as separate servers do."""

import contextlib
import multiprocessing
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from itertools import count
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

import structlog

from overbear_server.logs import configure_logs
from overbear_server.metrics import retire_tally
from overbear_server.running import STOP_SIGNALS, run
from overbear_server.settings import Settings
from overbear_server.store import CannotOpen, Location

RETRY_SECONDS = 1
STOP_SECONDS = 20

log = structlog.get_logger()


def run_workers(
    number: int,
    settings: Settings,
    location: Location,
    listening: socket.socket,
    on_ready: Callable[[], None],
) -> None:
    """Keeps `number` workers alive until SIGINT or SIGTERM."""
    context = multiprocessing.get_context("spawn")
    stop_wanted, want_stop = context.Pipe(duplex=False)
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, lambda *_: want_stop.send(True))
    workers: dict[BaseProcess, Path] = {}

    with tempfile.TemporaryDirectory(prefix="overbear-") as folder:
        tally_files = (Path(folder, f"{serial}.json") for serial in count())

        def start() -> Connection:
            heard, tell = context.Pipe(duplex=False)
            tally_file = next(tally_files)
            worker = context.Process(target=_work, args=(settings, location, listening, tally_file, tell))
            worker.start()
            tell.close()
            workers[worker] = tally_file
            return heard

        try:
            for heard in [start() for _ in range(number)]:
                if (problem := _hear(heard)) is not None:
                    raise CannotOpen(problem)
            on_ready()
            while stop_wanted not in wait([stop_wanted, *(worker.sentinel for worker in workers)]):
                for worker in [worker for worker in workers if not worker.is_alive()]:
                    retire_tally(workers.pop(worker))
                    log.error("a worker ended, and is being replaced", status=worker.exitcode)
                    if _hear(start()) is not None:
                        stop_wanted.poll(RETRY_SECONDS)
        finally:
            listening.close()
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.join(STOP_SECONDS)
                worker.kill()


def _hear(heard: Connection) -> str | None:
    """Waits for a worker to start. Gives what prevented it, if anything."""
    with heard:
        try:
            problem: str | None = heard.recv()
        except EOFError:
            return "A worker ended as it started."
    return problem


def _work(
    settings: Settings, location: Location, listening: socket.socket, tally_file: Path, tell: Connection
) -> None:
    configure_logs(settings.log_level)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def say(problem: str | None = None) -> None:
        with contextlib.suppress(BrokenPipeError):  # The parent is gone, which `run` will notice.
            tell.send(problem)

    try:
        run(settings, location, listening, say, tally_file=tally_file, parent=parent.sentinel)
    except CannotOpen as error:
        say(str(error))
        sys.exit(1)
