"""A real `overbear serve` process that a test may stop, kill and start again."""

import contextlib
import http.client
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import psutil

from tests.support.process import ManagedProcess, is_alive
from tests.support.programs import free_port, require, search_path, wait_until

OVERBEAR = str(Path(sys.executable).with_name("overbear"))
HOST_KEY = "the-host-key-of-the-tests"
READY = "Press Ctrl-C to stop."


def clean_environment() -> dict[str, str]:
    """This process's environment, less the developer's own OVERBEAR_* settings. Discord is out of reach."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("OVERBEAR_")}
    return inherited | {"PATH": search_path(), "PYTHONUNBUFFERED": "1", "OVERBEAR_DISCORD_API": "off"}


class Server(ManagedProcess):
    """Keeps its data folder, port and host key across restarts.

    `store` is "sqlite", "redis" (a private one), or None for the server's own choice. A `redis_url`
    takes its place. With `host_key=None` the server makes its own.

    with Server(tmp_path / "server", "--rate-limit", "0", store="redis") as server: ...
    """

    def __init__(
        self,
        folder: Path,
        *flags: str,
        store: str | None = "sqlite",
        redis_url: str | None = None,
        host_key: str | None = HOST_KEY,
        port: int | None = None,
        env: Mapping[str, str] | None = None,
        program: str = OVERBEAR,
    ) -> None:
        if store == "redis" and not redis_url:
            require("redis-server")
        self.data_dir = folder / "data"
        self.port = port or free_port()
        self.host_key = host_key
        arguments = [program, "serve", "--no-open", "--port", str(self.port)]
        arguments += ["--data-dir", str(self.data_dir), *flags]
        if redis_url:
            arguments += ["--redis-url", redis_url]
        elif store:
            arguments += ["--store", store]
        key = {"OVERBEAR_HOST_KEY": host_key} if host_key else {}
        super().__init__(folder, arguments, clean_environment() | key | dict(env or {}))
        self._offspring: set[psutil.Process] = set()
        self._earlier_runs = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self) -> str:
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def host_link(self) -> str:
        return f"{self.url}/#{self.host_key}"

    def link(self, fight: str, token: str) -> str:
        return f"{self.url}/f/{fight}#{token}"

    def health(self) -> int | None:
        """The status of /healthz, or None if nothing answers."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=15)) as connection:
            try:
                connection.request("GET", "/healthz")
                return connection.getresponse().status
            except (OSError, http.client.HTTPException):
                return None

    def launch(self) -> None:
        self._earlier_runs = self.log.count(READY)
        super().launch()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Signals the server alone: after `kill9` its private Redis lives on, as it would for a user."""
        self._note_offspring()
        return super().stop(how)

    def offspring(self) -> list[psutil.Process]:
        """The living processes that any run of this server started: its private Redis, workers and jobs."""
        self._note_offspring()
        return [process for process in self._offspring if is_alive(process)]

    def workers(self) -> list[psutil.Process]:
        """Those of `--workers`, the eldest first."""
        workers = []
        for process in self.offspring():
            with contextlib.suppress(psutil.NoSuchProcess):
                if "--multiprocessing-fork" in process.cmdline():
                    workers.append((process.create_time(), process.pid, process))
        return [process for *_, process in sorted(workers)]

    def close(self) -> None:
        """Ends the server and everything that it started."""
        super().close()
        for process in self.offspring():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not self.offspring(), "the server's children to end")

    def _is_ready(self) -> bool:
        """One worker can be healthy while another is still starting, so the welcome is awaited too."""
        if self.log.count(READY) == self._earlier_runs:
            return False
        self._note_offspring()
        return self.health() == 200

    def _note_offspring(self) -> None:
        # An orphan cannot be traced to its parent, so children are noted while the parent lives.
        if self.running:
            with contextlib.suppress(psutil.NoSuchProcess):
                self._offspring.update(psutil.Process(self.process.pid).children(recursive=True))


@contextlib.contextmanager
def shared_server(folder: Path, *flags: str) -> Iterator[Server]:
    """A server for many tests, none of which may make it log a fault."""
    with Server(folder, *flags) as server:
        yield server
        _, traceback, rest = server.log.partition("Traceback")
        assert not traceback, f"A test made the shared server log a fault:\n{traceback}{rest[:4000]}"
