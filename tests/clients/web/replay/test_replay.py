"""Rewinding a live table."""

import re

from playwright.async_api import expect

from overbear_clients import join
from tests.support.modules import offer_modules
from tests.support.pages import OPEN_SHEETS, START, arrange, command, open_table, stored_view
from tests.support.sample_fight import finished_fight, lines_of


def hurt(amount):
    return {"do": "damage", "actor": "dray", "amount": amount}


OPEN_DRAY = {"do": "edit", "actor": "dray", "set": {"open": True, "hp": 20, "max_hp": 20}}
NEXT_ROUND = [{"do": "end_turn"}] * 2


async def test_a_spectator_rewinds_while_the_fight_goes_on_and_jumps_back(server, chromium):
    links = await arrange(server, OPEN_DRAY, START, hurt(1), hurt(2), {"do": "undo"}, *NEXT_ROUND)
    table = await open_table(chromium, links.spectator)
    replay, slider = table.page.get_by_role("group", name="Replay"), table.page.get_by_role("slider")
    await expect(replay).to_contain_text("Live")
    await slider.fill("6")
    await expect(table.listed("Dray")).to_contain_text("17/20")
    await expect(replay).to_contain_text("Round 1 undone")

    await command(links.gm, hurt(4))
    await expect(slider).to_have_attribute("max", "10")
    await expect(table.listed("Dray")).to_contain_text("17/20")
    assert await table.accessibility_faults() == []

    await expect(table.turn).to_contain_text("Round 1 · Looking back; now round 2")

    await table.press("Back to live")
    await expect(table.listed("Dray")).to_contain_text("15/20")
    await expect(table.turn).not_to_contain_text("Looking back")
    await command(links.gm, hurt(1))
    await expect(slider).to_have_value("11")

    await slider.fill("5")
    await command(links.gm, {"do": "finish"})
    await expect(table.turn).to_contain_text("Looking back; now finished")
    await expect(table.page).to_have_url(re.compile("at=5"))
    await table.page.reload()
    await expect(table.listed("Dray")).to_contain_text("19/20")
    await table.press("To the end")
    await expect(replay).to_contain_text("Finished")
    await expect(table.page).not_to_have_url(re.compile("[?&]at="))


async def test_the_keyboard_steps_leaps_and_plays(server, chromium):
    secret = {"do": "roll", "dice": "1d6", "secret": True}
    links = await arrange(server, OPEN_DRAY, START, hurt(1), secret, hurt(2), *NEXT_ROUND, hurt(3))
    table = await open_table(chromium, links.spectator)
    slider = table.page.get_by_role("slider")
    await expect(slider).to_have_value("10")
    # Commit 6 is the secret roll, of which a spectator saw nothing.
    for key, seq in [
        ("Home", 1),
        ("Shift+ArrowRight", 4),
        ("ArrowRight", 5),
        ("ArrowRight", 7),
        ("ArrowLeft", 5),
        ("Shift+ArrowRight", 9),
        ("End", 10),
        ("Home", 1),
    ]:
        await table.page.keyboard.press(key)
        await expect(slider).to_have_value(str(seq))

    await table.page.get_by_role("application").click()
    await table.page.keyboard.press("ArrowRight")
    await expect(slider).to_have_value("2")
    await table.page.get_by_label("Speed").select_option("8")
    await table.press("Step back (Left)")
    await table.page.keyboard.press("Space")
    await expect(table.page.locator(".replay-live")).to_be_visible()
    await expect(table.listed("Dray")).to_contain_text("14/20")


async def test_the_gms_link_to_a_moment_seats_a_spectator_there(server, chromium):
    links = await arrange(server, OPEN_DRAY, START, hurt(1), hurt(2))
    gm = await open_table(chromium, links.gm)
    await expect(gm.log).to_contain_text("takes 2")
    await gm.choose("Rewind and replay")
    await gm.page.keyboard.press("ArrowLeft")
    await gm.press("Link to this moment")
    await expect(gm.button("Copy")).to_be_enabled()
    link = await gm.dialog.get_by_role("textbox").input_value()
    assert link == f"{links.gm.base}/f/{links.gm.fight}?at=5#{links.spectator.token}"
    await expect((await open_table(chromium, link)).listed("Dray")).to_contain_text("19/20")


