"""A real redis-server that a test may stop, kill, freeze and start again."""

import signal
import socket
from pathlib import Path

from overbear_server.store.redis.aof import drop_torn_tail
from tests.support.process import ManagedProcess
from tests.support.programs import free_port, require

DURABLE = (
    "--appendonly",
    "yes",
    "--appendfsync",
    "always",
    "--aof-load-truncated",
    "no",
    "--maxmemory-policy",
    "noeviction",
    "--save",
    "",
)


class RedisServer(ManagedProcess):
    """Keeps its folder and port across restarts. `flags` follow the durable settings, so they override them.

    with RedisServer(tmp_path / "redis", "--maxmemory", "8mb") as redis: ...
    """

    def __init__(self, folder: Path, *flags: str, durable: bool = True) -> None:
        self.port = free_port()
        settings = [*(DURABLE if durable else ()), *flags, "--bind", "127.0.0.1", "--port", str(self.port)]
        super().__init__(folder, [require("redis-server"), *settings])

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def launch(self) -> None:
        drop_torn_tail(self.folder)  # Its keeper would run redis-check-aof.
        super().launch()

    def freeze(self) -> None:
        """Leaves its connections open and unanswered until `thaw`."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def _is_ready(self) -> bool:
        """Once the stored data is loaded and commands are answered."""
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=5) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        except OSError:
            return False
