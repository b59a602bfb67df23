"""Links, seats and invitations."""

import re

import pytest
from playwright.async_api import expect

from overbear_clients import Link, Refused, join
from tests.support.browser import INSECURE_HOST
from tests.support.example import CAITLYN, DRAY
from tests.support.hex import combatant
from tests.support.pages import OFFER_THE_PARTY, START, TablePage, arrange, command, open_table, stored_view


async def another_tab(table: TablePage, address: str) -> TablePage:
    page = await table.page.context.new_page()
    await page.goto(address)
    return TablePage(page)


async def test_a_seat_leaves_the_address_bar_and_survives_closing_the_browser(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    address, saved = ann.page.url, await ann.page.context.storage_state()
    await ann.page.context.close()
    assert "#" not in address

    for way_back in (address, links.player):
        again = await open_table(chromium, way_back, storage_state=saved)
        await expect(again.listed("Caitlyn")).to_contain_text("You")
    assert list((await stored_view(links.gm))["seats"].values()) == [{"name": "Ann"}]

    stranger = await chromium.open(address)
    await expect(stranger.get_by_role("alert").first).to_contain_text("Open the whole link that the GM sent")


async def test_a_player_with_nobody_to_play_is_pointed_out_and_finds_his_way_back(serve, chromium):
    server = serve()
    links = await arrange(server, {"do": "edit", "actor": "dray", "set": {"hidden": True}})
    gm, ann = await open_table(chromium, links.gm), await open_table(chromium, links.player, "Ann")

    await expect(gm.desk).to_contain_text("Ann has nobody to play")
    await gm.press("Offer someone")
    await expect(gm.dialog.get_by_role("button", name="Dray")).to_contain_text("Hidden")
    await gm.press("Caitlyn")
    await ann.page.goto(server.url)
    await ann.page.get_by_role("link", name="At the ford").click()

    await expect(ann.listed("Caitlyn")).to_contain_text("You")
    await expect(gm.desk).not_to_contain_text("nobody to play")


async def test_two_tabs_and_a_replaced_link_are_one_seat_and_the_gm_returns_it_on_a_new_device(
    server, chromium
):
    links = await arrange(server, OFFER_THE_PARTY)
    ann = TablePage(await chromium.open(str(links.player)))
    second_tab = await another_tab(ann, str(links.player))
    await expect(second_tab.page.get_by_label("Your name")).to_be_visible()
    await ann.enter("Ann")
    await ann.press("Play Caitlyn")
    await second_tab.enter("Ann")
    await expect(second_tab.listed("Caitlyn")).to_contain_text("You")

    async with join(links.gm) as table:
        await table.command({"do": "reissue", "link": "player"})
        new_link = str(
            Link(links.gm.base, links.gm.fight, (await table.request("links"))["tokens"]["player"])
        )
    await expect((await another_tab(ann, new_link)).listed("Caitlyn")).to_contain_text("You")

    gm, phone = await open_table(chromium, links.gm), await open_table(chromium, new_link, "ann")
    await phone.press("Ask for my seat back")
    await expect(gm.turn).to_contain_text("Ann is still online")
    await gm.press("Give the seat back")

    await expect(phone.listed("Caitlyn")).to_contain_text("You")
    assert (await stored_view(links.gm))["seats"] == {"p1": {"name": "Ann"}}


async def test_a_latecomer_is_offered_the_living_and_nobody_loses_his_own(server, chromium):
    friends = [combatant(name, "party", f"010{row}") for row, name in enumerate(("hob", "pip", "wren"), 1)]
    slain = [{"do": "offer", "actor": "wren"}, {"do": "damage", "actor": "wren", "amount": 999}]
    links = await arrange(server, START, *slain, combatants=(CAITLYN, *friends, DRAY))
    await command(links.player)
    await command(links.gm, {"do": "assign", "actor": "caitlyn", "seat": "p1"})
    gm, bo = await open_table(chromium, links.gm), await open_table(chromium, links.player, "Bo")
    await expect(bo.desk).to_contain_text("The GM has yet to offer you a combatant")
    await expect(gm.desk).to_contain_text("Bo has nobody to play")

    await gm.choose("Players and bots")
    await gm.dialog.get_by_label("Who plays party").select_option(label="Bo")
    await expect(gm.dialog).to_contain_text("Player 1 loses Caitlyn")
    await gm.press("Cancel")
    await gm.dialog.get_by_label("Who plays party").select_option(label="Players may pick")
    await expect(bo.desk.locator(".claims button")).to_contain_text(["Play Hob", "Play Pip"])
    await expect(bo.button("Play Wren")).to_have_count(0)
    await bo.press("Play Hob", "Pick another, or give one back", "Play Pip")
    await expect(bo.button("Give back: Pip")).to_be_visible()
    await bo.press("Give back: Hob")

    await expect(bo.button("Play Hob")).to_be_visible()
    seats = {id: each["seat"] for id, each in (await stored_view(links.gm))["combatants"].items()}
    assert seats == {"caitlyn": "p1", "hob": None, "pip": "p2", "wren": None, "dray": None}


async def test_strangers_go_in_one_step_with_their_talk_and_their_link(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    for number in range(5):
        async with join(links.player, f"Spammer {number}") as stranger:
            await stranger.command({"do": "say", "text": "Buy gold"})
    await ann.say("Who are they")
    await expect(ann.log).to_contain_text(re.compile("Buy gold.*Who are they"))
    gm = await open_table(chromium, links.gm)
    overlay = await chromium.open(str(links.spectator).replace("#", "?overlay&chat#"))
    await expect(overlay.locator(".chat-on-air")).to_contain_text("Buy gold")
    await ann.choose("Your seat")
    async with join(links.player, "Spammer") as stranger:
        await stranger.command({"do": "say", "text": "Buy gold", "to": "p1"})
    await expect(ann.page.locator(".unread")).to_contain_text("A whisper from Spammer")

    await gm.choose("Players and bots")
    await expect(gm.dialog).to_contain_text(re.compile("Ann online, plays .Caitlyn"))
    await gm.press("Remove strangers", "Remove them")

    await expect(ann.log).to_contain_text(re.compile("Who are they.*removes 6 guests"))
    await expect(overlay.locator(".chat-on-air")).to_have_text("Ann: Who are they")
    await expect(ann.page.get_by_role("main")).not_to_contain_text(
        re.compile("gold|Spammer"), use_inner_text=True
    )
    assert list((await stored_view(links.gm))["seats"]) == ["p1"]
    with pytest.raises(Refused):
        await stored_view(links.player)


async def test_a_browser_that_refuses_storage_keeps_its_seat_in_the_address(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY)
    ann = TablePage(await chromium.open())
    await ann.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw Error(); }})"
    )
    await ann.page.goto(str(links.player))
    await ann.enter("Ann")
    await ann.press("Play Caitlyn")
    await expect(ann.listed("Caitlyn")).to_contain_text("You")

    await ann.page.reload()

    await expect(ann.listed("Caitlyn")).to_contain_text("You")


