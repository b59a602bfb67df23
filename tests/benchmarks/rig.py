"""What is measured: a fresh server and its Redis, on a core of their own."""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.benchmarks.sockets import Client
from tests.support.programs import ROOT
from tests.support.redis import RedisServer
from tests.support.serving import Server

OPEN_FILES = 16_384

_AVAILABLE = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
CORES = _AVAILABLE[:2] if len(_AVAILABLE) > 1 else []
"""The server's and the clients', where processes can be pinned."""


class Rig:
    def __init__(
        self, port: int, server_id: int, redis: RedisServer, exits: ExitStack, server: Server | None = None
    ) -> None:
        self.redis = redis
        self.port, self._exits = port, exits
        self._program = server
        self._watch(server_id)

    def _watch(self, server_id: int) -> None:
        self._server = psutil.Process(server_id)
        self._proc = Path(f"/proc/{server_id}")

    def restart(self) -> None:
        """The server, and not its Redis."""
        self._program.stop()
        with _on_core(0):
            self._program.start()
        self._watch(self._program.process.pid)

    def connect(self) -> Client:
        client = Client(self.port)
        self._exits.callback(client.socket.close)
        return client

    def cpu_seconds(self) -> float:
        """Of the server and Redis together."""
        return _cpu_seconds(self._server.pid) + _cpu_seconds(self.redis.process.pid)

    def resident_kib(self) -> float:
        """Of the server alone."""
        return self._server.memory_info().rss / 1024

    def loop_seconds(self) -> float:
        """The CPU time of the server's event loop, which a busy machine does not lengthen."""
        if (schedule := self._proc / "schedstat").exists():
            return int(schedule.read_text().split()[0]) / 1e9
        return sum(self._server.cpu_times()[:2])

    def forget_peak(self) -> None:
        with suppress(OSError):
            (self._proc / "clear_refs").write_text("5")

    def peak_kib(self) -> float:
        """The most that the server has held since `forget_peak`; except on Linux, what it holds now."""
        if (status := self._proc / "status").exists():
            return int(status.read_text().partition("VmHWM:")[2].split()[0])
        return self.resident_kib()


def _cpu_seconds(id: int) -> float:
    # Linux's usual figure comes in ticks of 10 ms, and this one in nanoseconds.
    if threads := list(Path(f"/proc/{id}/task").glob("*/schedstat")):
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
    return sum(psutil.Process(id).cpu_times()[:2])


@contextmanager
def overbear(*, on_every_core: bool = False) -> Iterator[Rig]:
    """The default configuration, but for the rate limit, which a single client here would pass."""
    with _durable_redis() as (redis, exits):
        server = Server(redis.folder.parent / "server", "--rate-limit", "0", redis_url=redis.url)
        with _on_cores(_AVAILABLE) if on_every_core else _on_core(0):
            exits.enter_context(server)
        yield Rig(server.port, server.process.pid, redis, exits, server)


@contextmanager
def relay() -> Iterator[Rig]:
    with _durable_redis() as (redis, exits):
        command = [sys.executable, "-m", "tests.benchmarks.relay", redis.url]
        with _on_core(0):
            process = exits.enter_context(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE))
        exits.callback(process.kill)
        yield Rig(int(process.stdout.readline()), process.pid, redis, exits)


@contextmanager
def _durable_redis() -> Iterator[tuple[RedisServer, ExitStack]]:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))
    with ExitStack() as exits:
        folder = exits.enter_context(tempfile.TemporaryDirectory(prefix="overbear-benchmark-"))
        exits.enter_context(_on_core(1))
        # A rewrite of the append-only file would land in one run and not in the next.
        redis = RedisServer(Path(folder, "redis"), "--auto-aof-rewrite-percentage", "0")
        with _on_core(0):
            exits.enter_context(redis)
        yield redis, exits


def _on_core(index: int) -> AbstractContextManager[None]:
    return _on_cores(CORES[index : index + 1])


@contextmanager
def _on_cores(cores: list[int]) -> Iterator[None]:
    """This process moves there for a while. Any that it starts meanwhile stays there."""
    with ExitStack() as exits:
        if CORES:
            exits.callback(os.sched_setaffinity, 0, os.sched_getaffinity(0))
            os.sched_setaffinity(0, cores)
        yield
