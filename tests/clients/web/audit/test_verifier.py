"""The browser's verifier, on plain http, where there is no `crypto.subtle`."""

import re
from base64 import b64encode
from itertools import product
from random import Random

import pytest
from playwright.async_api import Error as BrowserError
from playwright.async_api import expect

from overbear_clients import Link, download
from overbear_domain.analysis.audit.replay_checker import Shown
from overbear_domain.analysis.audit.verdict import FromLaterRelease
from overbear_domain.dice.chain import CHAIN_LENGTH, Draw, Pledge
from overbear_domain.dice.roll import Modifier, Roll
from overbear_domain.fight.model.commit import Closed, Header, Open
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.rulesets.registry import RULE_SETS
from tests.golden.recorded import EXPORTS, content
from tests.support import forgeries
from tests.support.browser import INSECURE_HOST, accessibility_faults
from tests.support.fight import FightDriver
from tests.support.forgeries import VECTORS, other_than, places
from tests.support.hex import caitlyn, dray
from tests.support.modules import offer_modules
from tests.support.pages import START, arrange, command, open_table, stored_view
from tests.support.raw_client import RawClient
from tests.support.sample_fight import audited, finished_fight, lines_of, published_fight, rehashed, text_of

ON_THE_VECTORS = """async (vectors) => {
    const load = (name) => import(`./static/audit/${name}.js`);
    const [{sha256}, {canonicalMembers}, {faceOf}, {checksum}] =
        await Promise.all(["sha256", "canonical", "dice-checker", "chain-checker"].map(load));
    const canonical = (json) => canonicalMembers(`{"it": ${json}}`).get("it");
    const {seq, prev, open, closed, shown} = vectors.commit;
    const seal = sha256(canonical(JSON.stringify(closed)));
    const hash = sha256(`${seq}|${prev}|${seal}|${canonical(JSON.stringify(open))}`);
    return {
        ...vectors,
        sha256: vectors.sha256.map(({text}) => ({text, digest: sha256(text)})),
        canonical: vectors.canonical.map(({json}) => ({json, canonical: canonical(json)})),
        dice: vectors.dice.map(({seed, dice}) => ({
            seed, dice: dice.map(([sides], index) => [sides, faceOf(seed, index, sides)]),
        })),
        commit: {...vectors.commit, seal, hash, sum: checksum(hash, canonical(JSON.stringify(shown)))},
    };
}"""
VERIFY = """async (text) => {
    const {fault, checks, remarks} = await (await import("./static/audit/verify.js")).verify(text);
    return {
        fault: fault?.seq,
        message: fault?.message,
        checks: checks.filter(({name}) => name !== "rules").map(({name, result}) => [name, result]),
        remarks: fault ? [] : remarks.map(({kind, seq, who, round}) => [kind, seq, who, round]),
    };
}"""


@pytest.fixture
async def page(server, chromium):
    page = await chromium.open(f"http://{INSECURE_HOST}:{server.port}/audit")
    assert await page.evaluate("crypto.subtle") is None
    await offer_modules(page)
    return page


def honest_logs():
    long = FightDriver("hex")
    for _ in range(2 * CHAIN_LENGTH + 2):
        long.do("roll", dice="1d6", rolls=None)
    yield lines_of(long)
    yield from (lines_of(published_fight(), None, for_replay) for for_replay in (False, True))
    unseen = FightDriver("hex", caitlyn(hidden=True, thac0=-20), dray(), prepared=True)
    ann = unseen.seat("Ann", "caitlyn")
    unseen.do("attack", actor="caitlyn", target="dray", seat=ann).do("finish")
    yield from (lines_of(unseen, seat, for_replay=True) for seat in ("gm", ann, None))
    for rules in RULE_SETS:
        for seat, for_replay in (("gm", False), ("gm", True), ("p1", False), (None, False)):
            yield lines_of(finished_fight(rules), seat, for_replay)


def dishonest_logs():
    random = Random(1)
    yield from (text_of(log) for log, _ in forgeries.sealing_more_than_whispers())
    for seat in ("gm", None):
        for forge in (*forgeries.OF_THE_DICE, *[forgeries.a_better_secret_die] * (seat == "gm")):
            forge(lines := lines_of(finished_fight(), seat))
            yield text_of(rehashed(lines))
        for forge in forgeries.OF_THE_DISPLAY:
            forge(lines := lines_of(finished_fight(), seat, for_replay=True))
            yield text_of(rehashed(lines))
        for _ in range(25):
            lines = lines_of(finished_fight(), seat)
            container, key = random.choice(list(places(random.choice([lines[0], *lines[:12]]))))
            container[key] = random.choice(other_than(container[key]))
            yield text_of(lines)
        lines = lines_of(finished_fight(), seat)
        yield from map(text_of, (lines[1:], lines[:9], lines[:9] + lines[8:], lines[:8] + lines[9:]))
        yield text_of(lines).replace('"faces":', '"faces": [20], "faces":', 1)


