"""Pings and measured lines."""

import pytest
from playwright.async_api import expect

from overbear_clients import create
from tests.support.pages import (
    NARROW_PHONE,
    OFFER_THE_PARTY,
    START,
    arrange,
    command,
    open_table,
    stored_view,
)


def marks(table):
    return table.page.locator(".pointed")


async def test_a_finger_or_a_mouse_points_and_measures_and_proposes_no_move(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, START)
    gm = await open_table(chromium, links.gm)
    jo = await open_table(chromium, links.player, "Jo", plays="Caitlyn", **NARROW_PHONE)
    await expect(jo.main_action).to_contain_text("Dray")

    screen = await jo.page.context.new_cdp_session(jo.page)
    for kind, hex, seen in (("touchStart", "0418", "Jo"), ("touchMove", "0420", "2 hexes, 10 ft")):
        x, y = await jo.point(hex)
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        await expect(marks(gm)).to_contain_text(seen)
    await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await expect(marks(gm)).to_have_count(0)
    await expect(jo.main_action).to_contain_text("Dray")
    await jo.tap("0420")
    await expect(jo.main_action).to_contain_text("0420")

    await gm.page.mouse.move(*await gm.point("0419"))
    await gm.page.mouse.down(button="right")
    await gm.page.mouse.move(*await gm.point("0719"), steps=30)
    await gm.page.mouse.up(button="right")
    await expect(jo.page.get_by_role("log", name="Announcements")).to_contain_text(
        "GM points from 0419 to 0719: 3 hexes, 15 ft"
    )


async def test_a_gm_who_is_slow_to_drag_a_token_still_places_it(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)
    await gm.page.clock.install()

    await gm.page.mouse.move(*await gm.point("0518"))
    await gm.page.mouse.down()
    await gm.page.clock.run_for(1000)
    await gm.page.mouse.move(*await gm.point("0618"), steps=3)
    await gm.page.mouse.up()
    await expect(gm.log).to_contain_text("0618")
    assert await marks(gm).count() == 0
    assert (await stored_view(links.gm))["combatants"]["dray"]["at"] == "0618"


@pytest.mark.parametrize(
    ("rules", "places", "line"),
    [
        ("hex", [{"at": "0505", "weight": 99}, {"at": "0808", "weight": 99}], "from 0505 to 0605: 1 hex"),
        ("shove", [{"at": "B3"}, {"at": "C3"}], "from B3 to C3: Reach, 1 zone"),
        ("brawl", [{}, {"side": "foes"}], "from Ana to Bo"),
    ],
)
async def test_the_keyboard_points_and_measures(server, chromium, rules, places, line):
    links = await create(server.host_link, rules, prepared=False)
    cast = [
        {"name": name, "side": "party", "hp": 9} | at for name, at in zip(("Ana", "Bo"), places, strict=True)
    ]
    await command(links.gm, {"do": "add", "combatants": cast})
    gm, watcher = await open_table(chromium, links.gm), await open_table(chromium, links.spectator)
    told = watcher.page.get_by_role("log", name="Announcements")
    await gm.listed("Ana").click()

    await gm.page.get_by_role("application").press("p")
    await expect(told).to_contain_text(f"GM points at {line.split()[1]}")
    for key in ("m", "ArrowRight"):
        await gm.page.keyboard.press(key)
    await expect(told).to_contain_text(line)
