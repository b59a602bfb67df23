"""Keeps a tunnel open for as long as the server runs, and its address where every worker can read it."""

import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import structlog

from overbear_server.app.tunnel import cloudflared, tether
from overbear_server.app.tunnel.cloudflared import CannotShare, Output, State

OPEN_SECONDS = 60
FIRST_PAUSE_SECONDS = 1
LONGEST_PAUSE_SECONDS = 60
STOP_SECONDS = 5
LINE_BYTES = 8192

log = structlog.get_logger()


class _Run:
    """One run of the program, and so one address."""

    def __init__(self, command: list[str]) -> None:
        self.output = Output()
        self._is_overdue = False
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", tether.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=cloudflared.environment(),
            # Out of reach of the terminal's Ctrl-C, since the server's last answers go through it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def cause_of_end(self) -> str:
        if self.output.state is State.EXPIRED:
            return "Cloudflare has dropped it."
        late = f"cloudflared did not connect in {OPEN_SECONDS} seconds. It must be let out on TCP port 7844."
        return f"{late if self._is_overdue else 'cloudflared ended.'} {self.output.complaint}".strip()

    def states(self) -> Iterator[State]:
        """Each new state, until the program ends. All its output is read, so its pipe never fills."""
        assert self._process.stdout is not None
        deadline = threading.Timer(OPEN_SECONDS, self._end_unless_open)
        deadline.daemon = True
        deadline.start()
        with self._process:
            for line in iter(partial(self._process.stdout.readline, LINE_BYTES), b""):
                before = self.output.state
                self.output.read(line.decode(errors="replace"))
                if self.output.state is not before:
                    yield self.output.state
        deadline.cancel()

    def end(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()

    def _end_unless_open(self) -> None:
        if self.output.state is State.OPENING:
            self._is_overdue = True
            self.end()


class Tunnel:
    """`address_file` holds its address, or nothing while it is closed. Each change calls `on_change`."""

    def __init__(self, command: list[str], address_file: Path) -> None:
        self.address_file = address_file
        self.on_change: Callable[[], None] = lambda: None
        self._command = command
        self._has_opened = False
        self._first_run_told = threading.Event()
        self._stopping = threading.Event()
        self._run_lock = threading.Lock()
        self._run = _Run(command)
        self._thread = threading.Thread(target=self._keep_open, name="tunnel", daemon=True)
        self._thread.start()

    def wait_until_open(self) -> None:
        while not self._first_run_told.wait(0.1):  # On Windows, Ctrl-C cannot interrupt an endless wait.
            pass
        if not self._has_opened:
            raise CannotShare(f"No tunnel could be opened. {self._run.cause_of_end}")

    def close(self) -> None:
        with self._run_lock:
            self._stopping.set()
            self._run.end()
        self._thread.join(STOP_SECONDS)
        self._publish("")

    def _keep_open(self) -> None:
        """A tunnel that has never been open gives up. One that has been keeps trying."""
        pause = FIRST_PAUSE_SECONDS
        while True:
            began = time.monotonic()
            self._follow(self._run)
            self._first_run_told.set()
            if self._stopping.is_set() or not self._has_opened:
                return
            self._publish("")
            if self._run.output.state is not State.OPENING and time.monotonic() - began > OPEN_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            log.error(
                "the tunnel is closed, and is being replaced", cause=self._run.cause_of_end, seconds=pause
            )
            self._stopping.wait(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)  # Cloudflare shuts out those who ask too often.
            with self._run_lock:
                if self._stopping.is_set():
                    return
                self._run = _Run(self._command)

    def _follow(self, run: _Run) -> None:
        is_published = False
        for state in run.states():
            if state is State.EXPIRED:
                run.end()
            elif state is State.RECONNECTING:
                log.warning("the tunnel has lost its connection, and is trying again")
            elif is_published:
                log.info("the tunnel is back, at the same address")
            else:
                self._publish(run.output.address)
                if self._has_opened:
                    log.warning(
                        "the tunnel has a new address: send the links again", address=run.output.address
                    )
                is_published = self._has_opened = True
                self._first_run_told.set()

    def _publish(self, address: str) -> None:
        draft = self.address_file.with_suffix(".new")
        try:
            draft.write_text(address)
            draft.replace(self.address_file)
        except OSError as error:
            log.error("the tunnel's address cannot be put in the invitations", cause=str(error))
        self.on_change()


@contextmanager
def open_tunnel(program: str, origin: str) -> Iterator[Tunnel]:
    """A tunnel to `origin`, ready for visitors, until the block ends. Raises `CannotShare`."""
    with tempfile.TemporaryDirectory(prefix="overbear-") as folder:
        tunnel = Tunnel(cloudflared.command(program, origin), Path(folder, "address"))
        try:
            tunnel.wait_until_open()
            yield tunnel
        finally:
            tunnel.close()
