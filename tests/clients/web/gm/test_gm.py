"""Running an evening: rosters, secrets and the GM's hand."""

import re

import pytest
from playwright.async_api import expect

from overbear_clients import create
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import (
    NARROW_PHONE,
    OFFER_THE_PARTY,
    OPEN_SHEETS,
    START,
    TablePage,
    arrange,
    command,
    open_table,
    stored_view,
)

PASTED = """Name\tSide\tHP\tWeight\tSTR\tMotto
Caitlyn\tparty\t27\t165 lb\t17\tOnward
Hob\tparty\t24\t104 kg\t18/51\t
Pip\tparty\t13\t48\t9\t
Wren\tparty\t15\t130\t11\t
Osric\tparty\t19\t180\t14\t
Thug x9\tfoes\t8\t170\t12\t
Lurker x3\tfoes\t6\t140\t10\t
"""
LURKER = DRAY | {"id": "lurker", "name": "Lurker", "at": "0516", "hidden": True}


async def test_a_new_gm_runs_an_evening_from_a_pasted_list_to_the_recap(serve, chromium):
    gm = TablePage(await chromium.open(serve().host_link))
    await gm.page.get_by_label("Name", exact=True).fill("The mill")
    await gm.press("Create the fight", "Bring in combatants")
    await gm.page.get_by_label("Paste a list").fill(PASTED)
    await expect(gm.dialog).to_contain_text("Read as 17 combatants")
    await expect(gm.dialog).to_contain_text("Columns left out: Motto")
    for number in (1, 2, 3):
        await gm.page.get_by_label(f"Hide Lurker {number}").check()
    await gm.press("Add them all")
    await gm.press("Offer party to the players")
    await gm.press("Invite")
    link = await gm.dialog.get_by_role("textbox", name="The players' link").input_value()
    await gm.press("Close")
    ann = await open_table(chromium, link, "Ann", plays="Caitlyn", **NARROW_PHONE)
    await gm.choose("Turn order")
    await gm.press("Start in this order")

    for round in range(1, 6):
        await expect(ann.turn).to_contain_text(f"Round {round}party to act")
        await ann.button("End turn").tap()
        await expect(ann.turn).not_to_contain_text("Your turn")
        await gm.press("Next side")
        await expect(gm.turn).to_contain_text("foes to act")
        await gm.press("Next side")
    await expect(gm.turn).to_contain_text("Round 6")
    await gm.open_tools("Caitlyn")
    await gm.desk.get_by_label("Hit points").fill("25")
    await gm.press("Damage")
    for table in (gm, ann):
        await expect(table.listed("Caitlyn")).to_contain_text("2/27 hp")
    await gm.press("Undo")

    await expect(ann.listed("Caitlyn")).to_contain_text("27/27 hp")
    await expect(ann.log.locator(".undone")).to_contain_text("Caitlyn takes 25 damage")
    assert "lurker" not in (await ann.page.content()).lower()
    await gm.press("Menu")
    recap = await gm.download("Recap to post (.md)")
    assert "The mill" in recap
    assert "Lurker" not in recap
    await gm.press("Menu")
    assert "Lurker" not in await gm.download("Replay that works offline (.html)")
    await gm.choose("Copies with your secrets")
    assert "Lurker" in await gm.download("Recap with your secrets (.md)")


async def test_a_list_that_names_no_side_waits_for_the_gm_to_pick_one(server, chromium):
    links = await create(server.host_link, "hex")
    gm = await open_table(chromium, links.gm)

    for name, side in (("Ogre", "foes"), ("Hob", "party (the players)")):
        await gm.press("Add combatants")
        await gm.page.get_by_label("Paste a list").fill(f"Name\tHP\tWeight\n{name}\t20\t200")
        await gm.press("Add them all")
        await expect(gm.dialog).to_contain_text("Which side are they on?")
        await gm.press(side)
        await expect(gm.dialog).not_to_contain_text("Which side are they on?")
        await gm.press("Add them all")
        await expect(gm.listed(name)).to_be_visible()
        await expect(gm.desk.locator(".nudge button")).to_have_text(
            ["Offer party to the players"] if name == "Hob" else []
        )

    combatants = (await stored_view(links.gm))["combatants"]
    assert {each["name"]: each["side"] for each in combatants.values()} == {"Hob": "party", "Ogre": "foes"}

    await gm.press("Start the fight")  # The same commit ends the private set-up.
    await expect(gm.button("Undo")).to_contain_text("The fight begins.")
    await gm.press("Undo")
    await expect(gm.turn).to_contain_text("Setting up")


