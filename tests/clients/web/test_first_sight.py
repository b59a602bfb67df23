"""What a newcomer first sees stays simple: a new control goes in a menu or a fold, or replaces one."""

from playwright.async_api import expect

from overbear_clients import create
from tests.support.five_against_nine import roster
from tests.support.pages import OFFER_THE_PARTY, command, open_table

# As many as release 1.0.0 shows. At a table, 14 of them are the combatants.
MOST_CONTROLS = {"start page": 12, "set-up": 29, "GM": 33, "player": 25, "spectator": 27}

CONTROLS_IN_SIGHT = """(controls) => controls
    .filter((it) => it.checkVisibility({ checkVisibilityCSS: true }) && !it.closest("svg, .log"))
    .map((it) => it.ariaLabel ?? it.innerText)"""


async def controls_of(page):
    return await page.locator("button, a[href], input, select, textarea, summary").evaluate_all(
        CONTROLS_IN_SIGHT
    )


async def test_no_page_has_more_controls_in_sight_than_it_may(serve, chromium):
    server, seen = serve(), {}
    host = await chromium.open(server.host_link)
    await expect(host.get_by_text("None yet.")).to_be_visible()
    seen["start page"] = await controls_of(host)

    links = await create(server.host_link, "hex", prepared=True)
    await command(links.gm, {"do": "add", "combatants": roster("hex")})
    gm = await open_table(chromium, links.gm)
    await expect(gm.page.locator(".weighing summary")).to_be_visible()
    seen["set-up"] = await controls_of(gm.page)

    await command(links.gm, OFFER_THE_PARTY, {"do": "start", "order": ["party", "orcs"]})
    for name in ("Fighter", "Cleric", "Thief", "Mage"):
        await command(links.gm, {"do": "offer", "actor": name.lower(), "offered": False})
    player = await open_table(chromium, links.player, "Sam", plays="Ranger")
    spectator = await open_table(chromium, links.spectator)
    await gm.listed("Cleric").click()
    for table in (gm, player):
        await table.press("Move")
        await expect(table.desk).to_contain_text("Pick where")
    for seat, table in {"GM": gm, "player": player, "spectator": spectator}.items():
        seen[seat] = await controls_of(table.page)

    assert {page: names for page, names in seen.items() if len(names) > MOST_CONTROLS[page]} == {}

    # The list of hexes is folded, but a keyboard has it next after the fold's title.
    await player.desk.get_by_text("More options").press("Enter")
    await player.page.keyboard.press("Tab")
    await expect(player.page.get_by_label("Choices for Move")).to_be_focused()
    await player.page.keyboard.press("ArrowDown")
    await player.confirm("Ranger: Move to")
    await expect(gm.log).to_contain_text("Ranger moves to")
