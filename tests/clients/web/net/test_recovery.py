"""The page outlasts whatever happens to its connection, its server or its store."""

import shutil

import pytest
from playwright.async_api import expect

from tests.support.interceptor import Interceptor
from tests.support.pages import OFFER_THE_PARTY, OPEN_SHEETS, START, TablePage, arrange, command, open_table

WOUND_DRAY = {"do": "damage", "actor": "dray", "amount": 3}


async def open_table_behind(interceptor: Interceptor, chromium, link) -> TablePage:
    table = TablePage(await chromium.open())
    await interceptor.tap(table.page)
    await table.page.goto(str(link))
    await table.enter()
    return table


async def test_pages_recover_by_themselves_from_a_killed_server_with_nothing_missing(serve, chromium):
    server = serve(store="redis")
    links = await arrange(server, OFFER_THE_PARTY, OPEN_SHEETS, START)
    gm = await open_table(chromium, links.gm)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    await ann.main_action.click()
    await expect(gm.log.locator(".roll").first).to_be_visible()
    acknowledged = await gm.story()

    watcher = await open_table(chromium, links.spectator)

    server.kill9()
    await expect(ann.banners).to_contain_text("Reconnecting")
    await expect(ann.turn).to_contain_text("Offline")
    await expect(watcher.page.locator(".replay-state")).to_have_text("Offline")
    await watcher.choose(".csv")
    await expect(watcher.toast).to_contain_text("The server is not answering, so nothing was saved")
    await watcher.choose("Report")
    await expect(watcher.dialog).to_contain_text("The server is not answering")
    await ann.say("Is anyone there?")
    server.start()

    await expect(gm.log.get_by_text("Is anyone there?")).to_have_count(1)
    await expect(watcher.dialog).to_contain_text("so far")
    await expect(watcher.dialog).not_to_contain_text("not answering")
    fresh = await open_table(chromium, links.spectator)
    for table in (gm, ann, fresh):
        await expect(table.log).to_contain_text("Is anyone there?")
        await expect(table.banners).to_be_empty()
        assert (await table.story())[: len(acknowledged)] == acknowledged
    assert await gm.picture() == await ann.picture() == await fresh.picture()
    await expect(ann.listed("Caitlyn")).to_contain_text("You")


@pytest.mark.parametrize("lost", ["command", "update", "ok"])
async def test_a_command_cut_off_at_any_point_is_resent_and_happens_once(server, chromium, lost):
    links = await arrange(server)
    interceptor = Interceptor()
    gm = await open_table_behind(interceptor, chromium, links.gm)
    await gm.open_tools("Dray")
    await gm.desk.get_by_label("Hit points").fill("3")

    interceptor.cut_at = lost
    await gm.press("Damage")
    await gm.say("Did that land?")

    await expect(gm.log).to_contain_text("Did that land?")
    await expect(gm.log.get_by_text("takes 3 damage")).to_have_count(1)
    await expect(gm.listed("Dray")).to_contain_text("17/20 hp")
    await expect(gm.banners).to_be_empty()
    assert interceptor.command_ids.count(interceptor.command_ids[0]) == 2


async def test_a_page_that_wakes_with_a_dead_socket_says_so_and_catches_up(server, chromium):
    links = await arrange(server, OPEN_SHEETS)
    interceptor = Interceptor()
    phone = await open_table_behind(interceptor, chromium, links.spectator)
    await phone.banners.evaluate(
        """(banners) => new MutationObserver(() => (window.said ??= banners.textContent || undefined))
            .observe(banners, {childList: true})"""
    )
    interceptor.fall_silent()
    await command(links.gm, WOUND_DRAY)
    await expect(phone.listed("Dray")).to_contain_text("20/20 hp")

    await phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    await expect(phone.listed("Dray")).to_contain_text("17/20 hp")
    await expect(phone.log).to_contain_text("Dray takes 3 damage")
    assert "Reconnecting" in await phone.page.evaluate("window.said")


async def test_the_page_says_when_the_store_is_away_and_its_command_waits(serve, redis_server, chromium):
    links = await arrange(serve(redis_url=redis_server.url))
    gm = await open_table(chromium, links.gm)

    redis_server.kill9()
    await gm.say("Still there?")
    await expect(gm.banners).to_contain_text("cannot reach its store")
    redis_server.start()

    await expect(gm.log.get_by_text("Still there?")).to_have_count(1)
    await expect(gm.banners).to_be_empty()


async def test_a_page_warns_when_what_it_saw_has_left_the_history(serve, chromium, tmp_path):
    server = serve()
    links = await arrange(server)
    server.stop()
    shutil.copytree(server.data_dir, tmp_path / "earlier")
    server.start()
    await command(links.gm, WOUND_DRAY)
    gm = await open_table(chromium, links.gm)
    await expect(gm.log).to_contain_text("Dray takes 3 damage")

    server.stop()
    shutil.rmtree(server.data_dir)
    shutil.copytree(tmp_path / "earlier", server.data_dir)
    server.start()

    await expect(gm.banners).to_contain_text("history has changed")
    await expect(gm.listed("Dray")).to_contain_text("20/20 hp")
    await expect(gm.log).to_contain_text("join the fight")
    await expect(gm.log).not_to_contain_text("takes 3 damage")
