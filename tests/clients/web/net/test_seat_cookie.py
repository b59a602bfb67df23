"""Safari empties a site's storage after seven days away. Here Chromium goes by its maker's name."""

from playwright.async_api import Page, expect

from tests.support.pages import OFFER_THE_PARTY, TablePage, arrange, stored_view

AS_SAFARI = "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"


async def stay_away_a_week(page: Page, seat: str) -> None:
    await page.wait_for_function("(seat) => localStorage['overbear/cookie']?.includes(seat)", arg=seat)
    await page.evaluate("localStorage.clear()")


async def test_seats_outlast_the_storage_and_the_host_key_is_not_copied(server, chromium):
    played, run = await arrange(server, OFFER_THE_PARTY), await arrange(server)
    page = await chromium.open()
    await page.add_init_script(AS_SAFARI)
    table = TablePage(page)
    await page.goto(str(played.player))
    await table.enter("Ann")
    await table.press("Play Caitlyn")
    await expect(table.listed("Caitlyn")).to_contain_text("You")
    await page.evaluate("localStorage['overbear/host'] = 'the host key'")
    await page.goto(str(run.gm))
    await table.enter()

    await stay_away_a_week(page, "seat/gm")
    await page.reload()
    await expect(table.button("Invite")).to_be_visible()
    assert await page.evaluate("[localStorage['overbear/host'], document.cookie]") == [None, ""]

    await stay_away_a_week(page, "seat/gm")
    await page.goto(str(played.player))
    await expect(table.listed("Caitlyn")).to_contain_text("You")
    assert len((await stored_view(played.gm))["seats"]) == 1

    [cookie] = await page.context.cookies()
    assert (cookie["path"], cookie["httpOnly"], cookie["sameSite"]) == ("/seats", True, "Strict")
    too_large = await page.request.put(f"{server.url}/seats/cookie", data="x" * 2801)
    assert (too_large.status, await too_large.text()) == (413, "The cookie holds 2,800 bytes at most.\n")

    await page.goto(server.host_link)
    await table.unfold("Import and more")
    await table.press("Forget the host key", "Forget it")
    await expect(page.get_by_label("Host key", exact=True)).to_be_visible()
    await page.wait_for_function("() => !localStorage['overbear/cookie'].includes('seat/gm')")
    copy = await (await page.request.get(f"{server.url}/seats/cookie")).text()
    assert (run.gm.token in copy, played.gm.fight in copy) == (False, True)
