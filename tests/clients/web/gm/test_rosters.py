"""Adding combatants from a pasted or uploaded roster."""

import json
import re

from playwright.async_api import expect

from overbear_clients import create
from tests.support.example import DRAY, LURKER
from tests.support.pages import (
    arrange,
    open_table,
    stored_view,
)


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
    await expect(gm.dialog.get_by_role("rowheader", name="Ψυχή")).to_be_visible()

    await upload("Гоблин", "cp1251")
    await expect(gm.dialog.get_by_role("rowheader", name="Гоблин")).to_be_visible()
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
    await expect(gm.dialog.get_by_role("row", name="Ogre").first).to_contain_text(re.compile("giants", re.I))
    await gm.press("Add them all")
    await expect(gm.listed("Ogre")).to_contain_text("28/28 hp")


ROOM = """\
7. THE PANS. Three brine thieves (AC 7; MV 12; HD 1; hp 6, 5,
3; #AT 1; Dmg 1-6; SZ M) are at work. Under the floor lies a mud worm (AC 4; HD 3-8; Dmg 2-8)."""


async def test_a_modules_room_is_previewed_and_mended_and_a_bad_entry_stops_no_other(server, chromium):
    links = await create(server.host_link, "hex")
    gm = await open_table(chromium, links.gm)
    await gm.press("Bring in combatants")
    await gm.page.get_by_label("Paste a list").fill(ROOM)
    thieves, worm = (gm.dialog.locator(".roster-preview tbody").nth(index) for index in range(2))

    await expect(thieves.locator(".given")).to_contain_text("Three brine thieves (AC 7; MV 12")
    await expect(thieves.get_by_label("Weight")).to_have_accessible_description(re.compile("guess.*its size"))
    await expect(worm).to_contain_text('"3-8" is a range')
    assert await gm.accessibility_faults() == []
    await gm.dialog.get_by_label("Hide Brine thief 2").check()
    await thieves.get_by_label("Weight").fill("70 kg")
    await thieves.get_by_label("Weight").press("Enter")
    await thieves.get_by_label("Name").fill("")
    await expect(thieves).to_contain_text("will not do")
    await thieves.get_by_label("Name").fill("Salter")
    await expect(thieves.get_by_label("Weight")).not_to_have_accessible_description(re.compile("guess"))
    await gm.page.reload()
    await gm.press("Bring in combatants", "Add the 3 that can be read")

    await expect(gm.dialog).to_contain_text("Read as 0 combatants, and 1 to mend")
    await gm.dialog.get_by_label("Hit dice").fill("5")
    await gm.press("Add them all")
    await expect(gm.dialog).to_be_hidden()
    *salters, last = (await stored_view(links.gm))["combatants"].values()
    assert [(each["name"], each["side"], each["hp"], each["weight"], each["hidden"]) for each in salters] == [
        ("Salter 1", "foes", 6, 154.3, False),
        ("Salter 2", "foes", 5, 154.3, True),
        ("Salter 3", "foes", 3, 154.3, False),
    ]
    assert (last["name"], last["thac0"], last["damage"]) == ("Mud worm", 15, "2d4")


async def test_a_large_bestiary_is_asked_about_once_and_searched_and_its_picks_are_rolled(server, chromium):
    links = await create(server.host_link, "hex")
    gm = await open_table(chromium, links.gm, phone=True)
    beasts = [
        {
            "name": f"Beast {number}",
            "hitdice": "9",
            "armorclass": 9,
            "attackbonus": 2,
            "lore": "Shy. " * 1_000,
        }
        for number in range(600)
    ]
    file = {"name": "beasts.json", "mimeType": "application/json", "buffer": json.dumps(beasts).encode()}
    await gm.press("Bring in combatants")
    await gm.page.get_by_label("choose or drop a file").set_input_files(file)

    await gm.dialog.get_by_label("Search 600 entries").fill("beast 59")
    await gm.page.keyboard.press("Enter")
    await gm.press("Add one Beast 599", "Add one Beast 599", "Add them all")
    await expect(gm.dialog).to_contain_text("Say which way the AC counts first.")
    assert await gm.accessibility_faults() == []
    await gm.press("Up, as in Old-School Essentials")
    shown = gm.dialog.locator(".joiner td:nth-child(2)")
    await expect(shown).to_have_count(3)
    rolled = [int(text.split()[0]) for text in await shown.all_inner_texts()]
    await gm.dialog.get_by_label("THAC0").first.fill("12")
    await gm.press("Add them all")

    await expect(gm.dialog).to_be_hidden()
    joined = (await stored_view(links.gm))["combatants"].values()
    assert [(each["name"], each["ac"], each["thac0"]) for each in joined] == [
        ("Beast 59", 10, 12),
        ("Beast 599 1", 10, 17),
        ("Beast 599 2", 10, 17),
    ]
    assert [each["hp"] for each in joined] == rolled


async def test_a_newcomer_with_no_file_picks_common_foes(server, chromium):
    links = await create(server.host_link, "brawl")
    gm = await open_table(chromium, links.gm)

    await gm.press("Bring in combatants", "Common foes")
    await gm.dialog.get_by_label("Search 40 entries").fill("dragon")
    await gm.press("Common foes", "Common foes", "Add one Ghoul", "Add one Orc", "Drop one Orc")
    await gm.press("Add them all")

    await expect(gm.listed("Ghoul")).to_be_visible()
    (ghoul,) = (await stored_view(links.gm))["combatants"].values()
    assert (ghoul["side"], ghoul["damage"], ghoul["on_hit"]["save"]) == ("foes", "1d3/1d3/1d6", "death")
