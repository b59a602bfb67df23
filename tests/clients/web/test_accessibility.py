"""Phones, keyboards and screen readers."""

import time

import pytest
from playwright.async_api import Locator, Page, expect

from overbear_clients import create
from overbear_domain.rulesets.registry import samples
from tests.support.pages import NARROW_PHONE, OFFER_THE_PARTY, START, TablePage, arrange, command, open_table

ONE_SAMPLE_A_RULE_SET = {sample.rules: sample.id for sample in reversed(samples().values())}

COVERED = """(all) => all.filter((each) => {
    const {left, top, width, bottom} = each.getBoundingClientRect();
    return [top + 2, bottom - 2].some((y) => !each.contains(document.elementFromPoint(left + width / 2, y)));
}).map((each) => each.textContent)"""
BOARD_CLEARS_THE_TURN = """() => document.querySelector(".stage").getBoundingClientRect().top
    >= document.querySelector(".turn").getBoundingClientRect().bottom - 1"""
SMALL = """(all) => all.filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.ariaLabel ?? each.textContent)"""


async def tab_to(page: Page, target: Locator) -> None:
    await expect(target).to_be_visible()
    for _ in range(100):
        if await target.evaluate("(element) => element === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    pytest.fail("The Tab key never got there.")


async def slide(page: Page, *fingers: tuple[tuple[int, int], tuple[int, int]]) -> None:
    """Puts fingers down and flicks each from its first point to its second, however slow the machine."""
    # The browser acknowledges a touch before the page has handled it.
    touch = await page.evaluate_handle(
        """() => ({ended: new Promise((done) => addEventListener("touchend", () => done()))})"""
    )
    device = await page.context.new_cdp_session(page)
    began = time.time() - 0.05
    for step in range(6):
        points = [
            {"id": id, "x": x + (end_x - x) * step / 5, "y": y + (end_y - y) * step / 5}
            for id, ((x, y), (end_x, end_y)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        await device.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": points, "timestamp": began + step * 0.008},
        )
    await device.send(
        "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": began + 0.041}
    )
    await touch.evaluate("({ended}) => ended")


async def visible_part(page: Page) -> list[float]:
    """Left, top, width and height, in the map's own units."""
    return [
        float(number) for number in (await page.get_by_role("application").get_attribute("viewBox")).split()
    ]


async def test_a_narrow_phone_pans_pinches_and_plays_by_touch(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, START)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn", **NARROW_PHONE)
    await expect(ann.main_action).to_be_in_viewport(ratio=1)
    left, _, width, _ = await visible_part(ann.page)

    await slide(ann.page, ((220, 250), (120, 250)))
    assert (await visible_part(ann.page))[0] > left
    await slide(ann.page, ((80, 250), (120, 250)), ((260, 250), (220, 250)))
    assert (await visible_part(ann.page))[2] > width
    await expect(ann.main_action).to_have_text("Caitlyn: Overbear Dray")

    await ann.page.touchscreen.tap(*await ann.point("0418"))
    await expect(ann.main_action).to_have_text("Caitlyn: Move to 0418")
    await ann.main_action.tap()
    await expect(ann.desk).to_contain_text("at 0418")
    await expect(ann.main_action).to_be_enabled()
    await ann.main_action.tap()
    await expect(ann.log.locator(".roll").first).to_be_attached()


async def test_a_phone_has_no_zoom_buttons_over_the_board_but_a_way_back_after_panning(server, chromium):
    links = await arrange(server, START)
    phone = await open_table(chromium, links.spectator, **NARROW_PHONE)
    buttons = phone.page.locator(".viewport").get_by_role("button")
    await expect(buttons).to_have_count(0)

    await slide(phone.page, ((220, 250), (120, 250)))
    await expect(buttons).to_have_accessible_name("Show everyone")
    await buttons.tap()

    await expect(buttons).to_have_count(0)
    await expect(phone.token("caitlyn")).to_be_in_viewport(ratio=1)

    shown = await visible_part(phone.page)
    await slide(phone.page, ((180, 330), (180, 130)))
    await phone.page.wait_for_function("() => scrollY > 0")
    assert await visible_part(phone.page) == shown


async def test_a_player_joins_moves_and_attacks_by_keyboard_and_hears_it(server, chromium):
    links = await arrange(server, OFFER_THE_PARTY, START)
    ann = TablePage(await chromium.open(str(links.player)))
    keyboard, heard = ann.page.keyboard, ann.page.get_by_role("log", name="Announcements")

    await expect(ann.page.get_by_label("Your name")).to_be_focused()
    await keyboard.type("Ann\n")
    await tab_to(ann.page, ann.button("Play Caitlyn"))
    await keyboard.press("Enter")
    await expect(heard).to_contain_text("Your turn.")
    await expect(ann.main_action).to_be_visible()
    await tab_to(ann.page, ann.page.get_by_role("application"))
    await keyboard.press("ArrowUp")
    await expect(heard).to_contain_text("0418, Move to 0418, north, 1 AP, next to Dray")
    await keyboard.press("Enter")
    await keyboard.press("Enter")
    await expect(heard).to_contain_text("Caitlyn moves to 0418")

    await expect(ann.main_action).to_have_text("Caitlyn: Attack Dray")
    await keyboard.press("Tab")
    await expect(ann.main_action).to_be_focused()
    await command(links.gm, {"do": "damage", "actor": "dray", "amount": 1})
    await expect(heard).to_contain_text("Dray takes 1 damage")
    await keyboard.press("Enter")
    await expect(ann.log.locator(".roll").first).to_be_attached()


@pytest.mark.parametrize("sample", ONE_SAMPLE_A_RULE_SET.values())
async def test_every_rule_set_plays_from_the_action_panel_by_keyboard_at_360_pixels(server, chromium, sample):
    links = await create(server.host_link, sample=sample)
    gm = await open_table(chromium, links.gm, **NARROW_PHONE)
    await gm.choose("Turn order")
    await gm.press("Start in this order")

    await tab_to(gm.page, gm.main_action)
    await expect(gm.main_action).to_be_enabled()
    entries = await gm.log.locator(".entry").count()
    await gm.page.keyboard.press("Enter")

    await expect(gm.log.locator(".entry")).to_have_count(entries + 1)
    assert await gm.page.evaluate("document.documentElement.scrollWidth") == 360
    assert await gm.accessibility_faults() == []


@pytest.mark.parametrize("sample", ONE_SAMPLE_A_RULE_SET.values())
async def test_a_small_phone_has_room_for_a_turn_either_way_up_and_for_wider_letters(
    server, chromium, sample
):
    links = await create(server.host_link, sample=sample)
    gm = await open_table(chromium, links.gm, **NARROW_PHONE)
    await gm.choose("Turn order")
    await gm.press("Start in this order")
    await expect(gm.main_action).to_be_visible()

    # The second is a desk's window at 200% zoom.
    for width, height, least_board in ((844, 390, 200), (640, 400, 180), (360, 640, 150)):
        await gm.page.set_viewport_size({"width": width, "height": height})
        await gm.page.evaluate("scrollTo(0, 0)")
        await gm.page.wait_for_function(BOARD_CLEARS_THE_TURN)
        assert (await gm.page.locator(".viewport").bounding_box())["height"] >= least_board
        assert await gm.page.locator(".verbs button, .main-action, .turn h2").evaluate_all(COVERED) == []
        assert await gm.page.locator("button:visible, a:visible, select:visible").evaluate_all(SMALL) == []

    # Going backwards brings each control in from the top, where the turn bar is.
    await gm.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    for control in reversed(await gm.desk.locator("button:visible").all()):
        await control.evaluate("(it) => it.scrollIntoView({block: 'nearest'})")
        assert await control.evaluate_all(COVERED) == []

    # Systems' fonts differ in width, and a reader may space letters by 0.12 em (WCAG 1.4.12).
    await gm.page.locator("body *").evaluate_all(
        "(all) => all.forEach((each) => (each.style.letterSpacing = '0.12em'))"
    )

    assert await gm.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(("scheme", "device"), [("light", {}), ("dark", NARROW_PHONE)], ids=["light", "dark"])
async def test_axe_finds_nothing_on_any_screen(serve, chromium, scheme, device):
    server = serve()
    links = await arrange(server, START, {"do": "damage", "actor": "dray", "amount": 20}, {"do": "undo"})
    gm = TablePage(await chromium.open(server.host_link, color_scheme=scheme, **device))
    faults = {}

    async def unfold_and_check(screen: str) -> None:
        await gm.page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
        faults[screen] = await gm.accessibility_faults()

    await expect(gm.page.get_by_text("At the ford")).to_be_visible()
    await unfold_and_check("start page")
    await gm.unfold("Import and more")
    await gm.press("Import a fight")
    await unfold_and_check("import")
    await gm.page.goto(str(links.player))
    await expect(gm.page.get_by_label("Your name")).to_be_visible()
    await unfold_and_check("door")
    await gm.page.goto(str(links.gm))
    await gm.say("/r 3d6")
    await gm.press("Filter")
    await expect(gm.page.locator(".odds")).to_be_visible()
    await unfold_and_check("table")
    for opener in ("Invite", "Menu", "Edit", "Add combatants"):
        await gm.press(opener)
        await expect(gm.dialog).not_to_contain_text("Fetching")
        await unfold_and_check(opener)
        await gm.press("Close")

    assert {screen: found for screen, found in faults.items() if found} == {}
