"""From an empty server to the first roll, with every click counted."""

import re

from playwright.async_api import expect

from tests.support.pages import TablePage, open_table
from tests.support.pictures import flag, saved
from tests.support.serving import Server

PARTY = "Name\tHP\tAC\tStr\tWeight\nBrannoc\t31\t2\t18\t200\nYsolde\t12\t6\t16\t130"
ROOM = """4. The toll house. Three ruffians dice at a table, and a dog sleeps under it.

Ruffians (3): AC 7; MV 12; HD 1; hp 6, 5, 3; THAC0 19; #AT 1; Dmg 1-6; SZ M; ML 10

Guard dog: AC 7; MV 15; HD 2; hp 9; THAC0 19; #AT 1; Dmg 1-4; SZ S; ML 11
"""
BESIDE_BRANNOC = "0811"


async def paste(page, text):
    await page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    await page.keyboard.press("Control+V")


async def test_a_party_a_room_and_a_map_reach_the_first_roll_in_few_clicks(tmp_path, chromium):
    clicks = []
    with Server(tmp_path) as server:
        page = await chromium.open(permissions=["clipboard-read", "clipboard-write"])
        await page.expose_function("clicked", clicks.append)
        await page.add_init_script(
            "addEventListener('pointerup', ({ target }) => clicked(target.textContent))"
        )
        await page.goto(str(server.host_link))
        gm = TablePage(page)

        await gm.press("Create the fight")
        await gm.enter()
        await paste(page, PARTY)
        await gm.press("party (the players)", "Add them all")
        await expect(gm.dialog).to_be_hidden()
        await paste(page, ROOM)
        await expect(gm.dialog).to_contain_text("Read as 4 combatants")
        await gm.press("Add them all")
        await expect(gm.dialog).to_be_hidden()
        await gm.drop(gm.turn, {"toll house.jpg": saved(flag(600, 400), "JPEG")})
        await expect(page.get_by_label("squares wide")).to_be_focused()
        await page.keyboard.type("18\n")
        await expect(gm.log).to_contain_text("aligns the map")
        await page.locator(".token", has_text="Ruffian 1").hover()
        await page.mouse.down()
        await page.mouse.move(*await gm.point(BESIDE_BRANNOC), steps=3)
        await page.mouse.up()
        await expect(gm.log).to_contain_text(BESIDE_BRANNOC)

        await gm.press("Invite")
        await gm.dialog.get_by_role("button", name="Copy").first.click()
        await gm.press("Offer party to the players", "Close")
        link = await page.evaluate("navigator.clipboard.readText()")
        jo = await open_table(chromium, link, "Jo", plays="Brannoc", phone=True)
        await gm.press("Start the fight")
        await expect(gm.turn).to_contain_text("to act")
        # The dice say which side is first.
        await gm.listed(
            "Brannoc" if "party" in (await gm.turn.locator("h2").inner_text()).lower() else "Ruffian 1"
        ).click()
        await gm.confirm("Overbear")
        await expect(jo.log).to_contain_text(re.compile(r"Overbear\s*\d"))

    assert len(clicks) == 12, clicks  # The token's drag is one of them. docs/playing.md gives this count.
