"""The .html export, from disk, with no server."""

import pytest
from playwright.async_api import expect

from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.pages import NARROW_PHONE, TablePage
from tests.support.sample_fight import LURKER, finished_fight

HEALTH = """(rows) => Object.fromEntries(rows.map((row) => [row.firstChild.textContent, row.textContent]))"""


@pytest.mark.parametrize(("rules", "seat"), [("hex", "gm"), *((rules, None) for rules in RULE_SETS)])
async def test_it_verifies_and_replays_every_moment(chromium, saved, rules, seat):
    page, requests = await chromium.open(offline=True, reduced_motion="reduce"), []
    page.on("request", lambda request: requests.append(request.url))
    await page.goto(address := saved("html", seat, rules).as_uri())
    await expect(TablePage(page).button("Verified")).to_be_visible()

    for seq, view in enumerate(finished_fight(rules).seen[seat], 1):
        await page.get_by_role("slider", name="Moment").fill(str(seq))
        listed = await page.locator(".combatant-line").evaluate_all(HEALTH)
        assert listed.keys() == {each["name"] for each in view["combatants"].values()}
        for each in view["combatants"].values():
            assert (f"{each['hp']}/" if "hp" in each else each["health"]) in listed[each["name"]]
    assert (LURKER in await page.locator("main").inner_text()) == (seat == "gm")
    assert requests == [address]


async def test_its_report_and_audit_open_and_fit_a_phone(chromium, saved):
    replay = TablePage(await chromium.open(f"{saved('html', 'gm').as_uri()}#at=2", **NARROW_PHONE))
    await expect(replay.page.get_by_role("slider")).to_have_value("2")
    assert await replay.page.evaluate("document.documentElement.scrollWidth") == 360
    assert await replay.accessibility_faults() == []
    for button, words in (("Report", "Was I just unlucky?"), ("Verified", "This log is sound")):
        await replay.press(button)
        await expect(replay.dialog).to_contain_text(words)
        assert await replay.dialog.evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
        assert await replay.accessibility_faults() == []
        await replay.press("Close")


@pytest.mark.parametrize(
    ("old", "new", "failure"),
    [
        ('"faces":[17]', '"faces":[20]', "was altered after it was recorded"),
        ('"value":{"name":"Bo"}', '"value":{"name":"Cy"}', "Commit 4 shows something other"),
        ('"commits":', '"commits":1', "The header announces"),
        ('"dealt":', '"dealt":9', "report has been altered"),
    ],
)
async def test_it_shows_the_failure_once_it_is_altered(chromium, saved, old, new, failure):
    path = saved("html")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8-sig", newline="\r\n")
    page = await chromium.open(path.as_uri())
    await expect(page.locator("#page").get_by_role("alert")).to_contain_text(failure)
    await expect(TablePage(page).button("Report")).to_be_hidden()
