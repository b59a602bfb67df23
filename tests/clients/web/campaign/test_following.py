"""When a page goes to the fight that begins, and when it stays."""

from playwright.async_api import expect

from overbear_clients import join
from tests.support.campaign_page import CampaignPage, open_campaign
from tests.support.example import DRAY
from tests.support.interceptor import Interceptor
from tests.support.pages import START, command

FINISH = {"do": "finish"}


async def begin(program, name):
    await program.begin(fight := await program.prepare("hex", name=name))
    return fight


async def test_back_reload_and_a_bookmark_of_a_table_all_keep_to_the_campaign(links, program, chromium):
    ford = await begin(program, "The ford")
    # A newcomer picks before he is taken anywhere.
    jo = await open_campaign(chromium, links.player, "Jo")
    await jo.press("Play Ada")
    await jo.reaches("The ford")
    bookmark = jo.page.url
    assert "#" not in bookmark

    await jo.page.go_back()
    await jo.page.reload()
    await expect(jo.character("Ada")).to_contain_text("In the fight")
    await jo.follow("Go to the fight")
    await jo.reaches("The ford")
    await command(ford, FINISH)
    await jo.page.reload()
    await expect(jo.banners).to_contain_text("The next fight will open here by itself.")

    next_week = CampaignPage(await jo.page.context.new_page())
    await jo.page.close()
    await next_week.page.goto(bookmark)
    await expect(next_week.character("Ada")).to_contain_text("yours")
    bridge = await begin(program, "The bridge")
    await next_week.reaches("The bridge")

    await program.command({"do": "abandon", "fight": bridge.fight})
    await expect(next_week.banners).to_contain_text("The GM has abandoned this fight.")
    await begin(program, "The keep")
    await next_week.reaches("The keep")


async def test_nobody_is_taken_from_a_replay_or_from_what_he_is_typing(links, program, chromium):
    jo = await open_campaign(chromium, links.player, "Jo", plays="Ada")
    kit = await open_campaign(chromium, links.player, "Kit", plays="Bea")
    ford = await begin(program, "The ford")
    await jo.reaches("The ford")
    await kit.reaches("The ford")
    await command(ford, FINISH)
    fan = await open_campaign(chromium, links.spectator)
    await fan.follow("Replay: The ford")
    await fan.reaches("The ford")
    await jo.page.get_by_label("Chat").fill("Well fought, and")
    await kit.follow("Back to the campaign")
    await kit.press("Edit: Bea")
    await kit.dialog.get_by_label("STR", exact=True).fill("14")

    await begin(program, "The bridge")

    await expect(fan.banners).to_contain_text("The bridge is under way.")
    await expect(jo.banners).to_contain_text("The bridge is under way.")
    await expect(kit.toast).to_contain_text("The bridge has begun.")
    await expect(jo.page.get_by_label("Chat")).to_have_value("Well fought, and")
    await kit.press("Save")
    await expect(kit.dialog).to_contain_text("Bea is in a fight.")
    await kit.page.keyboard.press("Escape")
    await kit.reaches("The bridge")
    await jo.follow("Go to the fight")
    await jo.reaches("The bridge")
    await fan.reaches("The ford")


async def test_a_page_that_has_followed_witnesses_the_dice_and_keeps_both_receipts(links, program, chromium):
    jo = await open_campaign(chromium, links.player, "Jo", plays="Ada")
    ford = await program.prepare("hex", name="The ford")
    await program.begin(ford, party=["ada"])
    await jo.reaches("The ford")
    gm = await open_campaign(chromium, links.gm)
    await gm.reaches("The ford")
    await gm.follow("Fridays")
    await gm.press("Send into the fight: Bea")
    await expect(jo.listed("Bea")).to_be_visible()
    await program.until(lambda view: view["party"]["bea"]["away"])

    await jo.say("/r 1d6")

    await expect(jo.log.locator(".roll")).to_have_count(1)
    async with join(ford, witness=False) as table:
        roll = (await table.request("history", after=table.seq - 1))["updates"][0]
    assert [each["seat"] for each in roll["witnessed"]["witnesses"] if each.get("answer")] == ["p1"]
    for id, hash in ((ford.fight, roll["hash"]), (links.gm.campaign, program.hash)):
        await jo.page.wait_for_function(
            "([key, hash]) => localStorage[key].includes(hash)", arg=[f"overbear/{id}/receipt", hash]
        )


async def test_a_page_that_slept_through_the_beginning_follows_on_waking(links, program, chromium):
    ford, network = await begin(program, "The ford"), Interceptor()
    fan = CampaignPage(await chromium.open())
    await network.tap(fan.page)
    await fan.page.goto(str(links.spectator))
    await fan.reaches("The ford")

    network.fall_silent()
    await command(ford, FINISH)
    await begin(program, "The bridge")
    await fan.page.evaluate("dispatchEvent(new Event('online'))")

    await fan.reaches("The bridge")


async def test_a_tab_that_was_unloaded_during_the_finish_is_not_held_by_a_replay_it_never_chose(
    links, program, chromium
):
    ford = await begin(program, "The ford")
    fan = await open_campaign(chromium, links.spectator)
    await fan.reaches("The ford")
    address = fan.page.url
    await fan.page.goto("about:blank")
    await command(ford, {"do": "add", "combatants": [DRAY]}, START, FINISH)
    await fan.page.goto(address)
    await expect(fan.button("Skip to the result")).to_be_visible()

    await begin(program, "The bridge")

    await fan.reaches("The bridge")


async def test_a_browser_that_keeps_no_token_follows_in_its_own_seat(links, program, chromium):
    jo = CampaignPage(await chromium.open())
    await jo.page.add_init_script("Object.defineProperty(window, 'localStorage', { value: null })")
    await jo.page.goto(str(links.player))
    await jo.page.get_by_label("Your name").fill("Jo")
    await jo.press("Join the table", "Play Ada")
    await expect(jo.character("Ada")).to_contain_text("yours")

    for name in ("The ford", "The bridge"):
        fight = await begin(program, name)
        await jo.reaches(name)
        await expect(jo.listed("Ada")).to_contain_text("You")
        await jo.follow("Fridays")
        await jo.follow("Go to the fight")
        await jo.reaches(name)
        await command(fight, FINISH)
        await expect(jo.banners).to_contain_text("The next fight will open here by itself.")