async def test_the_past_opens_up_when_the_gm_publishes(server, chromium):
    links = await arrange(
        server, {"do": "edit", "actor": "dray", "set": {"hidden": True}}, START, {"do": "finish"}
    )
    table = await open_table(chromium, f"{links.gm.base}/f/{links.gm.fight}?at=4#{links.spectator.token}")
    await expect(table.page.get_by_role("slider")).to_have_value("4")
    await expect(table.listed("Dray")).to_be_hidden()
    await command(links.gm, {"do": "publish"})
    await expect(table.page.get_by_role("slider")).to_have_attribute("max", "6")
    await expect(table.page.get_by_role("slider")).to_have_value("4")
    await expect(table.listed("Dray")).to_be_visible()


async def test_the_gm_forecasts_and_forks_from_a_moment(server, chromium):
    links = await arrange(server, OPEN_DRAY, START, hurt(19), {"do": "heal", "actor": "dray", "amount": 19})
    gm = await open_table(chromium, f"{links.gm.base}/f/{links.gm.fight}?at=5#{links.gm.token}")
    await expect(gm.listed("Dray")).to_contain_text("1/20")
    await gm.press("What if?", "Play it out")
    await expect(gm.dialog).to_contain_text(re.compile(r"Party to win: (>?9\d|100)%"), timeout=150_000)
    assert await gm.accessibility_faults() == []

    await gm.press("Fork the fight")
    await expect(gm.page.get_by_role("heading", level=1)).to_have_text("What if: At the ford")
    await expect(gm.listed("Dray")).to_contain_text("1/20")
    assert (await stored_view(links.gm))["combatants"]["dray"]["hp"] == 20

    await expect(gm.page.get_by_role("banner")).to_contain_text("Forked from At the ford")
    await gm.page.get_by_role("link", name="At the ford").click()
    await expect(gm.turn).to_contain_text("Looking back")
    await expect(gm.listed("Dray")).to_contain_text("1/20")


async def test_the_report_opens_at_the_table_and_says_in_which_round_it_ended(server, chromium):
    late = {"do": "add", "combatants": [{"name": "Hob", "side": "party", "hp": 9, "weight": 200}]}
    links = await arrange(server, OPEN_DRAY, START, hurt(3), hurt(4), *NEXT_ROUND, late, {"do": "finish"})
    table = await open_table(chromium, links.spectator)
    await table.choose("Report")
    await expect(table.dialog.locator(".damage-rows .name")).to_have_text(["Caitlyn", "Hob", "Dray"])
    await expect(table.dialog.get_by_role("img", name="Hit points: 20, 17, 13")).to_be_visible()
    await expect(table.dialog).to_contain_text("7 taken")
    await expect(table.dialog).to_contain_text("It ended in round 2, with no victor.")
    await table.press("Close", "Skip to the result")
    await expect(table.page.locator(".turn")).to_contain_text("After the fight")


async def test_the_bar_of_luck_counts_the_rolls_whose_odds_are_unknown_too(server, chromium):
    links = await arrange(server, START)
    attack = {"do": "attack", "actor": "caitlyn", "target": "dray"}
    async with join(links.gm) as gm:
        await gm.command(attack, rolls=[19, 1])
        await gm.command(OPEN_SHEETS)
        await gm.command(attack, rolls=[1])
    table = await open_table(chromium, links.spectator)
    await table.choose("Report")
    await expect(table.dialog.locator(".luck-rows .figure")).to_have_text(["1 of 2"])
    await expect(table.dialog.locator(".bar-due")).to_have_count(0)


async def test_seeking_in_any_order_gives_the_views_that_were_seen_live(server, chromium):
    sample = finished_fight()
    updates = [{"seq": each["seq"], "events": [], **each["shown"]} for each in lines_of(sample, "p1")[1:]]
    page = await chromium.open(f"{server.url}/audit")
    await offer_modules(page)
    backwards = await page.evaluate(
        """async (updates) => {
            const timeline = new (await import("./static/replay/timeline.js")).Timeline(updates);
            timeline.catchUp();
            return updates.toReversed().map(({seq}) => timeline.viewAt(seq));
        }""",
        updates,
    )
    assert backwards[::-1] == [view | {"choices": {}} for view in sample.seen["p1"]]
