"""From "Check this roll" in the log to the page that a doubter opens."""

from playwright.async_api import expect

from overbear_clients import create_campaign, download, join_campaign
from tests.support.browser import accessibility_faults
from tests.support.campaign import ADA
from tests.support.campaign_page import open_campaign
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import OFFER_THE_PARTY, START, TablePage, arrange, command, open_table
from tests.support.proofs import part, verdict

STURDY = ({**CAITLYN, "hp": 90}, {**DRAY, "hp": 90})


async def check_last_roll(table):
    roll = table.log.locator(".entry", has=table.page.locator(".roll")).last.locator(".roll").first
    await expect(roll.get_by_role("button")).to_be_hidden()
    await roll.locator("summary").first.click()
    await roll.get_by_role("button", name="Check this roll").click()


async def link_in_dialog(table):
    await expect(table.button("Copy")).to_be_enabled()
    return await table.dialog.get_by_role("textbox").input_value()


async def test_a_player_proves_her_roll_to_herself_and_to_a_stranger(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, START, combatants=STURDY)
    ana = await open_table(chromium, links.player, "Ana", plays="Caitlyn", phone=True)
    await ana.main_action.click()
    await check_last_roll(ana)
    link = await link_in_dialog(ana)
    async with ana.page.context.expect_page() as opened:
        await ana.dialog.get_by_role("link", name="See the proof").click()
    hers = await opened.value
    await expect(verdict(hers).get_by_role("heading")).to_have_text("Nobody could have chosen these dice.")
    assert await accessibility_faults(hers) == []

    his = await chromium.open(link + ".")
    await expect(verdict(his)).to_contain_text("if a witness confirms it")
    await expect(verdict(his)).to_contain_text("was witnessed by Ana.")
    await expect(part(his, "The roll")).to_contain_text("Caitlyn")
    await expect(part(his, "Board").locator("[data-combatant]")).to_have_count(2)
    await expect(part(his, "What was rolled, and what it needed")).to_contain_text("rests on a closed sheet")
    await expect(part(his, "Before and after it")).to_contain_text(
        "no undo, no edit by the GM and no typed roll"
    )
    await his.get_by_text("The working").click()
    face = await part(his, "The roll").locator(".face").first.inner_text()
    await expect(his.locator(".working")).to_contain_text(f"mod 20 = {int(face) - 1}, so it shows {face}")
    assert await accessibility_faults(his) == []
    assert await his.evaluate("localStorage.length") == 0

    await command(links.gm, {"do": "undo"})
    await his.reload()
    await expect(verdict(his)).to_contain_text("This roll was undone")
    await his.goto(link[:-1] + ("1" if link.endswith("0") else "0"))
    await expect(verdict(his)).to_contain_text("history has changed since this link was made")
    await his.goto(link[:-20])
    await expect(his.get_by_role("main")).to_contain_text("cut short")
    await command(links.gm, {"do": "reissue", "link": "spectator"})
    await his.goto(link)
    await expect(his.get_by_role("main")).to_contain_text("the GM has ended it")


async def test_the_gm_is_warned_of_a_secret_roll_and_an_export_checks_its_own(server, chromium, tmp_path):
    secret = {"do": "roll", "dice": "1d20", "secret": True}
    links = await arrange(server, {"do": "start"}, {"do": "roll", "dice": "30d20"}, secret)
    gm = await open_table(chromium, links.gm)
    await check_last_roll(gm)
    await expect(gm.dialog).to_contain_text("This roll is secret")
    stranger = await chromium.open(await link_in_dialog(gm))
    await expect(verdict(stranger)).to_contain_text("This link cannot show the roll")
    await expect(stranger.get_by_role("main")).not_to_contain_text("had not been undone")
    await gm.press("Close")
    await gm.press("Check the initiative rolls")
    await stranger.goto(await link_in_dialog(gm))
    await expect(part(stranger, "What was rolled, and what it needed")).to_contain_text(
        "Initiative, for party"
    )
    await gm.press("Close")
    await gm.choose("Report")
    await expect(gm.dialog.locator(".player-dice")).to_contain_text("on 31 d20s")

    (file := tmp_path / "fight.html").write_bytes(await download(links.gm, "html"))
    export = TablePage(await chromium.open(f"{file.as_uri()}#at=999"))
    await check_last_roll(export)
    await expect(verdict(export.page)).to_contain_text("in secret, and this copy cannot check its dice")


async def test_a_campaigns_player_proves_a_roll_and_sees_everyones_dice(server, chromium):
    links = await create_campaign(server.host_link, "Fridays")
    async with join_campaign(links.gm) as gm:
        await gm.command({"do": "add", "combatants": [ADA]})
        jo = await open_campaign(chromium, links.player, "Jo", phone=True)
        fight = await gm.prepare("hex", name="The ford")
        await gm.begin(fight)
    await jo.reaches("The ford")
    await jo.say("/r 40d20")
    await check_last_roll(jo)
    stranger = await chromium.open(await link_in_dialog(jo))
    await expect(verdict(stranger)).to_contain_text("witnessed by Jo")
    await command(fight, {"do": "roll", "dice": "30d6"}, {"do": "finish"})

    spectator = await open_campaign(chromium, links.spectator)
    await spectator.choose("Dice by player")
    await expect(spectator.dialog.get_by_role("listitem")).to_contain_text(["40 dice", "30 dice"])
    assert await spectator.accessibility_faults() == []
