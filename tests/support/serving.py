"""A real `overbear serve` process that a test may stop, kill and start again."""

import contextlib
import http.client
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import psutil

from tests.support.programs import free_port, require, search_path, wait_until

OVERBEAR = str(Path(sys.executable).with_name("overbear"))
HOST_KEY = "the-host-key-of-the-tests"


def clean_environment() -> dict[str, str]:
    """This process's environment, less the developer's own OVERBEAR_* settings."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("OVERBEAR_")}
    return inherited | {"PATH": search_path(), "PYTHONUNBUFFERED": "1"}


class Server:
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
        self.folder = folder
        self.data_dir = folder / "data"
        self.port = port or free_port()
        self.host_key = host_key
        self.arguments = [program, "serve", "--no-open", "--port", str(self.port)]
        self.arguments += ["--data-dir", str(self.data_dir), *flags]
        if redis_url:
            self.arguments += ["--redis-url", redis_url]
        elif store:
            self.arguments += ["--store", store]
        self.env = (
            clean_environment() | ({"OVERBEAR_HOST_KEY": host_key} if host_key else {}) | dict(env or {})
        )
        self._process: subprocess.Popen[bytes] | None = None
        self._offspring: set[psutil.Process] = set()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.close()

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

    @property
    def process(self) -> subprocess.Popen[bytes]:
        assert self._process is not None, "the server was never started"
        return self._process

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def log(self) -> str:
        """All that it has printed, on both streams and in every run."""
        return (self.folder / "server.log").read_text(errors="replace")

    def health(self) -> int | None:
        """The status of /healthz, or None if nothing answers."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=15)) as connection:
            try:
                connection.request("GET", "/healthz")
                return connection.getresponse().status
            except (OSError, http.client.HTTPException):
                return None

    def start(self) -> Self:
        """Returns once /healthz is 200."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "server.log").open("ab") as log:
            self._process = subprocess.Popen(
                self.arguments,
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._healthy, "the server to be healthy")
        except BaseException:
            self.close()
            raise
        self._note_offspring()
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Sends the signal, waits for the end, and gives the exit status."""
        self._note_offspring()
        self.process.send_signal(how)
        return self.process.wait(timeout=60)

    def kill9(self) -> None:
        """Kills the server alone: its private Redis lives on, as it would for a user."""
        self.stop(signal.SIGKILL)

    def restart(self) -> None:
        """Starts it again, after a clean stop if it is still running."""
        self.stop()
        self.start()

    def offspring(self) -> list[psutil.Process]:
        """The living processes that any run of this server started: its private Redis and its workers."""
        self._note_offspring()
        return [process for process in self._offspring if _alive(process)]

    def close(self) -> None:
        """Ends the server and everything that it started."""
        if self._process is not None:
            self.kill9()
        for process in self.offspring():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not self.offspring(), "the server's children to end")

    def _healthy(self) -> bool:
        if not self.running:
            raise RuntimeError(f"the server ended as it started:\n{self.log}")
        return self.health() == 200

    def _note_offspring(self) -> None:
        # An orphan cannot be traced to its parent, so children are noted while the parent lives.
        if self.running:
            with contextlib.suppress(psutil.NoSuchProcess):
                self._offspring.update(psutil.Process(self.process.pid).children(recursive=True))


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
