"""The .html export, from disk, with no server."""

import json

import pytest
from playwright.async_api import expect

from overbear_domain.rulesets.registry import RULE_SETS
from tests.domain.analysis.audit.test_origins import fork_of, import_of
from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, dray
from tests.support.pages import NARROW_PHONE, TablePage
from tests.support.sample_fight import LURKER, exported, finished_fight

HEALTH = """(rows) => Object.fromEntries(rows.map((row) => [row.firstChild.textContent, row.textContent]))"""


@pytest.mark.parametrize(("rules", "seat"), [("hex", "gm"), *((rules, None) for rules in RULE_SETS)])
async def test_it_verifies_and_replays_every_moment(chromium, saved, rules, seat):
    page, requests = await chromium.open(offline=True, reduced_motion="reduce"), []
    page.on("request", lambda request: requests.append(request.url))
    await page.goto(address := saved("html", seat, rules).as_uri())
    await expect(TablePage(page).button("Audit")).to_be_visible()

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
    for button, words in (
        ("Report", "Was I just unlucky?"),
        ("Audit", "Sound as far as this copy can show"),
    ):
        await replay.press(button)
        await expect(replay.dialog).to_contain_text(words)
        assert await replay.dialog.evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
        assert await replay.accessibility_faults() == []
        await replay.press("Close")


async def test_a_fork_or_an_import_says_so_and_takes_its_origin_and_evidence(chromium, saved, tmp_path):
    origin, file, evidence = finished_fight(), tmp_path / "copy.html", tmp_path / "evidence.json"
    for fight, words in (
        (fork_of(origin, 15), "Forked from"),
        (import_of(origin, 15), "Imported from a log"),
    ):
        file.write_bytes(exported(fight, "html", None))
        replay = TablePage(await chromium.open(file.as_uri()))
        await expect(replay.page.get_by_role("banner")).to_contain_text(words)
        await replay.press("Audit")
        await expect(replay.dialog).to_contain_text("Audit the two logs together")
        await replay.dialog.get_by_label("The origin's log", exact=True).set_input_files(saved("jsonl"))
        await expect(replay.dialog).to_contain_text("It goes on from commit 15 of its origin")

    receipts = [{"seq": 3, "hash": "0" * 64}]
    evidence.write_text(json.dumps({"evidence": "overbear", "fight": "fight", "receipts": receipts}))
    await replay.dialog.get_by_label("An evidence file", exact=True).set_input_files(evidence)
    await expect(replay.dialog).to_contain_text("Commit 3 is not the one on the receipt")
    await replay.press("Remove: An evidence file")
    await expect(replay.dialog).to_contain_text("Sound as far as")


async def test_a_players_own_hidden_combatant_is_in_his_report_and_not_on_his_board(chromium, tmp_path):
    fight, file = FightDriver("hex", caitlyn(hidden=True), dray()), tmp_path / "own.html"
    ann = fight.seat("Ann", "caitlyn")
    fight.do("roll", dice="d6", seat=ann, secret=True).do("move", actor="caitlyn", to="0418", seat=ann)
    fight.do("damage", actor="caitlyn", amount=1).do("end_turn")
    fight.do("damage", actor="dray", amount=1)
    file.write_bytes(exported(fight.do("undo").do("finish"), "html", ann))
    replay = TablePage(await chromium.open(file.as_uri()))
    for seq in range(1, fight.fight.seq + 1):
        await replay.page.get_by_role("slider", name="Moment").fill(str(seq))
    await expect(replay.listed("Caitlyn")).to_have_count(0)
    await expect(replay.log).to_contain_text("Ann rolls")
    await replay.press("Report")
    await expect(replay.dialog).to_contain_text("Caitlyn")


async def test_it_marks_what_the_finish_discloses_and_its_report_counts_undone_rolls(chromium, tmp_path):
    fight, file = FightDriver("hex", caitlyn(), dray()), tmp_path / "undone.html"
    for face in (2, 3):
        fight.do("attack", actor="caitlyn", target="dray", rolls=[face]).do("undo")
    file.write_bytes(exported(fight.do("roll", dice="d6", rolls=[6], secret=True).do("finish"), "html", None))
    replay = TablePage(await chromium.open(f"{file.as_uri()}#at={fight.fight.seq}"))
    await expect(replay.log.locator(".disclosed")).to_contain_text("1 typed roll in round 1")
    await replay.press("Report")
    await expect(replay.dialog).to_contain_text("2 undone moves, 2 of them with dice")
    await expect(replay.dialog.locator(".luck-rows li")).to_contain_text("Not counted: 2 undone rolls")


@pytest.mark.parametrize(
    ("old", "new", "failure"),
    [
        ('"faces":[17]', '"faces":[20]', "was altered after it was recorded"),
        ('"shown":{"patch":[]}', '"shown":{"patch":[],"events":[]}', "shows something other"),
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
