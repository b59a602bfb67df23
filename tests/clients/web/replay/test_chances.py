"""The graph of who is winning, in the replay, the overlay and the export."""

from playwright.async_api import expect

from overbear_clients import join
from tests.support.hex import caitlyn, dray
from tests.support.pages import OFFER_THE_PARTY, START, arrange, command, open_table

DUEL = (caitlyn(hp=1, damage="1d6"), dray(hp=1, damage="1d6"))


def graph_on(page):
    return page.get_by_role("region", name="Who is winning")


async def strike(links):
    async with join(links.gm) as gm:
        await gm.command({"do": "attack", "actor": "caitlyn", "target": "dray"}, rolls=[20, 6])
        return await gm.chances()


async def test_the_gm_is_told_who_sees_it_and_puts_it_on_air(server, chromium):
    links = await arrange(server, START, combatants=DUEL)
    gm = await open_table(chromium, links.gm)
    overlay = await chromium.open(str(links.spectator).replace("#", "?overlay#"))
    await gm.choose("Rewind and replay")
    graph = graph_on(gm.page)
    await expect(graph).to_contain_text("by bots' play-outs")
    await expect(graph.locator("summary")).to_contain_text("players don't see it")
    await graph.locator("summary").click()
    await expect(graph).to_contain_text("it would give away the closed sheets")
    await expect(overlay.locator(".chances-on-air")).to_be_hidden()

    await gm.press("Who sees it")
    await gm.page.get_by_label("Show it live").check()
    await gm.page.get_by_label("Open every sheet").check()
    await gm.press("Save")
    await expect(graph).to_contain_text("Players and spectators see a graph too")
    await expect(overlay.locator(".chances-on-air")).to_contain_text("Chances by bots' play-outs, ±")
    await strike(links)
    await expect(overlay.locator(".chances-on-air")).to_contain_text("Party 100%")
    await expect(graph).to_contain_text("1 turning point")
    assert await gm.accessibility_faults() == []

    await command(links.gm, {"do": "show_chances", "shown": False})
    await expect(overlay.locator(".chances-on-air")).to_be_hidden()


async def test_on_air_a_sure_thing_is_not_called_certain_and_a_declared_result_stands_alone(server, chromium):
    offer_the_foes = {"do": "offer", "side": "foes"}
    mismatch = (caitlyn(hp=500, damage="1d6"), dray(hp=1, damage="1d6"))
    links = await arrange(server, OFFER_THE_PARTY, offer_the_foes, START, combatants=mismatch)
    gm = await open_table(chromium, links.gm)
    await gm.choose("Show who is winning")
    await expect(gm.dialog).not_to_contain_text("sheet")
    await gm.page.get_by_label("Show it live").check()
    await gm.press("Save")
    overlay = await chromium.open(str(links.spectator).replace("#", "?overlay#"))
    await expect(overlay.locator(".chances-figures")).to_have_text("Party >99%Foes <1%")

    await command(links.gm, {"do": "finish", "result": "forfeit", "side": "party"})
    await expect(overlay.locator(".chances-on-air")).to_be_hidden()


async def test_a_finished_fight_shows_no_future_and_a_click_goes_to_a_moment(server, chromium, tmp_path):
    links = await arrange(server, START, combatants=DUEL)
    (turn,) = (await strike(links))["turning_points"]
    await command(links.gm, {"do": "finish"}, {"do": "publish"})
    table = await open_table(chromium, links.spectator, phone=True)
    graph, slider = graph_on(table.page), table.page.get_by_role("slider")
    await expect(graph).to_contain_text("About")
    markup = await graph.inner_html()
    assert (
        "party 100%" not in markup
        and ">100%<" not in markup
        and "hits" not in markup
        and "turning" not in markup
    )

    await table.press("Skip to the result")
    await graph.locator("summary").click()
    await graph.get_by_role("button", name=turn["words"]).press("Enter")
    await expect(slider).to_have_value(str(turn["seq"]))
    assert (await slider.get_attribute("aria-valuetext")).endswith("Chances: party 100%, foes 0%.")
    plot = graph.locator(".chances-plot")
    await plot.click(position={"x": (await plot.bounding_box())["width"] * 0.4, "y": 30})
    await expect(slider).to_have_value("3")
    await table.press("Report")
    await expect(table.page.get_by_role("dialog")).to_contain_text(turn["why"])

    async with join(links.spectator) as spectator:
        await spectator.chances()
    address = f"{server.url}/f/{links.spectator.fight}/export.html"
    export = await table.page.request.get(
        address, headers={"Authorization": f"Bearer {links.spectator.token}"}
    )
    (file := tmp_path / "fight.html").write_bytes(await export.body())
    offline = await chromium.open(file.as_uri())
    await expect(graph_on(offline)).to_contain_text("the audit does not cover it")
    await expect(graph_on(offline)).not_to_contain_text("turning point")
    await offline.get_by_role("button", name="Skip to the result").click()
    await expect(graph_on(offline)).to_contain_text(turn["words"])
