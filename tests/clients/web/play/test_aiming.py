"""Picking a weapon or a power, and aiming it."""

import re

from playwright.async_api import expect

from overbear_clients import create
from tests.support.battlefield import CAST, battlefield
from tests.support.pages import NARROW_PHONE, OFFER_THE_PARTY, PLAYER_DICE, START, command, open_table


async def test_a_bow_shows_its_bands_its_line_and_cover_and_says_why_it_cannot_shoot(server, chromium):
    links = await battlefield(server)
    gm = await open_table(chromium, links.gm)
    await gm.tap("0505")
    await expect(gm.main_action).to_contain_text("Overbear Dray")
    await expect(gm.page.locator(".aims, [data-band]")).to_have_count(0)

    await gm.tap("0305")
    await gm.press("bow")
    await expect(gm.page.locator("[data-band]")).to_have_text(["Short", "Medium −2", "Long −5"])
    await gm.tap("0606")
    await expect(gm.main_action).to_have_text("Bo: Attack Dray with bow, 35%")
    await expect(gm.outcome).to_contain_text("3 hexes, medium range, in cover")
    await expect(gm.page.locator(".over-tokens")).to_have_text("cover")

    await gm.tap("0702")
    await expect(gm.toast).to_have_text("Bo has no line of sight to Finn.")
    await gm.confirm("Attack Dray with bow")
    await expect(gm.log).to_contain_text(re.compile("Bo (hits|misses) Dray with bow"))


async def test_a_burst_marks_friends_and_takes_typed_dice_and_the_large_button(server, chromium):
    links = await battlefield(server, OFFER_THE_PARTY, PLAYER_DICE)
    ann = await open_table(chromium, links.player, "Ann", plays="Cy", **NARROW_PHONE)
    await expect(ann.desk).to_contain_text("Pick where")  # A power is never suggested.

    await ann.press("Use")
    await expect(ann.main_action).to_have_text(re.compile(r"Cy: Use Fireball on Edda, \d+%"))
    await ann.tap("0605")
    await expect(ann.main_action).to_contain_text("Use Fireball at 0605, friends too")
    await expect(ann.outcome.get_by_role("listitem")).to_have_text(
        [re.compile(f"^{each} 20%") for each in ("Ana friend", "Dray +", "Edda +")]
    )
    assert await ann.accessibility_faults() == []

    await ann.tap("0705")
    await expect(ann.page.locator("[data-burst='0705']")).to_be_visible()
    await ann.tap("0705")
    await command(links.gm, {"do": "edit", "actor": "edda", "set": {"at": "0704"}})
    await expect(ann.page.locator("[data-caught]")).to_have_count(2)
    await ann.use_own_dice()
    await ann.confirm("Use Fireball at 0705")
    await ann.type_faces(1, 1, 2, 20, 1)
    await expect(ann.listed("Dray")).to_contain_text("10/12 hp")
    await expect(ann.listed("Edda")).to_contain_text("4/8 hp")


async def test_a_half_made_aim_goes_with_its_combatant_its_turn_or_escape(server, chromium):
    links = await battlefield(server)
    gm = await open_table(chromium, links.gm)
    bursts = gm.page.locator("[data-burst]")

    async def aim() -> None:
        await gm.listed("Cy").click()
        await gm.press("Use")
        await gm.tap("0705")
        await expect(gm.main_action).to_contain_text("at 0705")

    await aim()
    await gm.page.keyboard.press("Escape")
    await expect(bursts).to_have_count(0)
    await aim()
    await gm.listed("Ana").click()
    await gm.listed("Cy").click()
    await expect(gm.desk).to_contain_text("Pick where")
    await aim()
    await command(links.gm, {"do": "end_turn"}, {"do": "end_turn"})
    await expect(gm.turn).to_contain_text("Round 2")
    await gm.listed("Cy").click()
    await expect(gm.desk).to_contain_text("Pick where")
    await expect(bursts).to_have_count(0)


async def test_in_a_brawl_a_weapon_is_aimed_at_a_foe_and_a_cure_at_a_friend(server, chromium):
    links = await create(server.host_link, "brawl", prepared=False)
    cast = [{key: value for key, value in each.items() if key not in ("at", "weight")} for each in CAST]
    await command(
        links.gm, {"do": "add", "combatants": cast}, START, {"do": "damage", "actor": "ana", "amount": 9}
    )
    gm = await open_table(chromium, links.gm)

    await gm.listed("Bo").click()
    await gm.press("Attack", "bow")
    await gm.token("edda").click()
    await expect(gm.main_action).to_contain_text("Attack Edda with bow")

    await gm.listed("Cy").click()
    await gm.press("Use", "Cure")
    await expect(gm.main_action).to_have_text("Cy: Use Cure on Ana")
    await gm.token("bo").click()
    await gm.confirm("Use Cure on Bo")
    await expect(gm.log).to_contain_text("Cy uses Cure on Bo")
