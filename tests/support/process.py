"""What the real servers of the tests have in common."""

import signal
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import psutil

from tests.support.programs import PATIENCE_SECONDS, wait_until


class ManagedProcess:
    """A program that runs in a folder of its own, and that a test may stop, kill and start again."""

    def __init__(self, folder: Path, arguments: list[str], env: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        self.arguments = arguments
        self._env = env
        self._log_file = folder / "output.log"
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def process(self) -> subprocess.Popen[bytes]:
        assert self._process is not None, f"{self.arguments[0]} was never started"
        return self._process

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def log(self) -> str:
        """All that it has printed, on both streams and in every run."""
        return self._log_file.read_text(errors="replace") if self._log_file.exists() else ""

    def launch(self) -> None:
        """Starts it, and does not wait."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._log_file.open("ab") as log:
            self._process = subprocess.Popen(
                self.arguments,
                cwd=self.folder,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self) -> Self:
        """Returns once it is ready."""

        def is_ready() -> bool:
            if not self.running:
                raise RuntimeError(f"{self.arguments[0]} ended as it started:\n{self.log}")
            return self._is_ready()

        self.launch()
        try:
            wait_until(is_ready, f"{self.arguments[0]} to be ready")
        except BaseException:
            self.close()
            raise
        return self

    def wait(self) -> int:
        """Waits for the end, and gives the exit status."""
        return self.process.wait(timeout=PATIENCE_SECONDS)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        return self.wait()

    def kill9(self) -> None:
        self.stop(signal.SIGKILL)

    def restart(self) -> None:
        """Starts it again, after a clean stop if it is still running."""
        self.stop()
        self.start()

    def close(self) -> None:
        if self.running:
            self.kill9()

    def _is_ready(self) -> bool:
        raise NotImplementedError


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
