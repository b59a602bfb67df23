"""Saving throws and morale, and those who leave the fight."""

from playwright.async_api import expect

from overbear_clients import create
from tests.support.example import CAITLYN, DRAY
from tests.support.pages import NARROW_PHONE, START, arrange, command, open_table

THUGS = tuple(
    DRAY | {"id": name.lower(), "name": name, "at": at, "morale": 7}
    for name, at in (("Bo", "0202"), ("Cy", "0204"), ("Dag", "0206"), ("Eb", "0208"))
)


def fell(id):
    return {"do": "damage", "actor": id, "amount": DRAY["hp"]}


async def test_a_side_or_a_chosen_group_saves_in_one_entry(server, chromium):
    links = await arrange(server, START, fell("eb"), combatants=(CAITLYN, *THUGS))
    gm, spectator = await open_table(chromium, links.gm), await open_table(chromium, links.spectator)

    await gm.use_own_dice()
    await gm.choose("Call for saving throws")
    await gm.dialog.get_by_label("All of foes").check()
    await gm.dialog.get_by_label("Against").select_option("Breath")
    await gm.dialog.get_by_label("Modifier").fill("2")
    await gm.press("Roll")
    for face in ("15", "14", "20"):
        await gm.dialog.locator("input[placeholder='d20']:placeholder-shown").first.fill(face)
        await gm.page.keyboard.press("Enter")

    entry = spectator.log.locator(".entry").last
    await entry.get_by_text("3 rolls: 2 passed, 1 failed").click()
    await expect(entry.locator(".group-roll .roll > summary")).to_have_text(
        ["Bo15GM's +2✓ success", "Cy14GM's +2✗ failure", "Dag20GM's +2✓ success"]
    )

    await gm.use_own_dice(wanted=False)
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


async def test_the_gm_rallies_the_routed_ends_a_surrender_and_brings_back_the_fled(server, chromium):
    ways = {"Bo": ("routed", "Rally"), "Cy": ("surrendered", "End surrender"), "Dag": ("fled", "Bring back")}
    links = await create(server.host_link, "brawl")
    cast = [{"name": name, "side": "foes", "hp": 5} for name in ways]
    await command(
        links.gm, {"do": "add", "combatants": [*cast, {"name": "Ana", "side": "party", "hp": 5}]}, START
    )
    gm = await open_table(chromium, links.gm)

    for name, (way, tool) in ways.items():
        await command(links.gm, {"do": "edit", "actor": name.lower(), "set": {"conditions": [way]}})
        await expect(gm.listed(name).locator(".tag")).to_have_text(way.title())
        await gm.open_tools(name)
        await gm.press(tool)
        await expect(gm.listed(name).locator(".tag")).to_have_count(0)


async def test_a_hidden_caster_may_be_revealed_but_not_the_hidden_whom_his_burst_catches(server, chromium):
    burst = {"name": "Burst", "range": 20, "radius": 2, "damage": "1"}
    cast = (CAITLYN | {"hidden": True, "powers": [burst]}, THUGS[0], THUGS[1] | {"hidden": True})
    use = {"do": "use", "actor": "caitlyn", "power": "Burst", "at": "0203"}
    gm = await open_table(chromium, (await arrange(server, START, use, combatants=cast)).gm)

    await expect(gm.turn.locator(".nudge p")).to_have_text("Caitlyn has attacked, but is still hidden.")