async def test_the_preview_shows_the_names_under_which_namesakes_will_join(server, chromium):
    newts = [DRAY | {"id": None, "at": None, "name": f"Newt {number}"} for number in (1, 2)]
    links = await arrange(server, combatants=(*newts, LURKER))
    gm = await open_table(chromium, links.gm)
    previewed = gm.dialog.locator("tbody th")

    await gm.press("Add combatants")
    rows = "Name,Side,HP,Weight\nNewt x2,foes,1,90\nLURKER,foes,2,90"
    await gm.page.get_by_label("Paste a list").fill(rows)
    await expect(previewed).to_have_text(["Newt 3", "Newt 4", "LURKER"])
    await gm.dialog.get_by_label("Hide Newt 3").click()
    await gm.dialog.get_by_label("Hide LURKER").click()
    names = ["Newt 4", "Newt 3", "LURKER 2"]
    await expect(previewed).to_have_text(names)
    await gm.press("Add them all")
    await expect(gm.dialog).to_be_hidden()

    joined = list((await stored_view(links.gm))["combatants"].values())[3:]
    assert [each["name"] for each in joined] == names
    assert [bool(each.get("hidden")) for each in joined] == [True, False, True]


async def test_a_rosters_encoding_can_be_chosen_and_the_next_files_is_detected_again(server, chromium):
    gm = await open_table(chromium, (await create(server.host_link, "hex")).gm)
    await gm.press("Bring in combatants")

    async def upload(name, encoding):
        content = ("Name,HP,Weight\n" + name + ",9,120").encode(encoding)
        file = {"name": f"{encoding}.csv", "mimeType": "text/csv", "buffer": content}
        await gm.page.get_by_label("choose or drop a file").set_input_files(file)

    await upload("Ψυχή", "cp1253")
    await expect(gm.dialog).to_contain_text("choose another encoding")
    await gm.dialog.get_by_label("Encoding").select_option("cp1253")
    await expect(gm.dialog.get_by_role("row", name="Ψυχή")).to_be_visible()

    await upload("Гоблин", "cp1251")
    await expect(gm.dialog.get_by_role("row", name="Гоблин")).to_be_visible()
    await expect(gm.dialog.get_by_label("Encoding")).to_have_value("")


async def test_a_roster_can_be_uploaded_or_dropped_and_an_unclear_one_adds_nobody(server, chromium):
    links = await create(server.host_link, "hex")
    gm = await open_table(chromium, links.gm)

    await gm.press("Bring in combatants")
    unclear = {
        "name": "foes.csv",
        "mimeType": "text/csv",
        "buffer": b"Name,Side,HP,Weight\nOgre,foes,lots,600",
    }
    await gm.page.get_by_label("choose or drop a file").set_input_files(unclear)
    await gm.press("Add them all")
    await expect(gm.dialog).to_contain_text(re.compile("[Rr]ow 2.*lots"))
    assert (await stored_view(links.gm))["combatants"] == {}

    await gm.page.evaluate(
        """() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["Name;HP;Weight\\nOgre;28;600"], "foes.csv"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }"""
    )
    await gm.dialog.get_by_label("Side, where the list gives none").fill("giants")
    await expect(gm.dialog.get_by_role("row", name="Ogre")).to_contain_text(re.compile("giants", re.I))
    await gm.press("Add them all")
    await expect(gm.listed("Ogre")).to_contain_text("28/28 hp")


async def test_the_gm_types_in_edits_enchants_copies_and_removes_a_combatant(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)

    await gm.press("Add combatants", "One at a time")
    for label, value in {"Name": "Ogre", "Side": "foes", "Hit points": "28", "Weight (lb)": "600"}.items():
        await gm.dialog.get_by_label(label, exact=True).fill(value)
    await gm.press("Add", "Close")
    await gm.open_tools("Ogre")
    await gm.press("Edit")
    await gm.dialog.get_by_label("Attacks").fill("2")
    await gm.dialog.get_by_label("Stunned").check()
    await gm.press("Save")
    await expect(gm.token("ogre").locator("[data-badge='stunned']")).to_be_attached()
    await gm.press("Spell")
    await gm.dialog.get_by_label("Name").fill("Bless")
    await gm.dialog.get_by_label("To hit").fill("1")
    await gm.press("Put it on")
    await expect(gm.listed("Ogre")).to_contain_text("Bless")
    ogre = (await stored_view(links.gm))["combatants"]["ogre"]
    assert (ogre["attacks"], ogre["effects"][0]["hit"]) == (2, 1)

    await gm.press("Take off Bless")
    await expect(gm.listed("Ogre")).not_to_contain_text("Bless")
    await gm.press("Copy")
    await expect(gm.page.locator("[data-combatant]")).to_have_count(4)
    await gm.press("Remove")
    await expect(gm.token("ogre")).to_have_count(0)
    await expect(gm.log.locator(".entry").last.get_by_text("GM", exact=True)).to_be_visible()