async def test_the_gms_tab_and_a_players_tab_share_a_browser(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY)
    gm = await open_table(chromium, links.gm)
    ann = await another_tab(gm, str(links.player))
    await ann.enter("Ann")

    await gm.page.reload()
    await ann.page.reload()

    await expect(gm.button("Invite")).to_be_visible()
    await expect(ann.button("Play Caitlyn")).to_be_visible()
    assert links.gm.token not in gm.page.url


async def test_the_invitation_warns_that_it_is_local_and_copies_without_a_clipboard_api(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, str(links.gm).replace("127.0.0.1", INSECURE_HOST))

    await gm.press("Invite")
    await expect(gm.dialog).to_contain_text("on this computer only")
    await expect(gm.dialog.get_by_role("img", name="QR code of the players' link")).to_be_visible()
    await gm.press("Copy: The players' link", "Close")
    await gm.page.get_by_label("Chat").press("ControlOrMeta+v")

    await expect(gm.page.get_by_label("Chat")).to_have_value(str(links.player))


async def test_the_invitation_suggests_offering_the_party_until_players_have_someone(server, chromium):
    links = await arrange(server, combatants=(DRAY, CAITLYN))
    gm = await open_table(chromium, links.gm)

    await gm.press("Invite")
    await expect(gm.dialog).to_contain_text("will have nobody to pick")
    await gm.press("Offer party to the players")

    await expect(gm.page.locator(".nudge")).to_have_count(0)
    combatants = (await stored_view(links.gm))["combatants"]
    assert [id for id, each in combatants.items() if each["offered"]] == ["caitlyn"]


async def test_the_invitation_uses_the_public_address(serve, chromium):
    server = serve("--public-url", "https://table.example/games")
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)

    await gm.press("Invite")

    link = gm.dialog.get_by_role("textbox", name="The players' link")
    await expect(link).to_have_value(str(links.player).replace(server.url, "https://table.example/games"))
    await expect(gm.dialog).not_to_contain_text("on this computer only")


async def test_the_gm_reissues_a_seat_and_then_ends_it(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY)
    gm = await open_table(chromium, links.gm)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    await expect(gm.page.get_by_label("At the table")).to_contain_text("Ann, online")

    await gm.choose("Players and bots")
    await gm.press("Link")
    link = gm.page.get_by_role("textbox", name="This seat's link")
    old = await link.input_value()
    await gm.press("Replace this link", "Replace it")
    await expect(ann.page.get_by_role("main")).to_contain_text("revoked")
    await expect(link).not_to_have_value(old)
    await ann.page.goto(await link.input_value())
    await expect(ann.listed("Caitlyn")).to_contain_text("You")

    await gm.press("Close", "Unseat", "Unseat")
    await expect(ann.page.get_by_role("main")).to_contain_text("revoked")
    await expect(gm.dialog).to_contain_text("No player has joined")


async def test_the_gm_who_replaces_his_own_link_stays_in(server, chromium):
    links = await arrange(server)
    gm, elsewhere = await open_table(chromium, links.gm), await open_table(chromium, links.gm)

    await gm.press("Invite")
    await gm.dialog.get_by_text("Your own link").click()
    await gm.press("Replace this link", "Replace it")

    await expect(elsewhere.page.get_by_role("main")).to_contain_text("revoked")
    await expect(gm.page.get_by_role("dialog")).to_have_count(1)
    await gm.page.reload()
    await expect(gm.button("Invite")).to_be_visible()
