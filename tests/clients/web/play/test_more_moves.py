"""The moves that are folded away: leaving the fight, improvising, and the GM's modifier and power."""

import re

from playwright.async_api import expect

from tests.support.battlefield import battlefield
from tests.support.pages import OFFER_THE_PARTY, PLAYER_DICE, command, open_table


async def unfold(table, name):
    await table.listed(name).click()
    await table.unfold("More options")


async def test_fleeing_takes_the_large_button_and_being_clear_of_foes(server, chromium):
    links = await battlefield(server)
    gm = await open_table(chromium, links.gm)
    await expect(gm.main_action).to_be_visible()
    await expect(gm.button("Surrender")).to_be_hidden()

    await unfold(gm, "Ana")
    await gm.press("Flee (not possible now)")
    await expect(gm.desk.locator(".move-note")).to_contain_text("Dray")
    await gm.press("Surrender", "Not yet")
    await expect(gm.main_action).to_contain_text("Overbear Dray")

    await unfold(gm, "Cy")
    await gm.press("Flee")
    await gm.confirm("Flee")
    await expect(gm.listed("Cy")).to_contain_text("Fled")
    await expect(gm.token("cy")).to_have_count(0)


async def test_an_improvised_move_keeps_its_words_through_a_refusal_and_a_reload(server, chromium):
    links = await battlefield(server, OFFER_THE_PARTY, PLAYER_DICE)
    ann = await open_table(chromium, links.player, "Ann", plays="Ana")
    await ann.use_own_dice()
    await unfold(ann, "Ana")
    await expect(ann.desk.get_by_text(re.compile("Unlisted power|Modifier"))).to_have_count(0)
    await ann.press("Improvise")
    await ann.dialog.get_by_role("textbox").first.fill("kicks sand")
    await ann.dialog.get_by_label("Dice").fill("lots")
    await ann.press("Improvise")
    await expect(ann.dialog.get_by_role("alert")).to_contain_text("lots")

    await ann.page.reload()
    await unfold(ann, "Ana")
    await ann.press("Improvise")
    await ann.dialog.get_by_label("Dice").fill("1d20")
    await ann.press("Improvise")
    await ann.type_faces(17)
    await expect(ann.log).to_contain_text(re.compile("kicks sand.*17"))


async def test_the_gms_modifier_is_for_one_roll_of_one_combatant(server, chromium):
    links = await battlefield(server, {"do": "edit", "actor": "ana", "set": {"attacks": 2}})
    gm = await open_table(chromium, links.gm)
    await unfold(gm, "Ana")
    await gm.page.get_by_label("Modifier").fill("3")
    await expect(gm.main_action).to_have_text("Ana: Overbear Dray at +3, 70%")
    await expect(gm.outcome).to_contain_text("70% to drive Dray")

    await gm.page.reload()
    await gm.listed("Bo").click()
    await expect(gm.main_action).to_have_text("Bo: Attack Edda with bow, 45%")
    await gm.listed("Ana").click()
    await gm.press("Attack")
    await gm.use_own_dice()
    await gm.confirm("Attack Dray at +3")
    await gm.press("Cancel")
    await gm.confirm("Attack Dray at +3")
    await gm.type_faces(2)
    await expect(gm.log).to_contain_text("with +3 from the GM")
    await expect(gm.main_action).to_have_text("Ana: Attack Dray, 55%")

    await gm.unfold("More options")
    await gm.page.get_by_label("Modifier").fill("-2")
    await command(links.gm, {"do": "end_turn"}, {"do": "end_turn"})
    await expect(gm.main_action).to_have_text("Ana: Overbear Dray, 55%")


async def test_the_gm_types_a_power_and_aims_it_like_any_other(server, chromium):
    links = await battlefield(server)
    gm = await open_table(chromium, links.gm)
    await unfold(gm, "Ana")
    await gm.press("Unlisted power")
    for label, text in {"Name": "Oil", "Range": "4", "Radius": "1", "Damage": "much"}.items():
        await gm.dialog.get_by_label(label).first.fill(text)
    await gm.press("Aim it")
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("Damage")
    await gm.dialog.get_by_label("Damage").first.fill("1d4")
    await gm.press("Aim it")

    await expect(gm.desk).to_contain_text("Aim Oil on the board")
    await gm.tap("0905")
    await expect(gm.outcome).to_have_text("It would catch nobody in sight.")
    await gm.tap("0705")
    await gm.confirm("Use Oil at 0705")
    await expect(gm.log).to_contain_text("Ana uses Oil at 0705, catching Dray")
    await expect(gm.main_action).not_to_contain_text("Oil")
    assert await gm.page.evaluate("Object.values(sessionStorage).join('').includes('Oil')") is False
