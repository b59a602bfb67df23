"""Weapons, powers and the rest of a sheet, through its form and on its card."""

from playwright.async_api import Locator, expect

from tests.support.example import CAITLYN, DRAY
from tests.support.pages import NARROW_PHONE, START, TablePage, arrange, command, open_table, stored_view

BOW = {"name": "bow", "damage": "1d6", "range": [3, 6, 9]}
SPARK = {"name": "Spark", "range": 6, "damage": "1", "uses": 2}


async def fill(part: Locator, boxes: dict[str, str]) -> None:
    for label, value in boxes.items():
        await part.get_by_label(label, exact=True).first.fill(value)


def row(gm: TablePage, name: str) -> Locator:
    return gm.dialog.get_by_role("group", name=name, exact=True).first


async def edit(gm: TablePage, name: str) -> None:
    await gm.open_tools(name)
    await gm.press("Edit")


async def test_a_ghoul_with_a_sling_and_a_breath_is_typed_in_on_a_phone(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm, **NARROW_PHONE)
    await edit(gm, "Dray")
    await expect(gm.dialog.get_by_label("Morale")).to_have_count(0)

    await gm.dialog.get_by_text("More: other weapons, powers").click()
    await fill(gm.dialog, {"Weapon damage": "1d3/1d3/1d6", "Morale": "9", "Saving throws": "14"})
    await fill(gm.dialog, {"GM's note": "Fears\nfire"})
    await gm.dialog.get_by_label("Saving throws differ by kind").check()
    await fill(gm.dialog, {"Breath": "16"})
    await gm.dialog.get_by_text("On a hit").click()
    await fill(row(gm, "Effect"), {"Name": "Numb", "Turns": "2"})
    await row(gm, "Effect").get_by_label("Helpless").check()
    await gm.dialog.get_by_label("Save against").select_option("Petrification")
    await gm.press("Add to other weapons", "Add to other weapons", "Remove: Other weapons, row 1")
    sling = {"Name": "sling", "Damage": "1d4", "Attacks": "2", "Short": "4", "Medium": "8", "Long": "16"}
    await fill(row(gm, "Other weapons, row 1"), sling)
    await gm.press("Add to powers")
    await fill(row(gm, "Powers, row 1"), {"Name": "Reek", "Radius": "1", "Damage": "2d4", "Uses left": "1"})
    assert await gm.dialog.evaluate("(it) => it.scrollWidth - it.clientWidth") == 0
    assert await gm.accessibility_faults() == []
    await gm.press("Save")

    await gm.page.locator(".sheet summary").click()
    await expect(gm.page.locator(".sheet .rows dd")).to_have_text(
        ["sling damage 1d4 · attacks 2 · range 4/8/16", "Reek radius 1 · damage 2d4 · 1 use left"]
    )
    await expect(gm.page.locator(".sheet")).to_contain_text("(helpless, 2 turns), save against petrification")
    dray = (await stored_view(links.gm))["combatants"]["dray"]
    assert {name: dray[name] for name in ("on_hit", "weapons", "powers", "saves", "morale", "note")} == {
        "on_hit": {"effect": {"name": "Numb", "helpless": True, "turns": 2}, "save": "petrification"},
        "weapons": [{"name": "sling", "damage": "1d4", "attacks": 2, "range": [4, 8, 16]}],
        "powers": [{"name": "Reek", "radius": 1, "damage": "2d4", "uses": 1}],
        "saves": {"death": 14, "wand": 14, "petrification": 14, "breath": 16, "spell": 14},
        "morale": 9,
        "note": "Fears\nfire",
    }


async def test_a_newcomer_takes_a_power_and_the_next_starts_from_a_plain_form(server, chromium):
    links = await arrange(server)
    gm = await open_table(chromium, links.gm)
    await gm.press("Add combatants", "One at a time", "foes")
    await fill(gm.dialog, {"Name": "Imp", "Hit points": "4", "Weight (lb)": "30"})
    await gm.dialog.get_by_text("More: other weapons").click()
    await gm.press("Add to powers")
    await fill(row(gm, "Powers, row 1"), {"Name": "Spark", "Range": "6", "Damage": "1", "Uses left": "2"})

    await gm.page.reload()
    await gm.press("Add combatants", "One at a time", "Add")

    await expect(gm.dialog).to_contain_text("Imp is in.")
    await expect(gm.button("Add to powers")).to_have_count(0)
    assert (await stored_view(links.gm))["combatants"]["imp"]["powers"] == [SPARK]


