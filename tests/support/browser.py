"""The system's Chromium, watched for script errors and breaches of the Content-Security-Policy."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any
from unittest.mock import patch

import pytest
from playwright.async_api import Browser, Page, async_playwright

from scripts.bootstrap.debian import unpacked_environment
from tests.support.programs import ROOT, in_ci, require

DESKTOP: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}}
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

# Loopback under a name that browsers do not count as a secure context, like an address on the GM's network.
INSECURE_HOST = "table.test"

_LOOPBACK_ONLY = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, {_LOOPBACK_ONLY}",
]
_REPORT_BREACHES = """document.addEventListener("securitypolicyviolation", (event) => reportBreach(
    `${event.violatedDirective} blocked ${event.blockedURI} at ${event.sourceFile}:${event.lineNumber}`))"""
# The pages ignore a press that comes too soon after another, or after its control changed. So that a test
# need not wait as a person would, each press is stamped a second after the last, unless `hurried` is set.
_UNHURRIED = """{
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    let ahead = 0;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (ahead += 1000), true);
    Object.defineProperty(Event.prototype, "timeStamp", {
        get() { return window.hurried ? performance.now() : stamp.call(this) + ahead; },
        configurable: true,
    });
}"""
_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


class Chromium:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.problems: list[str] = []

    async def open(self, url: str | None = None, *, phone: bool = False, **options: Any) -> Page:
        """A page in a context of its own, as on another person's device. `options` go to `new_context`."""
        context = await self.browser.new_context(**(PHONE if phone else DESKTOP) | options)
        context.on(
            "weberror", lambda failure: self.problems.append(failure.error.stack or str(failure.error))
        )
        await context.expose_function("reportBreach", lambda breach: self.problems.append(f"CSP: {breach}"))
        await context.add_init_script(_REPORT_BREACHES)
        await context.add_init_script(_UNHURRIED)
        page = await context.new_page()
        if url:
            await page.goto(url)
        return page


@asynccontextmanager
async def launch() -> AsyncIterator[Chromium]:
    """Starts a Chromium, and watches it."""
    program = require("chromium")
    async with AsyncExitStack() as stack:
        # Playwright's driver may need a library that was unpacked along with Chromium.
        with patch.dict(os.environ, unpacked_environment()):
            playwright = await stack.enter_async_context(async_playwright())
        browser = await playwright.chromium.launch(executable_path=program, args=_FLAGS)
        await stack.enter_async_context(browser)
        yield await stack.enter_async_context(watch(browser))


@asynccontextmanager
async def watch(browser: Browser) -> AsyncIterator[Chromium]:
    """Closes every context on the way out, and fails if any page threw an error or broke its policy."""
    chromium = Chromium(browser)
    try:
        yield chromium
    finally:
        for context in browser.contexts:
            await context.close()
    if chromium.problems:
        pytest.fail("The page reported:\n" + "\n".join(chromium.problems), pytrace=False)


async def accessibility_faults(page: Page) -> list[str]:
    """What axe-core finds wrong with the page as it stands, a line for each element."""
    if not _AXE.exists():
        (pytest.fail if in_ci() else pytest.skip)("axe-core is missing: install Node.js and run `npm ci`")
    await page.evaluate(_AXE.read_text(encoding="utf-8") + "; undefined")
    # Preloading fetches the stylesheets again by script, which the page's policy may forbid.
    violations = await page.evaluate("axe.run({preload: false}).then((results) => results.violations)")
    return [
        f"{violation['id']}: {node['target']}: {node.get('failureSummary') or violation['help']}"
        for violation in violations
        for node in violation["nodes"]
    ]
