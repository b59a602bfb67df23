"""One server process: its listening sockets, its event loop and its signals."""

import asyncio
import contextlib
import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import structlog

from overbear_server import limits
from overbear_server.app.server import Server
from overbear_server.settings import Settings
from overbear_server.store import Location, open_store

BACKLOG = 4096  # Everyone reconnects at once after a restart.
SPARE_FILES = 128
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

log = structlog.get_logger()


class CannotListen(Exception):
    """The message is one line, with the cause and the cure."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            problem = f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        elif number == errno.EACCES:
            problem = f"This user may not listen on port {port}. Choose one above 1023 with --port."
        else:
            problem = f"Cannot listen on {host}: give --host an address of this machine, or 0.0.0.0 for all."
        raise CannotListen(problem) from error


def allow_connections() -> int:
    """Raises the limit on open files as far as the system lets us, and says how many connections fit."""
    if sys.platform == "win32":
        return limits.CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = limits.CONNECTIONS + SPARE_FILES
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    while soft != resource.RLIM_INFINITY and wanted > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            break
        except (ValueError, OSError):  # macOS has a ceiling below the hard limit that it reports.
            wanted = max(soft, wanted // 2)
    return wanted - SPARE_FILES


def run(
    settings: Settings,
    location: Location,
    listening: socket.socket,
    on_ready: Callable[[], None],
    *,
    counters_file: Path | None = None,
    parent: int | None = None,
) -> None:
    """Serves until SIGINT or SIGTERM, or until the file descriptor `parent` can be read."""

    async def serve() -> None:
        loop = asyncio.get_running_loop()
        stopping = asyncio.Event()

        def lose_parent(descriptor: int) -> None:
            loop.remove_reader(descriptor)
            stopping.set()

        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        if parent is not None:
            loop.add_reader(parent, lose_parent, parent)

        async with contextlib.AsyncExitStack() as stack:
            store = await open_store(location, settings.safety)
            stack.push_async_callback(store.close)
            for warning in await store.warnings():
                log.warning(warning)
            server = Server(settings, store, counters_file=counters_file)
            stack.push_async_callback(server.close)
            accepting = await loop.create_server(server.listener.accept, sock=listening, backlog=BACKLOG)
            stack.callback(accepting.close)
            _calm_the_collector()
            on_ready()
            await stopping.wait()
            log.info("stopping")

    with asyncio.Runner(loop_factory=new_loop) as runner:
        try:
            runner.run(serve())
        finally:
            for number in STOP_SIGNALS:  # What remains, such as stopping Redis, must not be cut short.
                signal.signal(number, signal.SIG_IGN)


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def _calm_the_collector() -> None:
    """A fight's values are immutable and form no cycles, so frequent collections would find nothing."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
