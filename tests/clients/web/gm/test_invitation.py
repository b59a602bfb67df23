"""Invitations from a machine that has several addresses, or a tunnel."""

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


async def test_the_gm_is_told_how_far_the_links_reach(chromium, tmp_path):
    address = tmp_path / "address"
    nearby = Reach("http://192.168.1.5:80", "", local_only=False)

    async def invite(gm, words, base):
        await gm.press("Invite")
        await expect(gm.dialog).to_contain_text(words)
        link = gm.dialog.get_by_role("textbox", name="The players' link")
        await expect(link).to_have_value(re.compile(f"^{base}/f/"))
        await gm.page.keyboard.press("Escape")

    with whole_server(reach=nearby) as server:
        gm = TablePage(await chromium.open(str((await create(server.host_link, sample="duel")).gm)))
        await invite(gm, "overbear serve --share", nearby.base)
        await gm.page.close()

    with whole_server(reach=nearby, tunnel_file=address) as server:
        gm = TablePage(await chromium.open(str((await create(server.host_link, sample="duel")).gm)))
        await invite(gm, "The tunnel is down", nearby.base)
        address.write_text("https://far.test")
        await invite(gm, "These links last until the server stops", "https://far.test")
