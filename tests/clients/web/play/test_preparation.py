"""An early guest waits while the GM sets up."""

from playwright.async_api import expect

from overbear_clients import create, download
from tests.support.pages import command, open_table, stored_view

ROSTER = """\
Name,Side,HP,Zone,Engaged
Ana,party,10,C3,Count Strahd
Count Strahd,foes,10,C3,
Dray,foes,10,C4,
Ana,party,9,C3,
"""


async def test_an_early_guest_waits_until_the_gm_invites_and_never_learns_of_the_ambush(server, chromium):
    links = await create(server.host_link, "shove")
    gm, ann = await open_table(chromium, links.gm), await open_table(chromium, links.player, "Ann")
    await gm.press("Bring in combatants")
    await gm.page.get_by_label("Paste a list").fill(ROSTER)
    await gm.press("Add them all")
    await expect(gm.listed("Dray")).to_be_visible()
    await expect(ann.turn).to_contain_text("The GM is still setting up.")
    await expect(gm.turn).to_contain_text("Only you see this until you invite, offer or start.")
    await expect(gm.turn).to_contain_text("Ann is waiting.")
    combatants = (await stored_view(links.gm))["combatants"]
    ana, count, dray, _ = combatants
    assert combatants[ana]["engaged"] == [count]
    await command(
        links.gm,
        {"do": "edit", "actor": dray, "set": {"hidden": True}},
        {"do": "edit", "actor": count, "set": {"name": "Old beggar"}},
    )

    await gm.press("Invite")

    await expect(ann.log).to_contain_text("The GM opens the table. In view: Ana, Old beggar and Ana 2.")
    await expect(ann.token(ana)).to_be_visible()
    await expect(ann.turn).not_to_contain_text("still setting up")
    for seen in (await ann.page.content(), (await download(links.spectator)).decode()):
        assert ("dray" in seen.lower(), "strahd" in seen.lower()) == (False, False)

    await gm.press("Close", "Add combatants")
    await gm.page.get_by_label("Paste a list").fill("Name,Side,HP,Engaged\nHound,foes,4,Old beggar")
    await gm.press("Add them all")
    await gm.open_tools("Hound")
    await gm.press("Edit")
    await expect(gm.dialog.get_by_label("Old beggar")).to_be_checked()
    await gm.dialog.get_by_label("Ana", exact=True).check()
    await gm.press("Save")
    await expect(gm.dialog).to_be_hidden()
    *_, hound = (await stored_view(links.gm))["combatants"].values()
    assert set(hound["engaged"]) == {ana, count}
