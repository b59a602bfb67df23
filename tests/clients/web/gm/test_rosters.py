"""Adding combatants from a pasted or uploaded roster."""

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