async def test_a_refusal_unfolds_to_its_field_and_the_typing_outlasts_it_and_a_reload(server, chromium):
    links = await arrange(server, combatants=(CAITLYN | {"weapons": [BOW]}, DRAY))
    gm = await open_table(chromium, links.gm)
    await edit(gm, "Caitlyn")
    await gm.dialog.get_by_text("More: other weapons").click()
    bow = row(gm, "Other weapons, row 1")
    fold = bow.locator("summary").first
    await fold.click()
    await fill(bow, {"Damage": "", "Short": "7"})
    await fold.click()

    await gm.press("Save")
    await expect(bow.get_by_label("Damage", exact=True).first).to_be_focused()
    await gm.page.keyboard.type("1d8")
    await fold.click()
    await gm.press("Save")
    await expect(gm.dialog.locator(".problem")).to_contain_text("Other weapons, row 1, Range must rise")
    await expect(gm.dialog.locator(".refused").get_by_label("Short")).to_be_in_viewport()

    await gm.page.reload()
    await edit(gm, "Caitlyn")
    await expect(gm.dialog).to_contain_text("Typed earlier, and not yet sent: Other weapons.")
    await fill(bow, {"Medium": "8"})
    await gm.press("Save")
    await expect(gm.dialog).to_be_hidden()
    weapons = (await stored_view(links.gm))["combatants"]["caitlyn"]["weapons"]
    assert weapons == [BOW | {"damage": "1d8", "range": [7, 8, 9]}]

    await gm.press("Edit")
    await expect(gm.dialog).not_to_contain_text("Typed earlier")
    await fill(gm.dialog, {"Hit points": "1"})
    await gm.press("Close", "Edit", "Discard")
    await expect(gm.dialog.get_by_label("Hit points", exact=True)).to_have_value(str(CAITLYN["hp"]))


async def test_an_edit_does_not_give_back_a_use_that_was_spent_while_it_was_open(server, chromium):
    links = await arrange(server, START, combatants=(CAITLYN | {"powers": [SPARK]}, DRAY))
    gm = await open_table(chromium, links.gm)
    await edit(gm, "Caitlyn")
    await gm.dialog.get_by_text("More: other weapons").click()
    await row(gm, "Powers, row 1").locator("summary").first.click()
    await fill(row(gm, "Powers, row 1"), {"Range": "8"})

    await command(links.gm, {"do": "use", "actor": "caitlyn", "power": "Spark", "target": "dray"})
    await expect(gm.page.locator(".log")).to_contain_text("Dray takes 1 damage")
    await gm.press("Save")

    await expect(gm.dialog).to_be_hidden()
    powers = (await stored_view(links.gm))["combatants"]["caitlyn"]["powers"]
    assert powers == [SPARK | {"range": 8, "uses": 1}]


async def test_a_spell_takes_the_richer_terms_and_its_helpless_bearer_can_still_be_edited(server, chromium):
    gm = await open_table(chromium, (await arrange(server, START)).gm)
    await gm.open_tools("Dray")
    await gm.press("Spell")
    await fill(gm.dialog, {"Name": "Sleep", "AC bonus": "-2", "Turns": "3"})
    for tick in ("Helpless", "Damage ends it"):
        await gm.dialog.get_by_label(tick).check()
    await gm.press("Put it on", "Edit")
    await gm.dialog.get_by_label("Routed").check()
    await gm.press("Save")

    await expect(gm.listed("Dray").locator(".tag")).to_have_text(["Helpless", "Routed", "Sleep"])
    terms = "helpless · AC 2 worse · 3 turns to come · damage ends it"
    await expect(gm.page.locator(".sheet .effect dd")).to_have_text(terms)
