"""A redis-server of the data folder's own, on a Unix socket.

It inherits a lock, which is thus held exactly while it lives. That is how the next start finds one that
outlived `kill -9` of its parent, and why two can never write the same files.
"""

import hashlib
import os
import secrets
import shutil
import signal
import socket
import stat
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

import structlog

from overbear_server.store.locks import try_lock
from overbear_server.store.protocol import CannotOpen
from overbear_server.store.redis.aof import drop_torn_tail
from overbear_server.store.redis.program import check_reads_all, environment, find_program, holds_data

log = structlog.get_logger()

LONGEST_SOCKET_PATH = 100
POLL_SECONDS = 0.01
WATCH_SECONDS = 0.5
TIMEOUT_SECONDS = 10.0

SETTINGS = {
    "port": "0",
    "unixsocketperm": "600",
    "pidfile": "redis.pid",
    "logfile": "",
    "save": "",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "no",
    "maxmemory-policy": "noeviction",
    # An older Redis cannot load a newer one's preamble.
    "aof-use-rdb-preamble": "no",
    # Nearly all of the file is live commits, so rewriting it gains little.
    "auto-aof-rewrite-min-size": "1gb",
}


def url_of(folder: Path) -> str:
    return f"unix://{quote(str(_socket_path(folder)))}"


class PrivateRedis:
    def __init__(self, folder: Path) -> None:
        if (program := find_program()) is None:
            raise CannotOpen(
                f"{folder.parent} keeps its fights in Redis, but there is no redis-server or valkey-server "
                "on PATH. Install one, or choose another --data-dir."
            )
        folder.mkdir(mode=0o700, exist_ok=True)
        self._program = program
        self._folder = folder
        self._log_file = folder / "redis.log"
        self._socket = _socket_path(folder)
        self._child: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._restart_when_it_dies, name="redis", daemon=True)

    def start(self) -> None:
        """Start it, or take over one that is still running, and return once it has loaded its data."""
        check_reads_all(self._program, self._folder)
        if self._is_running() and not self._await_answer():
            self._end()
        if lock := self._lock():
            self._spawn(lock)
            if not self._await_answer():
                raise CannotOpen(f"The data folder's Redis did not start: {self._last_log_line()}")
        self._watcher.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._watcher.is_alive():
            self._watcher.join()
        self._end()
        if self._socket.parent != self._folder:
            shutil.rmtree(self._socket.parent, ignore_errors=True)

    def _lock(self) -> BinaryIO | None:
        return try_lock(self._folder / "redis.lock")

    def _is_running(self) -> bool:
        if lock := self._lock():
            lock.close()
        return lock is None

    def _spawn(self, lock: BinaryIO) -> None:
        settings = SETTINGS | {"dir": str(self._folder), "unixsocket": str(self._socket)}
        with lock, self._log_file.open("wb") as output:
            self._reap()
            if dropped := drop_torn_tail(self._folder):
                log.warning("a write that a crash had cut short was dropped", bytes=dropped)
            (self._folder / "redis.pid").unlink(missing_ok=True)
            self._child = subprocess.Popen(
                [self._program, *(word for name, value in settings.items() for word in (f"--{name}", value))],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=environment(),
                pass_fds=[lock.fileno()],
                # Out of reach of the terminal's Ctrl-C, since the server needs it while it drains.
                start_new_session=True,
            )

    def _await_answer(self) -> bool:
        """False if it dies or stays silent. Loading may take as long as it needs."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self._is_running() and time.monotonic() < deadline:
            reply = self._ping()
            if reply.startswith(b"+PONG"):
                return True
            if reply.startswith(b"-LOADING"):
                deadline = time.monotonic() + TIMEOUT_SECONDS
            time.sleep(POLL_SECONDS)
        return False

    def _ping(self) -> bytes:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(TIMEOUT_SECONDS)
            connection.connect(str(self._socket))
            connection.sendall(b"PING\r\n")
            return connection.recv(64)
        return b""

    def _end(self) -> None:
        # Every write is already on disk, so killing one that will not stop loses nothing.
        for request in (signal.SIGTERM, signal.SIGKILL):
            if not self._is_running():
                break
            with suppress(OSError, ValueError):
                os.kill(self._child.pid if self._child else self._recorded_pid(), request)
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while self._is_running() and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
        if self._is_running():
            raise CannotOpen(f"A Redis that will not stop is using {self._folder}. End it, and start again.")
        self._reap()

    def _recorded_pid(self) -> int:
        return int((self._folder / "redis.pid").read_text())

    def _reap(self) -> None:
        if self._child is not None:
            self._child.wait()
            self._child = None

    def _restart_when_it_dies(self) -> None:
        while not self._stopping.wait(WATCH_SECONDS):
            try:
                if holds_data(self._folder) and (lock := self._lock()):
                    log.warning(
                        "the data folder's Redis stopped; starting it again", said=self._last_log_line()
                    )
                    self._spawn(lock)
            except OSError as error:
                log.error("cannot start the data folder's Redis", cause=str(error))

    def _last_log_line(self) -> str:
        lines = self._log_file.read_text(errors="replace").strip().splitlines() or ["it said nothing"]
        return f"{lines[-1].split(' # ', 1)[-1].strip()} (see {self._log_file})"


def _socket_path(folder: Path) -> Path:
    """In the folder if it can be, or else in a private folder named after it."""
    beside_data = folder / "redis.sock"
    if len(bytes(beside_data)) <= LONGEST_SOCKET_PATH and (beside_data.is_socket() or _takes_sockets(folder)):
        return beside_data
    name = f"overbear-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"
    path = Path(tempfile.gettempdir(), name, "redis.sock")
    if len(bytes(path)) > LONGEST_SOCKET_PATH:
        path = Path("/tmp", name, "redis.sock")
    path.parent.mkdir(mode=0o700, exist_ok=True)
    found = path.parent.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise CannotOpen(f"{path.parent} is not private to you. Remove it, or choose a shorter --data-dir.")
    return path


def _takes_sockets(folder: Path) -> bool:
    """FAT, exFAT and many shared folders do not."""
    trial = folder / secrets.token_hex(4)  # No longer than the socket's own name.
    try:
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(trial))
        trial.unlink()
    except OSError:
        return False
    return True
