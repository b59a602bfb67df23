"""Several server processes on one port. They share nothing but the store, as separate servers do."""

import contextlib
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pathlib import Path

import structlog

from overbear_server.app.process import STOP_SIGNALS, run
from overbear_server.settings import Settings
from overbear_server.store import CannotOpen, Location
from overbear_server.telemetry.logs import configure_logs
from overbear_server.telemetry.metrics import retire_counters

FIRST_START_TRIES = 3
RETRY_SECONDS = 1
STOP_SECONDS = 20

log = structlog.get_logger()


class _Worker:
    """One process. On its `pipe` it says None when it is ready, or else why it cannot start."""

    def __init__(
        self, settings: Settings, location: Location, listening: socket.socket, counters_file: Path
    ) -> None:
        self.is_ready = self.has_ended = False
        self.problem: str | None = None
        self._counters_file = counters_file
        self.pipe, to_parent = multiprocessing.Pipe(duplex=False)
        self.process = multiprocessing.get_context("spawn").Process(
            target=_work, args=(settings, location, listening, counters_file, to_parent)
        )
        # Ctrl-C goes to every process, and would end one that is starting with a traceback. Workers are
        # born deaf to it, and we stop them. The tracker comes first, since starting it unblocks the signal.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self.process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
            to_parent.close()

    @property
    def was_killed(self) -> bool:
        return (self.process.exitcode or 0) < 0

    @property
    def cause_of_end(self) -> str:
        code = self.process.exitcode or 0
        return f"signal {-code}" if self.was_killed else f"status {code}"

    def read_status(self) -> None:
        """Takes the one piece of news that is waiting in its pipe."""
        try:
            self.problem = self.pipe.recv()
            self.is_ready = self.problem is None
        except EOFError:
            self.has_ended = True
            self.pipe.close()
            self.process.join()
            retire_counters(self._counters_file)


class _Slot:
    """The place of one worker, which is filled again whenever it falls empty."""

    def __init__(self) -> None:
        self.worker: _Worker | None = None
        self.due_at = 0.0
        self._false_starts = 0

    def replace_later(self, ended: _Worker, *, is_first_start: bool) -> None:
        """A server that has never been up gives up with `CannotOpen`. One that has been keeps trying."""
        self._false_starts = 0 if ended.is_ready else self._false_starts + 1
        is_worth_retrying = ended.is_ready or (ended.was_killed and self._false_starts < FIRST_START_TRIES)
        if is_first_start and not is_worth_retrying:
            raise CannotOpen(ended.problem or f"A worker cannot start: it ended with {ended.cause_of_end}.")
        log.error("a worker ended, and is being replaced", cause=ended.problem or ended.cause_of_end)
        self.worker = None
        self.due_at = time.monotonic() + (0 if ended.is_ready else RETRY_SECONDS)


def run_workers(
    number: int,
    settings: Settings,
    location: Location,
    listening: socket.socket,
    on_ready: Callable[[], None],
) -> None:
    """Keeps `number` workers alive until SIGINT or SIGTERM. Calls `on_ready` when all are first ready."""
    stop_wanted, want_stop = multiprocessing.Pipe(duplex=False)
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, lambda *_: want_stop.send(True))
    slots = [_Slot() for _ in range(number)]

    with tempfile.TemporaryDirectory(prefix="overbear-") as folder:
        workers = (_Worker(settings, location, listening, Path(folder, f"{n}.json")) for n in count())
        try:
            _supervise(slots, lambda: next(workers), stop_wanted, on_ready)
        finally:
            for stop_signal in STOP_SIGNALS:  # What remains, such as stopping Redis, must not be cut short.
                signal.signal(stop_signal, signal.SIG_IGN)
            listening.close()
            _stop([slot.worker for slot in slots if slot.worker])


def _supervise(
    slots: list[_Slot],
    start_worker: Callable[[], _Worker],
    stop_wanted: Connection,
    on_ready: Callable[[], None],
) -> None:
    is_first_start = True
    while True:
        for slot in slots:
            if slot.worker is None and slot.due_at <= time.monotonic():
                slot.worker = start_worker()
        pipes = [slot.worker.pipe for slot in slots if slot.worker]
        pauses = [slot.due_at - time.monotonic() for slot in slots if slot.worker is None]
        readable = wait([stop_wanted, *pipes], min(pauses, default=None))
        if stop_wanted.poll():
            return
        for slot in slots:
            if (worker := slot.worker) and worker.pipe in readable:
                worker.read_status()
                if worker.has_ended:
                    slot.replace_later(worker, is_first_start=is_first_start)
        if is_first_start and all(slot.worker and slot.worker.is_ready for slot in slots):
            is_first_start = False
            on_ready()


def _stop(workers: list[_Worker]) -> None:
    for worker in workers:
        worker.process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.process.join(max(0, deadline - time.monotonic()))
        worker.process.kill()
        worker.process.join()


def _work(
    settings: Settings,
    location: Location,
    listening: socket.socket,
    counters_file: Path,
    to_parent: Connection,
) -> None:
    configure_logs(settings.log_level)
    parent = multiprocessing.parent_process()
    assert parent is not None
    # A job's process may outlive this one. It must not hold the port, or the pipe whose end tells of ours.
    for descriptor in (listening.fileno(), to_parent.fileno()):
        os.set_inheritable(descriptor, False)

    def report_status(problem: str | None = None) -> None:
        with contextlib.suppress(BrokenPipeError):  # The parent is gone, which `run` will notice.
            to_parent.send(problem)

    try:
        run(settings, location, listening, report_status, counters_file=counters_file, parent=parent.sentinel)
    except CannotOpen as error:
        report_status(str(error))
        sys.exit(1)
