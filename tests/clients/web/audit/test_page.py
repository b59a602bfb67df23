"""The audit page, with files and with what its own browser has kept."""

import json
from base64 import b64encode

from playwright.async_api import expect

from overbear_clients import Link, download
from tests.support.browser import accessibility_faults
from tests.support.command_line import overbear
from tests.support.pages import OFFER_THE_PARTY, START, TablePage, arrange, command, open_table, stored_view
from tests.support.raw_client import RawClient

ROLL = {"do": "roll", "dice": "1d20"}
AN_HOUR_ON = "{ const now = Date.now; Date.now = () => now() + 3_600_000; }"
KEEP = """async ([fight, texts]) => {
    const {keepCopy, keptCopies} = await import("./static/evidence/copies.js");
    for (const text of texts) await keepCopy(fight, "p1", `{"log":"overbear"}\\n${text}`);
    const kept = await Promise.all((await keptCopies(fight)).map(({log}) => log.text()));
    return kept.map((text) => text.replace(/.*\\n/, "")).sort();
}"""


def part(page, name):
    return page.get_by_role("region", name=name, exact=True)


async def check_the_dice(table):
    async with table.page.context.expect_page() as opening:
        await table.choose("Check the dice")
    return await opening.value


async def test_it_checks_a_file_and_a_receipt(page, saved):
    findings, picker = part(page, "Findings"), page.get_by_label("Drop an exported fight")
    log = saved("html", "gm")
    log.write_bytes(log.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    await picker.set_input_files(log)
    await expect(findings).to_contain_text("Sound as far as this copy can show")
    await expect(findings.get_by_role("heading", level=3)).to_have_text(
        ["Proved", "Not proved", "Worth a look"]
    )
    await expect(part(page, "Worth a look")).to_contain_text("GM typed the dice (d20: 17)")
    assert await accessibility_faults(page) == []

    await page.get_by_label("A receipt, if you kept one").fill(f"5:{'0' * 64}")
    await page.keyboard.press("Enter")
    await expect(findings).to_contain_text("Commit 5 is not the one on the receipt")
    assert await accessibility_faults(page) == []

    await picker.set_input_files(saved("md"))
    await expect(findings).to_contain_text("It is not an Overbear log")
    log.write_bytes(saved("jsonl").read_text("utf-8").encode("cp1252", "replace"))
    await page.get_by_label("A receipt, if you kept one").clear()
    await picker.set_input_files(log)
    await expect(findings).to_contain_text("is not UTF-8 text")


async def test_a_receipt_proves_nothing_until_it_has_aged(server, chromium):
    links = await arrange(server, START, ROLL)
    audit = await check_the_dice(await open_table(chromium, links.spectator))
    await expect(part(audit, "Not proved")).to_contain_text("That this is the log that was played")
    await expect(part(audit, "Proved")).not_to_contain_text("receipt")
    assert links.spectator.token not in audit.url

    await audit.add_init_script(AN_HOUR_ON)
    await audit.reload()
    await expect(part(audit, "Proved")).to_contain_text("Up to commit 4, nothing has been rewritten")
    await expect(part(audit, "Held against")).to_contain_text("for commit 4, taken on")


async def test_a_receipt_of_the_first_release_counts_undated(server, chromium):
    links = await arrange(server, START)
    head = json.loads((await download(links.gm)).splitlines()[0])["head"]
    await command(links.gm, ROLL)
    table = TablePage(await chromium.open(server.url))
    await table.page.evaluate(f"localStorage['overbear/{links.gm.fight}/receipt'] = '3 {head}'")
    await table.page.goto(str(links.spectator))
    audit = await check_the_dice(table)
    await expect(part(audit, "Proved")).to_contain_text("Up to commit 3, nothing has been rewritten")
    await expect(part(audit, "Held against")).to_contain_text("for commit 3, undated")


async def test_a_player_audits_a_deleted_fight_and_takes_his_evidence_to_the_terminal(
    server, chromium, tmp_path
):
    links = await arrange(server, OFFER_THE_PARTY, START)
    ann = await open_table(chromium, links.player, "Ann", plays="Caitlyn")
    async with ann.page.expect_response("**/export.jsonl*"):
        await command(links.gm, ROLL, {"do": "finish"})
    audit = await ann.page.context.new_page()
    await audit.goto(f"{server.url}/audit")
    while not await audit.get_by_role("button", name="Check this copy").count():
        await audit.reload()
        await expect(part(audit, "Kept in this browser")).to_contain_text("At the ford")
    with RawClient(server) as host:
        host.must("delete", key=server.host_key, fight=links.gm.fight)

    page = ann.page
    await page.get_by_role("link", name="What this browser kept").click()
    await ann.press("Check the server's log")
    await expect(part(page, "Findings")).to_contain_text("The server gives no log")
    await expect(part(page, "Proved")).to_contain_text("This device witnessed 1 open roll")
    assert await accessibility_faults(page) == []

    log, evidence = tmp_path / "log.jsonl", tmp_path / "evidence.json"
    log.write_text(await ann.download("Save the log"), "utf-8")
    evidence.write_text(await ann.download("Save the evidence"), "utf-8")
    assert "This device witnessed 1 open roll" in overbear("audit", log, "--evidence", evidence).stdout

    await ann.press("Forget…")
    await expect(ann.dialog).to_contain_text("1 answer as a witness, and 1 copy of the log")
    await ann.press("Forget it")
    await expect(part(page, "Kept in this browser")).to_be_hidden()
    await page.get_by_label("Drop an exported fight").set_input_files(log)
    await expect(part(page, "Not proved")).to_contain_text("were who the log says")
    await page.get_by_label("Drop an exported fight").set_input_files(evidence)
    await expect(part(page, "Proved")).to_contain_text("This device witnessed 1 open roll")


async def test_forgetting_the_host_key_forgets_the_gms_copies_and_says_so(server, chromium):
    gm = await open_table(chromium, (await arrange(server)).gm)
    audit = await check_the_dice(gm)
    await expect(part(audit, "Kept in this browser")).to_contain_text("The GM's copy")
    await gm.page.goto(str(server.host_link))
    await gm.unfold("Import and more")
    await gm.press("Forget the host key")
    await expect(gm.dialog).to_contain_text("the GM's copies of the logs")
    await gm.press("Forget it")
    await expect(gm.page.get_by_label("Host key")).to_be_visible()
    await audit.reload()
    await expect(part(audit, "Kept in this browser")).to_contain_text("1 receipt")
    await expect(audit.get_by_role("main")).not_to_contain_text("The GM's copy")


async def test_a_copy_gives_way_only_to_a_log_that_goes_on_from_it(page):
    assert await page.evaluate(KEEP, ["one", ["a\n", "a\nb\n", "a\n"]]) == ["a\nb\n"]
    assert await page.evaluate(KEEP, ["one", ["a\nx\n", "a\nx\ny\n"]]) == ["a\nb\n", "a\nx\ny\n"]
    assert await page.evaluate(KEEP, ["two", [*"abcde"]]) == [*"abcd"]


async def test_the_oldest_fights_make_room_unless_they_are_disputed(page):
    kept = await page.evaluate(
        """async () => {
            const {Receipts, everyFightsReceipts} = await import("./static/evidence/receipts.js");
            const {forgetOldestEvidence} = await import("./static/evidence/kept.js");
            for (let time = 1; time <= 102; time++) {
                new Receipts(`f${time}`).arrive({seq: 1, hash: "a", time});
            }
            const disputed = new Receipts("f1");
            disputed.dispute({kind: "rewritten", receipt: {seq: 9, hash: "lost", time: 0}});
            await forgetOldestEvidence();
            const fights = everyFightsReceipts().map(({fight}) => fight);
            for (let seq = 2; seq < 200; seq++) {
                disputed[seq % 2 ? "arrive" : "advance"]({seq, hash: "b", time: seq * 60_000});
            }
            const hashes = disputed.all().map(({hash}) => hash);
            return [fights.slice(-2), hashes.length, hashes.slice(0, 2)];
        }"""
    )
    assert kept == [["f3", "f1"], 27, ["lost", "a"]]


async def test_an_import_has_a_name_and_a_receipt_of_its_own(serve, chromium, tmp_path):
    server, file = serve(), tmp_path / "fight.jsonl"
    links = await arrange(server, START, {"do": "damage", "actor": "dray", "amount": 1})
    with RawClient(server) as host:
        host.must("upload", key=server.host_key, offset=0, data=b64encode(await download(links.gm)).decode())
        made = [host.must("import", key=server.host_key) for _ in range(2)]
    first, second = (Link(links.gm.base, each["fight"], each["tokens"]["gm"]) for each in made)
    await command(first, {"do": "undo"})
    names = [(await stored_view(link))["name"] for link in (links.gm, first, second)]
    assert names == ["At the ford", "At the ford (imported)", "At the ford (imported 2)"]

    table = await open_table(chromium, links.gm)
    for link, words in ((links.gm, "Here."), (first, "There.")):
        await command(link, {"do": "say", "text": words})
        await table.page.goto(str(link))
        await expect(table.log).to_contain_text(words)
    page = table.page
    await expect(page.get_by_role("banner")).to_contain_text("Imported from a log")
    file.write_bytes(log := await download(first))
    await page.add_init_script(AN_HOUR_ON)
    await page.goto(f"{server.url}/audit")
    await page.get_by_label("Drop an exported fight").set_input_files(file)
    await expect(part(page, "Proved")).to_contain_text(f"Up to commit {len(log.splitlines()) - 1}, nothing")
    await expect(part(page, "Worth a look")).to_contain_text("saw the fight go on to commit 5")

    # What the two share is still held to the original's receipt.
    await page.evaluate(f"localStorage['overbear/{links.gm.fight}/receipt'] = '3 {'0' * 64}'")
    await page.get_by_label("Drop an exported fight").set_input_files(file)
    await expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("NOT SOUND")
