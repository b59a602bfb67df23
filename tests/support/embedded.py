"""A server in a thread of this process, for a test that changes its limits, its routes or its files."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from anyio.from_thread import start_blocking_portal
from msgspec.structs import replace
from starlette.applications import Starlette
from starlette.routing import Route

from overbear_clients.cli.serve import WEB_FOLDER
from overbear_server.app.process import new_loop
from overbear_server.app.server import Server
from overbear_server.http.errors import ERROR_RESPONSES
from overbear_server.http.listener import Listener
from overbear_server.telemetry.metrics import Counters
from tests.server.simulated.clock import FaultInjector
from tests.server.simulated.store import Disk, SimulatedStore
from tests.server.simulated.world import SETTINGS


@dataclass
class Embedded:
    port: int
    counters: Counters
    host_key: str = SETTINGS.host_key

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self) -> str:
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def host_link(self) -> str:
        return f"{self.url}/#{self.host_key}"


def whole_server(web_folder: Path = WEB_FOLDER, **settings: Any) -> AbstractContextManager[Embedded]:
    def start():
        store = SimulatedStore(Disk(), FaultInjector(Random(0)))
        server = Server(replace(SETTINGS, web_folder=web_folder, **settings), store)
        return server.listener, server.close

    return _in_a_thread(start)


def serving(*routes: Route, **settings: Any) -> AbstractContextManager[Embedded]:
    def start():
        listener = listener_of(*routes, **settings)
        return listener, listener.close

    return _in_a_thread(start)


def listener_of(*routes: Route, new_session: Any = None, **settings: Any) -> Listener:
    """The server's own way in, to these routes."""
    app = Starlette(routes=routes, exception_handlers=ERROR_RESPONSES)
    return Listener(replace(SETTINGS, **settings), Counters(), app, new_session)


@contextmanager
def _in_a_thread(start: Callable[[], tuple[Listener, Any]]) -> Iterator[Embedded]:
    @asynccontextmanager
    async def running() -> AsyncIterator[Embedded]:
        listener, close = start()
        accepting = await asyncio.get_running_loop().create_server(listener.accept, "127.0.0.1", 0)
        try:
            yield Embedded(accepting.sockets[0].getsockname()[1], listener.counters)
        finally:
            accepting.close()
            await close()

    with (
        start_blocking_portal(backend_options={"loop_factory": new_loop}) as portal,
        portal.wrap_async_context_manager(running()) as embedded,
    ):
        yield embedded