async def test_the_sheet_form_stays_open_on_its_side_and_asks_which_way_a_high_ac_is_counted(
    server, chromium
):
    links = await create(server.host_link, "brawl")
    gm = await open_table(chromium, links.gm)
    await gm.press("Bring in combatants")
    assert "Weight" not in await gm.page.get_by_label("Paste a list").get_attribute("placeholder")
    await gm.press("One at a time", "foes")

    for name, way in (("Orc", "Ascending"), ("Orc 2", "Descending")):
        for label, value in {"Name": "Orc", "Hit points": "8", "AC": "15"}.items():
            await gm.dialog.get_by_label(label, exact=True).fill(value)
        await gm.dialog.get_by_label("AC", exact=True).press("Enter")
        await gm.dialog.get_by_label(way).check()
        await gm.press("Add")
        await expect(gm.dialog).to_contain_text(f"{name} is in.")
        await expect(gm.dialog.get_by_label("Name", exact=True)).to_be_focused()

    combatants = (await stored_view(links.gm))["combatants"].values()
    assert [(each["side"], each["ac"]) for each in combatants] == [("foes", 5), ("foes", 15)]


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


async def test_the_gm_draws_walls_and_drags_a_token_into_place(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)

    async def drag(*hexes: str) -> None:
        await gm.page.mouse.move(*await gm.point(hexes[0]))
        await gm.page.mouse.down()
        for hex in hexes[1:]:
            await gm.page.mouse.move(*await gm.point(hex))
        await gm.page.mouse.up()

    await drag("0518", "0517")
    await expect(gm.desk).to_contain_text("at 0517")
    await gm.press("Walls")
    hint, board = (
        await gm.page.locator(".board-hint").bounding_box(),
        await gm.page.locator(".stage").bounding_box(),
    )
    assert hint["y"] >= board["y"] + board["height"]
    await drag("0616", "0618")  # In one quick move.
    await expect(gm.log.locator(".entry")).to_have_count(4)
    await drag("0618", "0619")  # From the end of that wall.
    await expect(gm.log.locator(".entry")).to_have_count(5)
    await gm.press("Erase")
    await gm.page.mouse.click(*await gm.point("0618"))
    await expect(gm.log.locator(".entry")).to_have_count(6)
    assert (await stored_view(links.gm))["board"]["walls"] == ["0616", "0617", "0619"]

    await gm.press("Walls")
    await command(links.gm, START)
    await expect(gm.button("Walls")).to_have_attribute("aria-pressed", "false")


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


async def test_the_gm_renames_rules_reorders_and_deletes(server, chromium):
    links = await arrange(server, START)
    gm, spectator = await open_table(chromium, links.gm), await open_table(chromium, links.spectator)

    await gm.choose("Name, sheets and dice")
    await gm.dialog.get_by_label("The fight's name").fill("At the bridge")
    await gm.press("Save")
    await gm.choose("Record a ruling")
    await gm.dialog.get_by_label("Your ruling").fill("The mud is knee deep.")
    await gm.press("Record it")
    await gm.choose("Turn order")
    await gm.press("Earlier: foes", "Save")
    await expect(spectator.log).to_contain_text(re.compile("knee deep.*foes, then party"))
    await expect(spectator.page.get_by_role("heading", level=1)).to_have_text("At the bridge")

    await gm.choose("Delete the fight")
    await gm.press("Delete it")
    await expect(spectator.page.get_by_role("main")).to_contain_text("deleted")
    await expect(gm.page.get_by_text("Put your weight behind it")).to_be_visible()


async def test_survivors_are_saved_as_a_roster_or_carried_on_with_their_wounds(serve, chromium):
    server = serve()
    wound = {"do": "damage", "actor": "caitlyn", "amount": 7}
    await arrange(server, OFFER_THE_PARTY, START, wound, {"do": "finish"}, combatants=(DRAY, CAITLYN))
    gm = TablePage(await chromium.open(server.host_link))
    await gm.page.get_by_role("link", name="At the ford").click()

    await gm.press("Take the survivors onward")
    await expect(gm.dialog.locator(".check")).to_contain_text(["Caitlyn", "Dray"])
    assert "Caitlyn" in await gm.download("Save all as a roster")
    await gm.press("Carry into a new fight", "Create the fight")

    await expect(gm.listed("Caitlyn")).to_contain_text("13/20 hp")
    await expect(gm.page.locator(".combatant")).to_have_count(1)
