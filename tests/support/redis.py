"""A real redis-server that a test may stop, kill, freeze and start again."""

import signal
import socket
import subprocess
from pathlib import Path
from typing import Self

from tests.support.programs import free_port, require, wait_until

DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction", "--save", "")


class RedisServer:
    """Keeps its folder and port across restarts. `flags` follow the durable settings, so they override them.

    with RedisServer(tmp_path / "redis", "--maxmemory", "8mb") as redis: ...
    """

    def __init__(self, folder: Path, *flags: str, port: int | None = None, durable: bool = True) -> None:
        self._program = require("redis-server")
        self._process: subprocess.Popen[bytes] | None = None
        self.folder = folder
        self.flags = flags
        self._defaults = DURABLE if durable else ()
        self.port = port or free_port()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill9()

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    @property
    def process(self) -> subprocess.Popen[bytes]:
        assert self._process is not None, "redis-server was never started"
        return self._process

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def log(self) -> str:
        return (self.folder / "redis.log").read_text(errors="replace")

    def start(self) -> Self:
        """Returns once the stored data is loaded and commands are answered."""
        self.folder.mkdir(parents=True, exist_ok=True)
        address = ("--bind", "127.0.0.1", "--port", str(self.port))
        with (self.folder / "redis.log").open("ab") as log:
            self._process = subprocess.Popen(
                [self._program, *address, *self._defaults, *self.flags],
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._answers, "redis-server to answer")
        except BaseException:
            self.kill9()
            raise
        return self

    def stop(self) -> None:
        if self.running:
            self.thaw()
            self.process.terminate()
            self.process.wait(timeout=30)

    def kill9(self) -> None:
        if self.running:
            self.process.kill()
            self.process.wait()

    def restart(self) -> None:
        """Starts it again, after a clean stop if it is still running."""
        self.stop()
        self.start()

    def freeze(self) -> None:
        """Leaves its connections open and unanswered until `thaw`."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def _answers(self) -> bool:
        if not self.running:
            raise RuntimeError(f"redis-server ended as it started:\n{self.log}")
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=5) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        except OSError:
            return False
