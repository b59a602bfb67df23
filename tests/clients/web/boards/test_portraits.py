"""Faces on tokens."""

import json
import re

from playwright.async_api import expect

from overbear_clients.cli.serve import WEB_FOLDER
from tests.support.example import DRAY
from tests.support.pages import NARROW_PHONE, OFFER_THE_PARTY, arrange, command, open_table, stored_view
from tests.support.pictures import flag, saved

FACE = saved(flag())


async def test_a_player_sets_his_own_portrait_and_nobody_elses(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY)
    gm = await open_table(chromium, links.gm)
    jo = await open_table(chromium, links.player, "Jo", plays="Caitlyn", **NARROW_PHONE)

    await jo.pick_file("me.png", b"no picture", "Choose a portrait")
    await expect(jo.page.locator(".upload")).to_contain_text("me.png was not used")
    await jo.pick_file("me.png", FACE, "Choose a portrait")
    await expect(gm.token("caitlyn").locator("image")).to_be_visible()
    await expect(gm.listed("Caitlyn").locator("image")).to_be_visible()
    await expect(jo.page.locator(".upload")).to_have_count(0)
    await jo.drop(jo.token("dray"), {"clown.png": FACE})
    await expect(jo.toast).to_contain_text("your own token")

    await jo.desk.get_by_text("Sheet", exact=True).click()
    await expect(jo.page.get_by_alt_text("Portrait of Caitlyn")).to_be_visible()
    assert await jo.accessibility_faults() == []
    await jo.press("Remove portrait")
    await expect(gm.token("caitlyn").locator(".token-initials")).to_have_text("Ca")
    assert not any("image" in each for each in (await stored_view(links.gm))["combatants"].values())


async def test_those_who_look_alike_keep_their_initials_as_does_a_picture_that_is_missing(server, chromium):
    names = {"rat": "Giant rat", "chief": "Orc chief", "orc": "Orc", "wolfgang": "Wolfgang"}
    cast = tuple(DRAY | {"id": id, "name": name, "at": None} for id, name in names.items())
    links = await arrange(server, combatants=cast)
    gm = await open_table(chromium, links.gm)

    await expect(gm.page.locator(".token .token-figure")).to_have_count(3)
    await expect(gm.page.locator(".token .token-initials")).to_have_text(["OC", "Or", "Wo"])
    await gm.listed("Wolfgang").click()
    await gm.drop(gm.desk, {"wolfgang.png": FACE})
    await expect(gm.page.locator(".token .token-initials")).to_have_text(["OC", "Or"])
    await command(links.gm, {"do": "copy", "actor": "wolfgang"})
    await expect(gm.page.locator(".token:has(image) .token-initials")).to_have_count(2)

    await gm.page.route("**/images/**", lambda route: route.fulfill(status=404))
    await gm.page.reload()
    await expect(gm.page.locator(".token .token-figure")).to_have_count(3)
    await expect(gm.token("wolfgang").locator(".token-initials")).to_be_visible()
    await expect(gm.page.locator("image")).to_have_count(0)


def test_every_icon_is_named_for_and_credited():
    figures = json.loads((WEB_FOLDER / "boards/figures.json").read_text("utf-8"))["figures"]
    named = re.findall(r'^  "?([a-z-]+)"?: "', (WEB_FOLDER / "boards/faces.js").read_text("utf-8"), re.M)
    assert sorted(named) == sorted(figures)
    credit = (WEB_FOLDER / "play/rules.js").read_text("utf-8")
    for figure in figures.values():
        assert all(artist.replace("-", " ").title() in credit for artist in figure["by"].split(" or "))
