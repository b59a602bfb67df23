"""What a phone says of the fight while its log is out of sight."""

from playwright.async_api import expect

from overbear_clients import create, join
from tests.support.pages import OFFER_THE_PARTY, START, command, open_table

SMALL_PHONE = {"phone": True, "viewport": {"width": 360, "height": 640}}
BRAWLERS = [
    {"id": "hob", "name": "Hob the Innkeeper", "side": "party", "hp": 20, "str": 18},
    {"id": "thug", "name": "A thug from the docks", "side": "foes", "hp": 1},
    {"id": "boss", "name": "Boss", "side": "foes", "hp": 9},
]


async def test_the_caption_keeps_the_fall_and_a_whisper_its_mark_through_talk_and_a_reload(server, chromium):
    links = await create(server.host_link, "brawl")
    await command(links.gm, {"do": "add", "combatants": BRAWLERS}, OFFER_THE_PARTY, START)
    ann = await open_table(chromium, links.player, "Ann", plays="Hob the Innkeeper", **SMALL_PHONE)
    caption, mark = ann.page.locator(".caption"), ann.page.locator(".unread button")
    await expect(ann.main_action).to_be_visible()
    await ann.page.evaluate("scrollTo(0, 0)")

    async with join(links.gm) as gm:
        [seat] = gm.view["seats"]
        await gm.command({"do": "punch", "actor": "hob", "target": "thug"}, rolls=[15, 2, 100])
        await gm.command({"do": "say", "text": "He has a knife.", "to": seat})
        for _ in range(8):
            await gm.command({"do": "say", "text": "Meanwhile, much talk."})

    for _ in ("live", "after a reload"):
        await expect(mark).to_have_text("A whisper from GM")
        await expect(caption).to_contain_text("Hob the Innkeeper")
        await expect(caption).to_contain_text("A thug from the docks goes down")
        await expect(caption).not_to_contain_text("talk")
        assert await caption.evaluate("(it) => it.offsetHeight <= it.parentElement.clientHeight")
        await ann.page.reload()

    await mark.tap()
    await expect(ann.log.get_by_text("He has a knife.")).to_be_in_viewport()
    await expect(ann.page.get_by_role("button", name="A whisper")).to_have_count(0)
