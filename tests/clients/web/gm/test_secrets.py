"""Ambushes, whispers, and what the GM shares of his own view."""

import re

import pytest
from playwright.async_api import expect

from tests.support.example import CAITLYN, DRAY, LURKER
from tests.support.pages import (
    NARROW_PHONE,
    OFFER_THE_PARTY,
    OPEN_SHEETS,
    START,
    TablePage,
    arrange,
    command,
    open_table,
)


async def test_a_view_to_share_is_sent_no_secret_though_it_is_in_the_gms_browser(server, chromium):
    links = await arrange(server, START, combatants=(CAITLYN, DRAY, LURKER))
    gm, frames = await open_table(chromium, links.gm), []

    await gm.choose("Open a view to share")
    async with gm.page.context.expect_page() as opened:
        await gm.press("Open it in a new window")
    shared = TablePage(await opened.value)
    await shared.enter()
    shared.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    await shared.page.reload()

    await expect(shared.log).to_contain_text("The fight begins")
    assert "Dray" in "".join(frames)
    assert "lurker" not in "".join(frames).lower()
    await expect(shared.page.get_by_role("link")).to_have_count(0)
    await gm.page.reload()
    await expect(gm.listed("Lurker")).to_be_visible()


async def test_the_gm_previews_a_players_table_and_then_reveals_the_ambush(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, combatants=(CAITLYN, DRAY, LURKER))
    gm = await open_table(chromium, links.gm)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    await expect(gm.listed("Caitlyn")).to_contain_text("Ann")

    await gm.choose("Preview as a player")
    await expect(gm.banners).to_contain_text("Ann")
    assert await gm.picture() == await ann.picture()
    assert await gm.story() == await ann.story()
    await gm.press("Back to the live table")
    await gm.open_tools("Lurker")
    await gm.press("Reveal")
    await expect(ann.listed("Lurker")).to_contain_text("unhurt")
    await gm.press("Open sheet")

    await expect(ann.listed("Lurker")).to_contain_text("20/20 hp")

    await gm.open_tools("Caitlyn")
    await gm.press("Sheet is open")
    await expect(gm.toast).to_contain_text("whom a player has")
    await command(links.gm, OPEN_SHEETS)
    await gm.open_tools("Lurker")
    await gm.press("Sheet is open")
    await expect(gm.toast.last).to_contain_text("Every sheet is open.")


async def test_the_gm_is_asked_to_reveal_a_bots_hidden_combatant_once_it_attacks(server, chromium):
    cast = (CAITLYN | {"hp": 500}, LURKER | {"at": "0418"})
    links = await arrange(server, {"do": "assign", "side": "foes", "seat": "bot"}, START, combatants=cast)
    gm, spectator = await open_table(chromium, links.gm), await open_table(chromium, links.spectator)
    await expect(gm.log).to_contain_text("The fight begins")
    await expect(gm.button("Reveal now")).to_be_hidden()

    await gm.press("Next side")
    await expect(gm.turn).to_contain_text("Lurker has attacked, but is still hidden.")
    await expect(gm.turn).to_contain_text("Round 2")
    await gm.press("Reveal now")
    await expect(spectator.listed("Lurker")).to_be_visible()

    await command(links.gm, {"do": "edit", "actor": "lurker", "set": {"hidden": True}})
    await expect(gm.listed("Lurker")).to_contain_text("Hidden")
    await expect(gm.button("Reveal now")).to_be_hidden()


@pytest.mark.parametrize("device", [NARROW_PHONE, {}], ids=["phone", "desktop"])
async def test_the_question_about_an_ambusher_is_in_sight_wherever_the_gm_has_scrolled(
    server, chromium, device
):
    cast = (CAITLYN | {"hp": 500}, LURKER | {"at": "0418", "attacks": 3})
    attack = {"do": "attack", "actor": "lurker", "target": "caitlyn"}
    links = await arrange(server, START | {"order": ["foes", "party"]}, attack, combatants=cast)
    gm = await open_table(chromium, links.gm, **device)

    for top in (0, 10_000):
        await gm.page.evaluate("(top) => scrollTo({top, behavior: 'instant'})", top)
        for answer in ("Reveal now", "Keep hidden"):
            await expect(gm.button(answer)).to_be_in_viewport(ratio=1)
    await gm.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    answer, board = (
        await gm.button("Keep hidden").bounding_box(),
        await gm.page.locator(".stage").bounding_box(),
    )
    assert answer["y"] + answer["height"] <= board["y"]
    assert await gm.accessibility_faults() == []


async def test_an_ambusher_hidden_again_is_not_asked_about_whatever_his_id(server, chromium):
    id = "orc/2~1"
    cast = (CAITLYN | {"hp": 500}, LURKER | {"id": id, "at": "0418"})
    attack = {"do": "attack", "actor": id, "target": "caitlyn"}
    links = await arrange(server, START | {"order": ["foes", "party"]}, attack, combatants=cast)
    gm = await open_table(chromium, links.gm)
    await gm.press("Reveal now")
    await expect(gm.listed("Lurker")).not_to_contain_text("Hidden")

    await command(links.gm, {"do": "edit", "actor": id, "set": {"hidden": True}})

    await expect(gm.listed("Lurker")).to_contain_text("Hidden")
    assert not await gm.button("Reveal now").is_visible()


async def test_an_ambusher_whose_attack_is_undone_or_who_is_kept_hidden_is_not_asked_about(server, chromium):
    cast = (CAITLYN | {"hp": 500}, LURKER | {"at": "0418", "attacks": 3})
    attack = {"do": "attack", "actor": "lurker", "target": "caitlyn"}
    links = await arrange(server, START | {"order": ["foes", "party"]}, attack, combatants=cast)
    gm = await open_table(chromium, links.gm)
    await expect(gm.button("Reveal now")).to_be_visible()

    await gm.press("Undo")
    await expect(gm.button("Reveal now")).to_be_hidden()
    await command(links.gm, attack)
    await gm.press("Keep hidden")
    await command(links.gm, {"do": "end_turn"}, {"do": "end_turn"}, attack)

    await expect(gm.log.locator(".entry:has(.roll)")).to_have_count(3)
    await expect(gm.button("Reveal now")).to_be_hidden()
    await expect(gm.listed("Lurker")).to_contain_text("Hidden")


async def test_whispers_and_secret_rolls_stay_secret_until_the_gm_opens_them(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)
    ann, bob = (
        await open_table(chromium, links.player, "Ann"),
        await open_table(chromium, links.player, "Bob"),
    )

    await gm.say("The bridge is rotten", to="Ann")
    await expect(ann.log.locator(".event", has_text="rotten")).to_contain_text("whisper")
    await ann.say("/sr 1d100")
    await ann.say("/r 2d6+1")
    await expect(bob.log).to_contain_text("Ann rolls 2d6+1")
    await expect(gm.log).to_contain_text("d100 in secret")
    await expect(bob.log).not_to_contain_text(re.compile("rotten|d100"))

    await gm.choose("Finish the fight")
    await gm.press("Finish")
    await expect(gm.turn).to_contain_text("The fight is over")
    await gm.choose("Open every secret")
    await gm.press("Open them")
    await expect(bob.log).to_contain_text("d100 in secret")
    await expect(bob.log).not_to_contain_text("rotten")