async def test_it_gives_the_test_vectors(page):
    assert await page.evaluate(ON_THE_VECTORS, VECTORS) == VECTORS


async def test_it_agrees_with_the_python_audit(page):
    for text in map(text_of, honest_logs()):
        verdict = audited(text)
        assert await page.evaluate(VERIFY, text) == {
            "fault": None,
            "message": None,
            "checks": [[each.name, each.result] for each in verdict.checks if each.name != "rules"],
            "remarks": [[each.kind, each.seq, each.who, each.round] for each in verdict.remarks],
        }
    for text in dishonest_logs():
        fault = audited(text).fault
        found = await page.evaluate(VERIFY, text)
        assert found["fault"] == fault.seq, fault
        assert found["message"].startswith(f"{fault.where} Commit" if fault.seq else "The header")


async def test_a_field_that_it_does_not_know_needs_a_later_release(page):
    known = await page.evaluate(
        "async () => Object.fromEntries((await import('./static/audit/fields.js')).FIELDS)"
    )
    parts = (Open, Header, Pledge, Draw, Closed, Shown, StoryLine, Roll, Modifier)
    assert list(known.values()) == [list(part.__struct_encode_fields__) for part in parts]

    for seat, add in product(("gm", None), forgeries.NEW_PUBLIC_FIELDS.values()):
        add(lines := lines_of(finished_fight(), seat))
        assert (await page.evaluate(VERIFY, text_of(lines)))["fault"] == audited(lines).fault.seq
        with pytest.raises(FromLaterRelease) as in_python:
            audited(rehashed(lines))
        with pytest.raises(BrowserError, match=re.escape(str(in_python.value))):
            await page.evaluate(VERIFY, text_of(lines))
        assert (await page.evaluate(VERIFY, text_of(lines[:-1])))["fault"] == lines[-1]["seq"]


async def test_it_passes_what_earlier_releases_exported(page):
    for export in EXPORTS:
        assert (await page.evaluate(VERIFY, content(export).decode()))["fault"] is None, export


async def test_the_page_checks_a_file_and_a_receipt(page, saved):
    findings, picker = (
        page.get_by_role("region", name="Findings"),
        page.get_by_label("Drop an exported fight"),
    )
    log = saved("html", "gm")
    log.write_bytes(log.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    await picker.set_input_files(log)
    await expect(findings).to_contain_text("This log is sound")
    await findings.get_by_text("Typed dice", exact=True).click()
    await expect(findings.get_by_text("GM rolls 1d20: 17. (d20: 17)")).to_be_visible()
    assert await accessibility_faults(page) == []

    await page.get_by_label("A receipt, if you kept one").fill(f"5:{'0' * 64}")
    await page.keyboard.press("Enter")
    await expect(findings).to_contain_text("Commit 5 is not the one on the receipt")
    assert await accessibility_faults(page) == []

    await picker.set_input_files(saved("md"))
    await expect(findings).to_contain_text("It is not an Overbear log")


async def test_a_table_opens_its_own_audit_which_uses_the_stored_receipt(server, chromium):
    links = await arrange(server, START)
    spectator = await open_table(chromium, links.spectator)
    await command(links.gm, {"do": "roll", "dice": "1d20"})
    await expect(spectator.log).to_contain_text("GM rolls")
    async with spectator.page.context.expect_page() as opening:
        await spectator.choose("Check the dice")
    audit = await opening.value
    await expect(audit.get_by_text("History up to commit 4 is as it was seen then.")).to_be_visible()
    assert links.spectator.token not in audit.url

    await audit.evaluate(f"localStorage['overbear/{links.gm.fight}/receipt'] = '9 {'0' * 64}'")
    await audit.reload()
    await expect(audit.get_by_role("main").get_by_role("alert")).to_contain_text("Commit 5 is missing")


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
    file.write_bytes(log := await download(first))
    page = table.page
    await page.goto(f"{server.url}/audit")
    await page.get_by_label("Drop an exported fight").set_input_files(file)
    last = log.count(b"\n") - 1
    await expect(page.get_by_text(f"History up to commit {last} is as it was seen then.")).to_be_visible()

    # What the two share is still held to the original's receipt.
    await page.evaluate(f"localStorage['overbear/{links.gm.fight}/receipt'] = '3 {'0' * 64}'")
    await page.get_by_label("Drop an exported fight").set_input_files(file)
    await expect(page.get_by_text("This log does not hold")).to_be_visible()
