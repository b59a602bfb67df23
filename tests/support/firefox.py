"""The system's Firefox, driven over WebDriver BiDi. Playwright needs commands that Firefox ESR lacks."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from tests.support.programs import PATIENCE_SECONDS, require

_PREFERENCES = {
    # It looks up no name, so it reaches nothing but the test's server.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # Processes that only cost time here.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}
_ENTER = "\ue007"

# Gives the middle of the first match, once that is on the screen, uncovered, enabled and at rest.
_FIND = """async (selector, words, patience) => {
    const end = Date.now() + patience;
    for (let last; Date.now() < end; await new Promise((resume) => setTimeout(resume, 50))) {
        const found = [...document.querySelectorAll(selector)].find(
            (each) => `${each.getAttribute("aria-label")} ${each.textContent}`.includes(words));
        if (!found || found.matches(":disabled, [aria-disabled=true]")) continue;
        const {left, top, width, height} = found.getBoundingClientRect();
        const point = [left + width / 2, top + height / 2].map(Math.round);
        if (`${point}` === last && found.contains(document.elementFromPoint(...point))) return `[${point}]`;
        last = `${point}`;
    }
    throw new Error(`No ${selector} shows "${words}". The page says: ${document.body.innerText}`);
}"""


class FirefoxTab:
    def __init__(self, socket: ClientConnection) -> None:
        self.errors: list[str] = []
        self._socket, self._ids, self._context = socket, count(), ""

    async def begin(self) -> None:
        await self._ask("session.new", capabilities={})
        await self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = (await self._ask("browsingContext.getTree"))["contexts"][0]["context"]
        size = {"width": 1280, "height": 800}
        await self._ask("browsingContext.setViewport", context=self._context, viewport=size)

    async def open(self, url: str) -> None:
        await self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    async def see(self, selector: str, words: str = "") -> list[int]:
        """Waits until such an element is in plain sight, and says where."""
        arguments = [{"type": "string", "value": each} for each in (selector, words)]
        answer = await self._ask(
            "script.callFunction",
            functionDeclaration=_FIND,
            arguments=[*arguments, {"type": "number", "value": 1000 * PATIENCE_SECONDS}],
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    async def click(self, selector: str, words: str = "") -> None:
        x, y = await self.see(selector, words)
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    async def enter(self, selector: str, text: str) -> None:
        await self.click(selector)
        keys = [{"type": kind, "value": key} for key in text + _ENTER for kind in ("keyDown", "keyUp")]
        await self._perform("key", keys)

    async def _perform(self, device: str, actions: list[dict[str, Any]]) -> None:
        source = {"type": device, "id": device, "actions": actions}
        await self._ask("input.performActions", context=self._context, actions=[source])

    async def _ask(self, method: str, **params: Any) -> Any:
        id = next(self._ids)
        await self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            while (message := json.loads(await self._socket.recv())).get("id") != id:
                if message["params"]["level"] == "error":
                    self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@asynccontextmanager
async def launch_firefox(profile: Path) -> AsyncIterator[FirefoxTab]:
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    flags = ("--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile)
    process = await asyncio.create_subprocess_exec(require("firefox"), *flags, stderr=asyncio.subprocess.PIPE)
    try:
        said = b""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (address := re.search(rb"BiDi listening on (\S+)\s", said)):
                line = await process.stderr.readline()
                assert line, f"Firefox did not start: {said.decode()}"
                said += line
        async with connect(f"{address[1].decode()}/session", proxy=None, ping_interval=None) as socket:
            tab = FirefoxTab(socket)
            await tab.begin()
            yield tab
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()
