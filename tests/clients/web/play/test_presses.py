"""A control acts once, on what it said, in the turn in which it was pressed."""

from playwright.async_api import expect

from tests.support.pages import START, TablePage, arrange, command, open_table, stored_view

NEXT_SIDE = {"do": "end_turn"}


async def stop_the_clock(table: TablePage) -> None:
    """From here on, time passes in the page only by `let_time_pass`."""
    await table.page.evaluate(
        "window.hurried = true; window.now = 1e9; performance.now = () => window.now; 0"
    )


async def let_time_pass(table: TablePage) -> None:
    await table.page.evaluate("window.now += 1000")


async def turn_once_settled(table: TablePage, link) -> tuple[int, str]:
    """A connection's requests take effect in order, so whatever was sent before this has been answered."""
    marker = f"Settled {await table.log.get_by_text('Settled').count()}"
    await table.say(marker)
    await expect(table.log).to_contain_text(marker)
    view = await stored_view(link)
    return view["round"], view["turn"]


async def test_a_double_tap_a_held_key_and_a_tap_meant_for_the_last_turn_pass_no_turn(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm, has_touch=True)
    await stop_the_clock(gm)

    await gm.button("Next side").tap()
    await expect(gm.turn).to_contain_text("foes to act")
    await gm.button("Next side").tap()
    assert await turn_once_settled(gm, links.gm) == (1, "foes")

    await let_time_pass(gm)
    await gm.button("Next side").focus()
    await gm.page.keyboard.down("Enter")
    await expect(gm.turn).to_contain_text("party to act")
    await let_time_pass(gm)
    await gm.page.keyboard.down("Enter")  # While a key is down, this is its repeat.
    await gm.page.keyboard.up("Enter")
    assert await turn_once_settled(gm, links.gm) == (2, "party")

    await let_time_pass(gm)
    await command(links.gm, NEXT_SIDE)
    await expect(gm.turn).to_contain_text("foes to act")
    await gm.button("Next side").tap()
    await expect(gm.toast).to_contain_text("only just changed")
    assert await turn_once_settled(gm, links.gm) == (2, "foes")


async def test_a_move_made_while_the_socket_is_down_can_be_cancelled_and_is_dropped_if_late(
    server, relay, chromium
):
    links = await arrange(server, START)
    gm = await open_table(chromium, relay.through(links.gm))
    await expect(gm.main_action).to_contain_text("Overbear Dray")
    relay.blocked = True
    relay.cut()
    await expect(gm.banners).to_contain_text("Reconnecting")

    await gm.main_action.click()
    await expect(gm.banners).to_contain_text("Waiting to send: Caitlyn: Overbear Dray")
    await gm.press("Cancel")
    await expect(gm.toast).to_have_text("Cancelled.")
    await gm.press("Next side")
    await command(links.gm, NEXT_SIDE, NEXT_SIDE)
    relay.blocked = False
    await gm.page.evaluate("dispatchEvent(new Event('online'))")

    await expect(gm.toast).to_contain_text("That turn is over")
    await expect(gm.banners).to_be_empty()
    assert await turn_once_settled(gm, links.gm) == (2, "party")
    await expect(gm.log.locator(".roll")).to_have_count(0)
