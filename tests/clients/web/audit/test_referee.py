"""The referee's link, from its making to its revoking."""

from playwright.async_api import expect

from tests.clients.web.audit.test_page import check_the_dice, part
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import START, arrange, open_table

WHISPER = {"do": "say", "text": "The key is under the mat.", "to": "gm"}


async def test_a_referee_sees_all_but_whispers_can_do_nothing_and_is_shut_out_again(server, chromium):
    links = await arrange(server, START, WHISPER, combatants=(CAITLYN, {**DRAY, "hidden": True}))
    gm = await open_table(chromium, links.gm)
    await gm.choose("Link for a referee")
    link = await gm.dialog.get_by_label("The referee's link", exact=True).input_value()
    token = link.partition("#")[2]

    referee = await open_table(chromium, links.spectator)
    page = referee.page
    await page.goto("about:blank")
    await page.goto(link)
    await referee.listed("Dray").click()
    await expect(referee.listed("Dray")).to_contain_text("20/20 hp")
    await expect(referee.log).to_contain_text("Round 1")
    await expect(referee.log).not_to_contain_text("under the mat")
    for control in (page.get_by_label("Chat"), referee.main_action, referee.button("Undo")):
        await expect(control).to_be_hidden()
    assert await referee.accessibility_faults() == []
    stored = await page.evaluate("({...localStorage})")
    assert stored[f"overbear/{links.gm.fight}/seat/spectator"] == links.spectator.token

    await referee.press("Link to this moment")
    assert "#" not in await referee.dialog.get_by_role("textbox").input_value() + page.url
    await referee.press("Close")
    await referee.open_menu()
    await expect(referee.dialog).not_to_contain_text("overlay")
    await referee.press("Copies with the GM's secrets…")
    assert '"copy":"published"' in await referee.download("Log with the GM's secrets (.jsonl)")
    await referee.press("Close")
    audit = await check_the_dice(referee)
    await expect(part(audit, "Not proved")).to_contain_text("What was said in 1 sealed whisper")

    await audit.goto(link.replace("#", "?overlay#"))
    await expect(audit.get_by_role("main")).to_contain_text("An overlay needs the spectators' link")
    assert token not in audit.url

    await gm.press("Revoke this link", "Revoke it")
    await expect(page.get_by_role("main")).to_contain_text("This link has been revoked")
    await expect(gm.dialog.get_by_label("The referee's link", exact=True)).not_to_have_value(link)
