"""Mending a slip."""

import re
from pathlib import Path

from playwright.async_api import expect

import overbear_clients
from overbear_domain.fight.model.events import MEMBERSHIP_EVENTS
from tests.support.example import CAITLYN, DRAY
from tests.support.hex import combatant
from tests.support.pages import OFFER_THE_PARTY, START, arrange, command, open_table, stored_view


def test_the_page_knows_every_event_that_undo_passes_over():
    source = (Path(overbear_clients.__file__).parent / "web/play/standing-moves.js").read_text()
    listed = re.search(r"BEYOND_UNDO = new Set\(\[(.*?)\]\)", source, re.DOTALL)[1]

    assert set(re.findall(r"\w+", listed)) == {"Created", *(each.__name__ for each in MEMBERSHIP_EVENTS)}


async def test_undo_names_its_move_a_player_asks_for_one_and_the_removed_come_back(server, chromium):
    cast = (CAITLYN, combatant("hob", "party", "0101"), DRAY)
    links = await arrange(server, OFFER_THE_PARTY, START, combatants=cast)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    await command(
        links.gm,
        {"do": "damage", "actor": "hob", "amount": 3},
        {"do": "assign", "actor": "hob", "seat": "gm"},
    )
    gm = await open_table(chromium, links.gm)
    await expect(gm.button("Undo")).to_contain_text("Hob takes 3 damage")
    await expect(ann.button("Ask to take back my move")).to_be_hidden()

    await ann.press("End turn", "Ask to take back my move", "Ask the GM")
    await gm.press("It stands")
    await expect(ann.log).to_contain_text("The move stands")
    await expect(gm.turn).not_to_contain_text("asks to take back")
    await command(links.gm, {"do": "damage", "actor": "dray", "amount": 5})
    await ann.press("Ask to take back my move", "Ask the GM")
    await expect(gm.turn).to_contain_text("Ann asks to take back: Caitlyn is done")
    await gm.press("Take it back, and 1 move since")
    await expect(ann.turn).to_contain_text("Your turn")
    await expect(gm.turn).not_to_contain_text("asks to take back")
    await expect(gm.button("Undo")).to_contain_text("Hob takes 3 damage")

    await command(links.gm, {"do": "remove", "actor": "hob"}, {"do": "damage", "actor": "dray", "amount": 2})
    await expect(gm.button("Undo")).to_contain_text("Dray takes 2 damage")
    await gm.press("Bring back Hob")
    await expect(ann.page.locator(".combatant-line b")).to_have_text(["Caitlyn", "Hob", "Dray"])
    after = (await stored_view(links.gm))["combatants"]
    assert [each["max_hp"] - each["hp"] for each in after.values()] == [0, 3, 2]


async def test_undo_passes_over_what_the_log_does_not_tell(server, chromium):
    links = await arrange(server, START, {"do": "damage", "actor": "dray", "amount": 3})
    gm = await open_table(chromium, links.gm)
    for colour in ("pink", "lime"):
        await command(links.gm, {"do": "colours", "colours": {"foes": colour}})
    await expect(gm.token("dray").locator(".token")).to_have_class(re.compile("side-8"))

    await expect(gm.button("Undo")).to_contain_text("Dray takes 3 damage")
    await gm.press("Undo")
    await expect(gm.log.locator(".entry.undone")).to_contain_text("Dray takes 3 damage")
    await expect(gm.button("Undo")).to_contain_text("The fight begins")
