"""A page's sockets, tapped."""

import json
import re

from playwright.async_api import Page, WebSocketRoute


class Interceptor:
    """Stands between a page and its own server, to lose what a network might."""

    def __init__(self) -> None:
        self.cut_at: str | None = None
        self.command_ids: list[str] = []
        self._sockets: list[WebSocketRoute] = []
        self._silent: list[WebSocketRoute] = []

    async def tap(self, page: Page) -> None:
        await page.route_web_socket(re.compile("/ws$"), self._connect)

    def fall_silent(self) -> None:
        """The open sockets stay open and carry nothing, as after a sleep."""
        self._silent = list(self._sockets)

    def _connect(self, browser: WebSocketRoute) -> None:
        self._sockets.append(browser)
        server = browser.connect_to_server()

        async def carry(frame: str, onward: WebSocketRoute) -> None:
            message = json.loads(frame)
            if message["type"] == "command":
                self.command_ids.append(message["id"])
            if browser in self._silent:
                return
            if message["type"] == self.cut_at and self.command_ids:
                self.cut_at = None
                self._silent.append(browser)
                await browser.close(code=4999)
            else:
                onward.send(frame)

        browser.on_message(lambda frame: carry(frame, server))
        server.on_message(lambda frame: carry(frame, browser))
