"""The log, and other people's words."""

import pytest
from playwright.async_api import expect

from overbear_clients import create, join
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import NARROW_PHONE, OFFER_THE_PARTY, START, arrange, command, open_table

MARKUP = "<img src=x onerror=alert(1)><b>Bold</b>"
RIGHT_TO_LEFT = "שלום עולם"
RULING = "يسقط Dray على الأرض"


async def test_the_log_filters_by_combatant_round_and_kind(server, chromium):
    links = await arrange(
        server,
        START,
        {"do": "damage", "actor": "dray", "amount": 1},
        {"do": "end_turn"},
        {"do": "end_turn"},
        {"do": "damage", "actor": "dray", "amount": 2},
        {"do": "damage", "actor": "caitlyn", "amount": 3},
        {"do": "say", "text": "Ouch"},
    )
    spectator = await open_table(chromium, links.spectator)
    await expect(spectator.log).to_contain_text("Ouch")
    await spectator.press("Filter")

    await spectator.page.get_by_label("Filter by kind").select_option("Wounds and healing")
    assert len(await spectator.story()) == 3
    await spectator.page.get_by_label("Filter by round").select_option("2")
    assert await spectator.story() == ["Dray takes 2 damage.", "Caitlyn takes 3 damage."]
    await spectator.page.get_by_label("Filter by combatant").select_option("dray")
    assert await spectator.story() == ["Dray takes 2 damage."]


async def test_a_long_log_holds_one_page_at_a_time_and_follows_the_latest(serve, chromium):
    talk = [{"do": "say", "text": f"Line {number}."} for number in range(300)]
    links = await arrange(serve("--rate-limit", "0"), *talk)
    spectator = await open_table(chromium, links.spectator)

    await expect(spectator.log.get_by_text("Line 299.")).to_be_in_viewport()
    await command(links.gm, {"do": "say", "text": "One more."})
    await expect(spectator.log.get_by_text("One more.")).to_be_in_viewport()
    await expect(spectator.log.locator(".entry")).to_have_count(120)

    # Whatever shares the column may shrink and grow again between two frames.
    await spectator.log.locator(".log-story").evaluate(
        """async (story) => {
            story.style.minHeight = "2000px";
            story.offsetHeight;
            story.style.minHeight = "";
            await new Promise(requestAnimationFrame);
        }"""
    )
    await command(links.gm, {"do": "say", "text": "Still following."})
    await expect(spectator.log.get_by_text("Still following.")).to_be_in_viewport()

    oldest = spectator.log.get_by_text("Line 182.")
    await oldest.scroll_into_view_if_needed()
    await expect(spectator.button("Latest")).to_be_visible()
    place = await oldest.bounding_box()
    await command(links.gm, *talk[:2], {"do": "say", "text": "The newest."})
    await expect(spectator.button("Latest: 3 new")).to_be_visible()
    assert await oldest.bounding_box() == pytest.approx(place, abs=2)

    await spectator.press("Earlier")
    await expect(spectator.log).to_contain_text("Line 181.")
    await spectator.press("Earlier")
    await expect(spectator.log).to_contain_text("Line 0.")
    await expect(spectator.log.locator(".entry")).to_have_count(64)
    await spectator.press("Latest: 3 new")
    await expect(spectator.log.get_by_text("The newest.")).to_be_in_viewport()

    # Under a phone's panel, the top of the log is all that shows.
    await spectator.page.set_viewport_size({"width": 360, "height": 740})
    top = (await spectator.log.locator(".log-story").bounding_box())["y"]
    assert (await spectator.log.locator(".entry").last.bounding_box())["y"] == pytest.approx(top, abs=2)


async def test_names_ids_and_chat_stay_text_whatever_they_hold(server, chromium):
    combatants = (
        CAITLYN | {"id": "constructor", "name": MARKUP},
        DRAY | {"id": "valueof", "name": RIGHT_TO_LEFT},
        DRAY | {"id": "sum", "name": "=SUM(A1) 👨‍👩‍👧", "side": "__proto__", "at": "0101"},
    )
    start = START | {"order": ["party", "foes", "__proto__"]}
    links = await arrange(server, OFFER_THE_PARTY, start, combatants=combatants)
    player = await open_table(chromium, links.player, MARKUP, plays=MARKUP, **NARROW_PHONE)

    await player.say(MARKUP + "W" * 200)
    await player.main_action.click()

    await expect(player.log.locator(".talk")).to_contain_text(f"{MARKUP}: {MARKUP}")
    await expect(player.log.locator(".event:has(.roll) bdi.name").nth(1)).to_have_text(RIGHT_TO_LEFT)
    await expect(player.listed("=SUM(A1) 👨‍👩‍👧")).to_be_visible()
    await expect(player.page.locator("img[src='x']")).to_have_count(0)
    assert await player.page.evaluate("document.documentElement.scrollWidth") == 360

    await command(links.gm, {"do": "rule", "text": RULING})
    ruling = player.log.get_by_text(RULING, exact=True)
    await expect(ruling).to_have_css("direction", "rtl")

    await command(links.gm, {"do": "remove", "actor": "constructor"})
    await expect(player.page.locator("[data-combatant]")).to_have_count(2)
    await expect(player.desk).to_contain_text("yet to offer you a combatant")


async def test_the_log_shows_a_critical_chain_and_the_gms_modifier_against_a_closed_sheet(server, chromium):
    links = await create(server.host_link, "hex", options={"preset": "authentic"}, prepared=False)
    await command(links.gm, {"do": "add", "combatants": [CAITLYN, DRAY | {"hp": 90}]}, START)
    async with join(links.gm) as table:
        attack = {"do": "attack", "actor": "caitlyn", "target": "dray", "modifier": 4}
        await table.command(attack, rolls=[20, 20, 7, 2])
    gm, spectator = await open_table(chromium, links.gm), await open_table(chromium, links.spectator)

    await expect(gm.log.locator(".roll > summary")).to_contain_text(["GM's +4", "Critical hit207", "×3 = "])
    await expect(spectator.log.locator(".roll > summary").first).to_have_text("Attack20GM's +4✓ success")
