"""What a campaign keeps between fights: its party, rules, bestiaries and record."""

import shutil

import pytest
from playwright.async_api import expect

from overbear_clients import Link, create, create_campaign, join_campaign
from tests.support.campaign import BEA
from tests.support.campaign_page import CampaignPage, open_campaign
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import NARROW_PHONE, OFFER_THE_PARTY, START, command, open_table, stored_view
from tests.support.pictures import flag, saved

FINISH = {"do": "finish"}
MARSH = """Name, Hit points, AC, Damage, Weight
Bog hag, 4d8, 5, 1d8, 140
Marsh wolf, 9, 7, 1d6, 90
Wisp, lots, 2, 1d4, 1"""


async def test_a_fight_becomes_the_first_of_a_campaign_with_its_players_wounds_and_rules(server, chromium):
    options = {"preset": "authentic", "bleeding": False, "rows": 30}
    links = await create(server.host_link, "hex", name="At the ford", options=options)
    await command(links.gm, {"do": "add", "combatants": [DRAY, CAITLYN]}, OFFER_THE_PARTY, START)
    ann = CampaignPage((await open_table(chromium, links.player, "Ann", plays="Caitlyn")).page)
    await command(links.gm, {"do": "damage", "actor": "caitlyn", "amount": 7}, FINISH)
    gm = await open_campaign(chromium, links.gm)
    await gm.open_menu()
    assert "Caitlyn" in await gm.download("Save the survivors as a roster")

    await gm.press("Go on as a campaign")
    await expect(gm.dialog.locator(".check")).to_contain_text(["Caitlyn", "Dray"])
    await gm.dialog.get_by_label("Host key").fill(server.host_link)
    await gm.press("Start the campaign")
    await expect(gm.character("Caitlyn")).to_contain_text("13/20 hp")
    await expect(gm.page.locator(".character")).to_have_count(1)
    await gm.press("Prepare a fight")
    await gm.dialog.get_by_label("Name", exact=True).fill("The bridge")
    await gm.press("Set it up")
    await gm.reaches("The bridge")
    second = gm.page.url.split("/f/")[1].split("?")[0]
    await gm.press("Begin")

    await ann.reaches("The bridge")
    await expect(ann.listed("Caitlyn")).to_contain_text("You")
    first, then = [
        await stored_view(each) for each in (links.gm, Link(links.gm.base, second, links.gm.token))
    ]
    assert then["house_rules"] == first["house_rules"]


async def test_a_prepared_fights_rules_are_told_to_nobody_unless_the_gm_keeps_them(links, program, chromium):
    gm = await open_campaign(chromium, links.gm)
    for name, keeps in (("The ford", False), ("The bridge", True)):
        await gm.press("Prepare a fight")
        await gm.dialog.get_by_label("Name", exact=True).fill(name)
        await gm.dialog.get_by_label("Keep these rules").set_checked(keeps)
        await gm.press("Set it up")
        await gm.reaches(name)
        async with join_campaign(links.spectator) as fan:
            assert ("hex" in fan.view["house_rules"]) == keeps
        await gm.follow("Fridays")


async def test_a_fight_that_is_still_being_set_up_becomes_a_campaigns_first(server, chromium):
    links = await create(server.host_link, "hex", name="The traitor's trap")
    await command(links.gm, {"do": "add", "combatants": [CAITLYN, DRAY]})
    gm = await open_campaign(chromium, links.gm)
    await gm.choose("Make this a campaign's first fight")
    await expect(gm.dialog.get_by_label("Name of the campaign")).to_be_empty()
    await gm.dialog.get_by_label("Name of the campaign").fill("Fridays")
    await gm.dialog.get_by_label("Host key").fill(server.host_key)
    await gm.press("Start the campaign")
    await gm.press("Invite your players")
    await gm.dialog.get_by_role("button", name="Offer party to the players").click()
    await gm.press("Close")
    await expect(gm.character("Caitlyn").get_by_label("Who plays")).to_have_value("(offered)")

    await gm.press("Begin: The traitor's trap")

    await gm.reaches("The traitor's trap")
    await expect(gm.page.locator(".combatant-line b")).to_have_text(["Caitlyn", "Dray"])


async def test_a_bestiary_and_house_rules_are_there_in_the_next_fight(links, program, chromium):
    gm = await open_campaign(chromium, links.gm)
    await gm.choose("Bestiaries")
    await gm.press("Add a bestiary")
    await gm.dialog.get_by_label("Name", exact=True).fill("Marsh")
    await gm.dialog.get_by_label("Paste a list").fill(MARSH)
    await gm.press("Keep it")
    await expect(gm.toast).to_have_text("Left out, as unreadable: Wisp.")
    await expect(gm.dialog).to_contain_text("Marsh 2 entries")
    await gm.press("Close")
    await gm.choose("House rules")
    await gm.dialog.get_by_label("Variant").select_option("Standard")
    await gm.press("Save")
    await program.until(lambda view: "hex" in view["house_rules"])

    kept = (await program.request("bestiary", name="Marsh"))["combatants"]
    assert [each.get("hit_dice") for each in kept] == ["4d8", None]

    await gm.press("Prepare a fight")
    await expect(gm.dialog.get_by_label("Variant")).to_have_value("")
    await gm.dialog.get_by_label("Name", exact=True).fill("The fen")
    await gm.press("Set it up")
    await gm.reaches("The fen")
    await gm.press("Bring in combatants", "Marsh", "Add one Marsh wolf", "Add one Marsh wolf")
    await expect(gm.dialog).to_contain_text("Read as 2 combatants")
    await gm.press("Add them all")

    await expect(gm.listed("Marsh wolf 2")).to_contain_text("9/9 hp")
    (fight,) = program.view["prepared"]
    added = (await stored_view(links.gm.to(fight)))["combatants"].values()
    assert {(each["side"], each["ac"], each["weight"]) for each in added} == {("foes", 7, 90)}


