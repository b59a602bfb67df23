"""Saving throws and morale, and those who leave the fight."""

from playwright.async_api import expect

from tests.support.example import CAITLYN, DRAY
from tests.support.pages import NARROW_PHONE, START, arrange, command, open_table, stored_view

THUGS = tuple(
    DRAY | {"id": name.lower(), "name": name, "at": at, "morale": 7}
    for name, at in (("Bo", "0202"), ("Cy", "0204"), ("Dag", "0206"), ("Eb", "0208"))
)


def fell(id):
    return {"do": "damage", "actor": id, "amount": DRAY["hp"]}


async def test_a_side_or_a_chosen_group_saves_in_one_entry(server, chromium):
    links = await arrange(server, START, fell("eb"), combatants=(CAITLYN, *THUGS))
    gm, spectator = await open_table(chromium, links.gm), await open_table(chromium, links.spectator)

    await gm.choose("Call for saving throws")
    await gm.dialog.get_by_label("All of foes").check()
    await gm.dialog.get_by_label("Against").select_option("Breath")
    await gm.dialog.get_by_label("Modifier").fill("2")
    await gm.dialog.get_by_label("Type in real dice").check()
    await gm.press("Roll")
    for face in ("15", "14", "20"):
        await gm.dialog.locator("input[placeholder='d20']:placeholder-shown").first.fill(face)
        await gm.page.keyboard.press("Enter")

    entry = spectator.log.locator(".entry").last
    await entry.get_by_text("3 rolls: 2 passed, 1 failed").click()
    await expect(entry.locator(".group-roll .roll > summary")).to_have_text(
        ["Bo15GM's +2✓ success", "Cy14GM's +2✗ failure", "Dag20GM's +2✓ success"]
    )

    await gm.open_tools("Caitlyn")
    await gm.press("Saving throw")
    await gm.dialog.get_by_label("Those whom I tick").check()
    await gm.dialog.get_by_label("Cy", exact=True).check()
    assert await gm.accessibility_faults() == []
    await gm.press("Roll")
    await expect(entry.locator(".group-roll .name")).to_have_text(["Caitlyn", "Cy"])


async def test_the_gm_is_asked_for_morale_until_he_waves_it_away_or_rolls_it(server, chromium):
    cowards = [thug | {"morale": 2} for thug in THUGS]
    links = await arrange(server, START, fell("bo"), fell("cy"), combatants=(CAITLYN, *cowards))
    gm = await open_table(chromium, links.gm, **NARROW_PHONE)
    question = "Half of foes are out. Check morale for 2 combatants?"
    await expect(gm.turn).to_contain_text(question)

    await gm.press("Fight on")
    await gm.page.reload()
    await gm.enter()
    await expect(gm.turn).not_to_contain_text(question)
    await command(links.gm, {"do": "undo"}, fell("cy"))
    await gm.press("Roll morale")

    await expect(gm.log.locator(".group-roll .name")).to_have_text(["Dag", "Eb"])
    await expect(gm.turn).not_to_contain_text(question)


async def test_the_routed_rally_and_the_fled_and_fallen_stay_listed_until_brought_back(server, chromium):
    ways = {"bo": "routed", "cy": "surrendered", "dag": "fled", "eb": "fallen"}
    edits = [{"do": "edit", "actor": id, "set": {"conditions": [way]}} for id, way in ways.items()]
    links = await arrange(server, START, *edits, combatants=(CAITLYN, *THUGS))
    gm = await open_table(chromium, links.gm)

    for name, tool in (("Bo", "Rally"), ("Cy", "End surrender")):
        await gm.open_tools(name)
        await gm.press(tool)
    for name, hex in (("Dag", "0909"), ("Eb", "")):
        await expect(gm.listed(name)).to_contain_text(ways[name.lower()].title())
        await gm.open_tools(name)
        await gm.press("Bring back")
        await gm.dialog.get_by_label("Hex").fill(hex)
        await gm.press("Bring back")
        await expect(gm.token(name.lower())).to_be_attached()

    combatants = (await stored_view(links.gm))["combatants"]
    assert [combatants[id]["conditions"] for id in ways] == [[]] * 4
    assert combatants["dag"]["at"] == "0909"


async def test_a_hidden_caster_may_be_revealed_but_not_the_hidden_whom_his_burst_catches(server, chromium):
    burst = {"name": "Burst", "range": 20, "radius": 2, "damage": "1"}
    cast = (CAITLYN | {"hidden": True, "powers": [burst]}, THUGS[0], THUGS[1] | {"hidden": True})
    use = {"do": "use", "actor": "caitlyn", "power": "Burst", "at": "0203"}
    gm = await open_table(chromium, (await arrange(server, START, use, combatants=cast)).gm)

    await expect(gm.turn.locator(".nudge p")).to_have_text("Caitlyn has attacked, but is still hidden.")
