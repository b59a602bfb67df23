import pytest

from tests.support.browser import INSECURE_HOST
from tests.support.modules import offer_modules


@pytest.fixture
async def page(server, chromium):
    """The audit page on plain http, where there is no `crypto.subtle`."""
    page = await chromium.open(f"http://{INSECURE_HOST}:{server.port}/audit")
    assert await page.evaluate("crypto.subtle") is None
    await offer_modules(page)
    return page
