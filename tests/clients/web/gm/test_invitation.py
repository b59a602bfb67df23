"""Invitations from a machine that has several addresses."""

import re

from playwright.async_api import expect

from overbear_clients import create, join
from overbear_server.access.public_address import Reach
from tests.support.embedded import whole_server
from tests.support.pages import TablePage


async def test_the_gm_picks_another_address_for_the_links_and_their_codes(chromium):
    reach = Reach("http://wifi.test:80", "", local_only=False, others=("http://cable.test:80",))
    with whole_server(reach=reach) as server:
        links = await create(server.host_link, sample="duel")
        gm = TablePage(await chromium.open(str(links.gm)))
        await gm.press("Invite")
        link = gm.dialog.get_by_role("textbox", name="The players' link")
        code = gm.dialog.locator(".qr path").first
        await expect(link).to_have_value(re.compile("^http://wifi.test:80/f/"))
        first_code = await code.get_attribute("d")

        await gm.dialog.get_by_label("If the link does not open").select_option("cable.test")

        await expect(link).to_have_value(re.compile("^http://cable.test:80/f/"))
        assert await code.get_attribute("d") != first_code
        async with join(links.gm) as table:
            assert (await table.request("links", base="http://elsewhere.test"))["base"] == reach.base
