"""The browser's modules one by one, for a test to import. The server gives out only whole bundles."""

import re

from playwright.async_api import Page, Route

from overbear_clients.cli.serve import WEB_FOLDER

_MODULE = re.compile(r"/static/([\w/-]+\.js)$")


async def offer_modules(page: Page) -> None:
    async def fulfill(route: Route) -> None:
        source = WEB_FOLDER / _MODULE.search(route.request.url)[1]
        if source.is_file():
            await route.fulfill(path=source, content_type="text/javascript")
        else:
            await route.fulfill(status=404)  # Unanswered, the import would wait for ever.

    await page.route(_MODULE, fulfill)
