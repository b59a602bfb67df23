"""From the start page to the last blow."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import INSECURE_HOST
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import (
    NARROW_PHONE,
    OFFER_THE_PARTY,
    OPEN_SHEETS,
    PLAYER_DICE,
    START,
    TablePage,
    arrange,
    command,
    open_table,
    stored_view,
)


async def test_caitlyn_drives_dray_out_of_two_hexes_and_all_three_see_the_same_picture(serve, chromium):
    links = await arrange(serve(store="redis"), OFFER_THE_PARTY, OPEN_SHEETS, PLAYER_DICE)
    gm = await open_table(chromium, links.gm)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    spectator = await open_table(chromium, links.spectator)
    before = await spectator.picture()

    await gm.choose("Turn order")
    await gm.press("Start in this order")
    await expect(ann.main_action).to_have_text("Caitlyn: Overbear Dray, 55%")
    await expect(ann.page.locator("[data-push='0618']")).to_be_visible()
    await ann.use_own_dice()
    await ann.main_action.click()
    await ann.type_dice(d20=10, d3=2)
    await expect(ann.page.locator("[data-push='0717']")).to_be_visible()
    await ann.main_action.click()
    await ann.type_dice(d20=15, d3=3)

    for table in (gm, ann, spectator):
        await expect(table.turn).to_contain_text("foes to act")
        await expect(table.log).to_contain_text(re.compile("back to 0618.*back to 0717"))
        await expect(table.log.get_by_text("typed dice").first).to_be_visible()
        await expect(table.listed("Dray")).to_contain_text("15/20 hp")
    assert await gm.picture() == await ann.picture() == await spectator.picture() != before
    assert await gm.story() == await ann.story() == await spectator.story()


@pytest.mark.smoke
async def test_one_person_reaches_the_first_roll_in_three_clicks_over_plain_http(serve, chromium):
    server = serve()
    gm = TablePage(await chromium.open(server.host_link.replace("127.0.0.1", INSECURE_HOST)))

    await gm.page.get_by_role("button", name="Play this fight").first.click()
    await gm.press("Start the fight")
    await gm.main_action.click()

    await expect(gm.log.locator(".roll").first).to_contain_text("needs")
    assert not await gm.page.evaluate("isSecureContext")


async def test_the_odds_and_a_roll_both_open_into_their_arithmetic(server, chromium):
    strong = CAITLYN | {"str": 17, "weight": 200}
    links = await arrange(server, START, combatants=(strong, DRAY))
    gm = await open_table(chromium, links.gm)

    await gm.desk.get_by_text("65% · needs 8 or more").click()
    await expect(gm.desk.locator(".sum-line", has_text="125%")).to_have_text(
        re.compile(r"\+1 to the roll.*H8.*−1$")
    )
    await expect(gm.desk.locator(".sum-line", has_text="STR 17")).to_contain_text("ruling")
    await expect(gm.desk.get_by_role("figure", name="Damage").locator("li").first).to_have_text("035%")

    await gm.use_own_dice()
    await gm.main_action.click()
    await gm.type_dice(d20=7)
    await gm.log.locator(".roll > summary").click()
    await expect(gm.log.locator(".roll > summary")).to_contain_text("= 9, needs 10")
    await expect(gm.log.locator(".sum-line", has_text="STR 17")).to_be_visible()


async def test_an_impossible_move_says_why_and_cannot_be_sent(server, chromium):
    links = await arrange(server, START, combatants=(CAITLYN | {"weight": 30}, DRAY))
    gm = await open_table(chromium, links.gm)
    await expect(gm.main_action).to_contain_text("Attack Dray")

    await gm.press("Overbear (not possible now)")

    await expect(gm.desk).to_contain_text("40 lb")
    await expect(gm.main_action).to_be_hidden()


async def test_pointing_at_a_hex_shows_the_way_and_pointing_again_walks_it(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)
    await expect(gm.main_action).to_be_visible()

    await gm.page.mouse.click(*await gm.point("0417"))
    await expect(gm.main_action).to_have_text("Caitlyn: Move to 0417")
    await expect(gm.page.locator(".hex-cost-text")).to_have_text("2 AP")
    await gm.page.mouse.click(*await gm.point("0417"))

    await expect(gm.desk).to_contain_text("3 AP · at 0417")


async def test_a_player_sees_no_odds_dice_or_tools_that_the_gm_has_not_allowed(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, START)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")

    await expect(ann.desk).to_contain_text("Odds unknown")
    await expect(ann.main_action).to_have_text("Caitlyn: Overbear Dray")
    await expect(ann.listed("Dray")).to_contain_text("unhurt")
    await expect(ann.page.get_by_text(re.compile("Use my own dice|GM's tools|Invite"))).to_have_count(0)

    await command(links.gm, OPEN_SHEETS, PLAYER_DICE)
    await expect(ann.main_action).to_have_text("Caitlyn: Overbear Dray, 55%")
    await ann.unfold("More options")
    await expect(ann.page.get_by_label("Use my own dice")).to_be_visible()


async def test_giving_up_between_typed_dice_does_nothing(server, chromium):
    links = await arrange(server, START)
    before = await stored_view(links.gm)
    gm = await open_table(chromium, links.gm)

    await gm.use_own_dice()
    await gm.main_action.click()
    await gm.type_dice(d20=20)
    await expect(gm.dialog).to_contain_text("Roll a d3 for Caitlyn's damage.")
    await gm.press("Cancel")

    await expect(gm.main_action).to_be_enabled()
    assert await stored_view(links.gm) == before


async def test_a_side_handed_to_a_bot_plays_its_turn_and_the_title_calls_the_player_back(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, combatants=(CAITLYN | {"hp": 500}, DRAY))
    gm = await open_table(chromium, links.gm)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    await expect(ann.page).not_to_have_title(re.compile("Your turn"))

    await gm.page.get_by_label("Who plays foes").select_option(label="A bot")
    await expect(gm.listed("Dray")).to_contain_text("Bot")
    await command(links.gm, {"do": "start", "order": ["foes", "party"]})

    await expect(ann.page).to_have_title(re.compile("Your turn"))
    await expect(ann.log.locator(".roll").first).to_be_visible()
    await expect(gm.page).not_to_have_title(re.compile("Your turn"))


async def test_house_rules_come_from_the_form_or_from_a_file(serve, chromium):
    server = serve()
    gm = TablePage(await chromium.open(server.host_link))
    await gm.page.get_by_text("House rules").click()
    await gm.page.get_by_label("Action points").fill("7")
    await gm.page.get_by_text("Weight table").click()
    await gm.page.get_by_label("Weight table, row 1, Modifier").fill("-15")
    await gm.press("Create the fight")
    await gm.choose("Rules and house rules")
    await expect(gm.dialog).to_contain_text("Action points: 7 (usually 5)")
    await expect(gm.dialog).to_contain_text("You have 7 action points.")
    await expect(gm.dialog.get_by_role("row").nth(1)).to_have_text("25-15")

    await gm.page.goto(server.url)
    await gm.page.get_by_text("House rules").click()
    for text in (b"action_points = 0", b"action_points = 9"):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.decode().encode("utf-16")}
        await gm.page.get_by_label("TOML file").set_input_files(file)
        await gm.press("Create the fight")
        if text.endswith(b"0"):
            await expect(gm.page.locator("form .problem")).to_contain_text("Action points must be")
    await gm.choose("Rules and house rules")
    await expect(gm.dialog).to_contain_text("Action points: 9")


async def test_the_overlay_is_a_spectators_bare_board_with_chat_only_if_asked_for(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)
    await gm.choose("Link for a stream overlay")
    bare = str(links.spectator).replace("#", "?overlay#")
    await expect(gm.dialog.get_by_role("textbox")).to_have_value(bare)
    await gm.dialog.get_by_label("Show the table's chat").check()
    await expect(gm.dialog.get_by_role("textbox")).to_have_value(bare.replace("#", "&chat#"))

    # The GM's own link would put his secrets on air.
    overlay = await open_table(chromium, str(links.gm).replace("#", "?overlay#"))
    await expect(overlay.page).to_have_url(re.compile(f"overlay.*#{re.escape(links.spectator.token)}$"))
    await command(links.gm, {"do": "damage", "actor": "dray", "amount": 3}, {"do": "say", "text": "Rude"})

    await expect(overlay.page.locator(".log")).to_contain_text("Rude")
    await expect(overlay.page.locator(".caption")).to_contain_text("Dray takes 3 damage")
    assert "Rude" not in await overlay.page.locator(".table").inner_text()
    await expect(overlay.page.get_by_role("button")).to_have_count(0)
    await expect(gm.page.get_by_label("At the table")).to_contain_text("1 watching")
    await overlay.page.goto(bare.replace("#", "&chat#"))
    await expect(overlay.page.locator(".chat-on-air")).to_have_text("GM: Rude")


async def test_the_odds_add_up_as_shown_to_the_face_needed(server, chromium):
    bless = {"do": "effect", "actor": "caitlyn", "name": "Bless", "hit": 4}
    gm = await open_table(chromium, (await arrange(server, bless, START, combatants=(CAITLYN, DRAY))).gm)
    await gm.desk.get_by_role("button", name=re.compile("^Attack")).first.click()
    odds = gm.page.locator(".odds")

    await expect(odds).to_contain_text("75% · needs 6 or more on the d20")
    await expect(odds.locator(".sum-line b")).to_have_text(["20", "−10", "−4", "6", "3 in 4"])


async def test_a_phone_shows_the_whole_board_the_last_blow_and_the_main_action_at_once(server, chromium):
    guards = (DRAY | {"id": at, "name": f"Guard {at}", "at": at} for at in ("0517", "0418"))
    links = await arrange(server, START, combatants=(CAITLYN, DRAY, *guards))
    gm = await open_table(chromium, links.gm, **NARROW_PHONE)

    await command(
        links.gm, {"do": "damage", "actor": "dray", "amount": 1}, {"do": "end_turn", "actor": "caitlyn"}
    )
    await expect(gm.turn).to_contain_text("foes to act")

    await expect(gm.page.locator(".caption")).to_contain_text("Dray takes 1 damage")
    await expect(gm.main_action).to_be_in_viewport(ratio=1)
    board = await gm.page.locator(".stage").bounding_box()
    caption = await gm.page.locator(".caption").bounding_box()
    assert round(caption["y"]) >= round(board["y"] + board["height"])


async def test_a_player_who_cannot_act_on_his_sides_turn_is_not_told_to_wait_for_it(server, chromium):
    hob = CAITLYN | {"id": "hob", "name": "Hob", "at": "0414"}
    links = await arrange(server, OFFER_THE_PARTY, START, combatants=(CAITLYN, hob, DRAY))
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")

    await ann.press("End turn")
    await expect(ann.desk).to_contain_text("You can do no more this turn")
    await command(links.gm, {"do": "damage", "actor": "caitlyn", "amount": 22})

    await expect(ann.desk).to_contain_text("You are down")


async def test_the_page_does_not_propose_a_hopeless_move_or_a_hidden_target(server, chromium):
    giant = DRAY | {"id": "giant", "name": "Giant", "at": "0418", "weight": 600}
    lurker = DRAY | {"id": "lurker", "name": "Lurker", "at": "0420", "hidden": True}
    links = await arrange(server, START, combatants=(CAITLYN, lurker, giant, DRAY))
    gm = await open_table(chromium, links.gm)

    await expect(gm.desk).to_contain_text("Overbear Giant 0%")
    await expect(gm.main_action).to_contain_text("Overbear Dray")

    await gm.press("Attack")
    await command(links.gm, {"do": "edit", "actor": "dray", "set": {"hidden": True}})
    await expect(gm.page.locator(".main-prompt")).to_have_text("Pick one, below")
    await gm.press("Attack")
    await expect(gm.main_action).to_contain_text("Attack Giant")
    await gm.token("lurker").click()
    await gm.press("Overbear")
    await expect(gm.main_action).to_contain_text("Overbear Lurker")
