"""What the first release left in a browser's storage goes on working."""

import json

from playwright.async_api import expect

from tests.support.pages import TablePage, arrange


async def test_the_first_releases_keys_bring_back_the_host_the_seat_and_the_receipt(server, chromium):
    gm = (await arrange(server)).gm
    stored = {
        "overbear/visits": json.dumps([{"fight": gm.fight, "seat": "gm", "name": "At the ford"}]),
        "overbear/sound": "on",
        f"overbear/{gm.fight}/seat/gm": gm.token,
        f"overbear/{gm.fight}/last": "gm",
        f"overbear/{gm.fight}/receipt": f"2 {'0' * 64}",
    }
    table = TablePage(await chromium.open(server.url))
    await table.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)

    await table.page.reload()
    await table.page.get_by_role("link", name="At the ford").click()
    await expect(table.button("Invite")).to_be_visible()
    await expect(table.banners).to_contain_text("history has changed")
    await table.press("Dismiss")
    await expect(table.banners).to_be_empty()
    await table.open_menu()
    await expect(table.button("Stop the sound on my turn")).to_be_visible()

    await table.page.evaluate("(key) => localStorage.setItem('overbear/host', key)", server.host_key)
    await table.page.goto(server.url)
    await expect(table.page.get_by_text("Import and more")).to_be_visible()