@pytest.mark.parametrize(
    "device", [{}, NARROW_PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"]
)
async def test_the_party_shows_what_it_brought_home_to_every_reader(links, program, chromium, device):
    jo = await open_campaign(chromium, links.player, "Jo", plays="Ada", **device)
    await jo.pick_file("ada.png", saved(flag()), "Add a portrait: Ada")
    await expect(jo.character("Ada").locator("image")).to_be_attached()
    await program.begin(ford := await program.prepare("hex", name="The *ford* <b>", combatants=[DRAY]))
    await jo.reaches("The *ford* <b>")
    await command(
        ford,
        START,
        {"do": "damage", "actor": "ada", "amount": 16},
        {"do": "effect", "actor": "ada", "name": "Cursed", "hit": -1},
        {"do": "say", "text": "**Run** `now` \\o/ <i>"},
        FINISH,
    )
    await program.prepare("shove", name="The bridge")
    await jo.follow("Back to the campaign")
    await expect(jo.character("Ada")).to_contain_text("4/20 hp")
    await expect(jo.character("Ada").locator(".tag")).to_have_text(["Cursed", "Bless 2/2"])
    await jo.page.get_by_text("Latest changes").click()
    await expect(jo.page.locator(".news")).to_contain_text("Jo")
    await expect(jo.page.locator("body")).not_to_contain_text("The bridge")
    assert await jo.accessibility_faults() == []
    await jo.press("Recap: The *ford* <b>")
    await expect(jo.dialog).to_contain_text("**Run** `now` \\o/ <i>")
    assert await jo.accessibility_faults() == []

    gm = await open_campaign(chromium, links.gm, **device)
    await expect(gm.button("Begin: The bridge")).to_be_visible()
    assert await gm.accessibility_faults() == []
    assert await gm.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for opener in (
        "Edit: Ada",
        "Rest the party",
        "Choose who goes: The bridge",
        "Invite",
        "Menu",
        "Sheet: Ada",
    ):
        await gm.press(opener)
        assert await gm.accessibility_faults() == []
        await gm.press("Close")
    await gm.press("Sheet: Ada", "End Cursed", "Close", "Add characters", "One at a time")
    await gm.dialog.get_by_label("Name", exact=True).fill("Cy")
    await gm.dialog.get_by_label("Hit points", exact=True).fill("9")
    await gm.press("Add")
    await expect(jo.character("Cy")).to_contain_text("free to pick")
    await expect(jo.character("Ada")).not_to_contain_text("Cursed")


async def test_a_campaign_is_checked_exported_and_imported(server, links, program, chromium, tmp_path):
    await program.begin(ford := await program.prepare("hex", name="The ford"))
    await command(ford, {"do": "damage", "actor": "bea", "amount": 5}, FINISH)
    await program.until(lambda view: view["current"] is None)
    gm = await open_campaign(chromium, server.host_link)
    await expect(gm.page.get_by_text("Import and more")).to_be_visible()
    await gm.page.goto(str(links.gm))

    await gm.choose("Receipt")
    assert await gm.link_in("The receipt") == f"{program.seq}:{program.hash}"
    await gm.press("Close")
    async with gm.page.context.expect_page() as opened:
        await gm.choose("Check every fight")
    await expect((await opened.value).get_by_role("main")).to_contain_text("The ford")
    await gm.open_menu()
    (file := tmp_path / "fridays.jsonl").write_text(
        await gm.download("Export with your secrets, to import (.jsonl)")
    )

    await gm.follow("Overbear: start page")
    await gm.unfold("Import and more")
    await gm.press("Import a fight")
    await gm.dialog.get_by_label("The GM's export").set_input_files(file)
    await gm.press("Import it")
    await expect(gm.character("Bea")).to_contain_text("7/12 hp")
    assert links.gm.campaign not in gm.page.url
    await gm.follow("Replay: The ford")
    await gm.reaches("The ford")


async def test_a_rewritten_campaign_shows_though_the_server_denies_it(serve, chromium, tmp_path):
    server = serve()
    links = await create_campaign(server.host_link, "Fridays")

    async def add(*names):
        async with join_campaign(links.gm) as gm:
            for name in names:
                await gm.command({"do": "add", "combatants": [BEA | {"name": name}]})

    server.stop()
    shutil.copytree(server.data_dir, tmp_path / "earlier")
    server.start()
    await add("Ada")
    fan = await open_campaign(chromium, links.spectator)
    await expect(fan.character("Ada")).to_be_visible()
    address = fan.page.url
    await fan.page.goto("about:blank")
    server.stop()
    shutil.rmtree(server.data_dir)
    shutil.copytree(tmp_path / "earlier", server.data_dir)
    server.start()
    await add("Bea", "Cy")

    def never_admit(browser):
        upstream = browser.connect_to_server()
        upstream.on_message(lambda frame: browser.send(frame.replace('"reset":true', '"reset":false')))

    await fan.page.route_web_socket("**/ws", never_admit)
    await fan.page.goto(address)
    await expect(fan.banners).to_contain_text("Ask the host whether a backup was restored.")
