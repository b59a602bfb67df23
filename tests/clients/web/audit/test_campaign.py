"""The audit page checks a whole campaign, and gives the verdict of `overbear audit` word for word."""

import io
import json
import time
from random import Random

import pytest
from playwright.async_api import expect

from overbear_domain.analysis.audit.campaign_auditor import CampaignAuditor, CampaignExhibits
from overbear_domain.analysis.audit.evidence import Evidence
from overbear_domain.analysis.audit.verdict import Receipt, Unreadable
from tests.clients.web.audit.test_page import part
from tests.clients.web.audit.test_verifier import _OF_PYTHON_ALONE, less_the_rules
from tests.golden.recorded import CAMPAIGNS, content
from tests.support.browser import accessibility_faults
from tests.support.campaign import ADA, HostedCampaign
from tests.support.fight import as_json
from tests.support.forgeries import other_than, places
from tests.support.sample_fight import rehashed

VERIFY = """async ([text, receipts, evidence, current]) => {
    const load = (name) => import(`./static/audit/${name}.js`);
    const {verifyCampaign, readEvidence, parseReceipt, Unreadable} =
        Object.assign({}, ...await Promise.all(["campaign-verify", "evidence", "verdict"].map(load)));
    try {
        const verdict = await verifyCampaign(text, {
            receipts: receipts.map(parseReceipt),
            evidence: await Promise.all(evidence.map((each) => readEvidence(new Blob([each])))),
            current: current ?? undefined,
        });
        for (const fight of verdict.fights.filter((each) => each.verdict)) {
            const {header, updates, fault, ...rest} = fight.verdict;
            const {seq, problem, where} = fault ?? {};
            fight.verdict = {...rest, fault: fault && {seq, problem, where}};
        }
        return JSON.stringify(verdict);
    } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        return JSON.stringify({unreadable: error.message});
    }
}"""
DIVIDER = '{"part":'
CROSSED = "Each party went in as the campaign had it"


@pytest.fixture(scope="module")
def league(server):
    """Two finished fights, one under way and one prepared. `receipt` was taken between the first two."""
    with HostedCampaign(server, name="The Thursday league") as league:
        gm = league.join("gm")
        gm.do("add", combatants=[ADA])
        league.fights = [league.prepare(name=name) for name in ("The ford", "The mill", "The keep", "Ambush")]
        for number, fight in enumerate(league.fights[:3]):
            gm.do("begin", fight=fight)
            table = league.join("gm", fight)
            table.do("start", order=["party", "foes"])
            table.do("roll", dice="d20")
            table.do("damage", actor="orc", amount=20)
            if number < 2:
                table.do("finish", **{"counts": False, "result": "draw"} if number else {})
            if not number:
                league.first_head = {"seq": table.seq, "hash": table.hash}
                league.receipt = f"{gm.must('view')['seq']}:{gm.hash}"
        league.head = {"seq": gm.seq, "hash": gm.hash}
        yield league


async def agreed(page, text, receipts=(), evidence=(), current=None):
    files = [json.dumps({"evidence": "overbear", **each}) for each in evidence]
    browser = json.loads(await page.evaluate(VERIFY, [text, list(receipts), files, current]))
    kept, now = [Evidence.read(each.encode()) for each in files], time.time_ns() // 1_000_000
    exhibits = CampaignExhibits([*map(Receipt.parse, receipts)], kept, None, current, now)
    try:
        python = as_json(CampaignAuditor(exhibits).audit(io.BytesIO(text.encode())))
    except Unreadable as error:
        python = {"unreadable": str(error)}
    if any(each.startswith(CROSSED) for each in python.get("proved", ())):
        python["proved"].pop()
        assert "A browser knows no rules" in browser["not_proved"].pop()
    for ours, theirs in zip(python.get("fights", ()), browser.get("fights", ()), strict=True):
        if ours["verdict"]:
            verdict = {key: value for key, value in ours["verdict"].items() if key not in _OF_PYTHON_ALONE}
            ours["verdict"], theirs["verdict"] = less_the_rules(verdict, theirs["verdict"])
    assert browser == python
    return python


def forged(text, change):
    """The campaign's own log is changed, and its hashes are made good again."""
    own, divider, fights = text.partition(DIVIDER)
    change(lines := [*map(json.loads, own.splitlines())])
    return "".join(f"{json.dumps(line)}\n" for line in rehashed(lines)) + divider + fights


def patching(op, path, value=None, seq=-1):
    return lambda lines: lines[seq]["open"]["patch"].append({"op": op, "path": path, "value": value})


async def test_they_agree_on_honest_campaigns(page, league):
    for log in CAMPAIGNS.glob("*/*.jsonl.gz"):
        assert (await agreed(page, content(log).decode()))["fault"] is None
    for who, count in (("gm", 4), ("spectator", 3)):
        verdict = await agreed(page, league.export(who).decode(), [league.receipt])
        assert (verdict["fault"], len(verdict["fights"])) == (None, count)
        assert "Each result in its history is the one that the fight's log shows." in verdict["proved"]
        assert verdict["worth_a_look"] == ["Fight 2, The mill, did not count."]
        # The receipt was taken before the second fight, so it says nothing of that one.
        pinned = ["since the receipt" in str(each["verdict"]["proved"]) for each in verdict["fights"][:2]]
        assert pinned == [True, False]


async def test_they_agree_on_a_fight_that_was_dropped_or_rewritten(page, league):
    text, first = league.export("spectator").decode(), f"/fights/{league.fights[0]}"
    own, ford, mill, keep = text.split(DIVIDER)
    name, *commits = ford.splitlines()
    lines = [*map(json.loads, commits)]
    lines[-1]["open"]["time"] += 1
    rewritten = "\n".join([name, *map(json.dumps, rehashed(lines)), ""])
    ended = int(league.receipt.partition(":")[0])
    forgeries = {
        "Fight 1, The ford: It was deleted or left out.": DIVIDER.join([own, mill, keep]),
        "Fight 3, The keep: It was deleted or left out.": DIVIDER.join([own, ford, mill]),
        "it was rewritten, cut short or swapped": DIVIDER.join([own, rewritten, mill, keep]),
        "It cannot be read": DIVIDER.join([own, f"{name}\nlost\n", mill, keep]),
        "holds a fight twice": text + DIVIDER + keep,
        "is garbled": text.replace(DIVIDER, DIVIDER + "?"),
        "was altered after it was recorded": text.replace("The mill", "The moat"),
        "The header is malformed": text.replace('"public"', '"published"', 1),
        "names another campaign": text.replace(league.id, "another", 1),
        "drops or changes fight 1": forged(text, patching("remove", first)),
        "drops or changes fight 1 of": forged(text, patching("replace", f"{first}/victor", "foes")),
        "another result than its own": forged(text, patching("replace", f"{first}/victor", "foes", ended)),
        "makes no sense": forged(text, patching("remove", f"{first}/head", seq=ended)),
        "two fights one number": forged(
            text, patching("add", "/fights/more", {"number": 1, "name": "More", "status": "playing"})
        ),
    }
    for problem, forgery in forgeries.items():
        verdict = await agreed(page, forgery)
        assert problem in (verdict.get("unreadable") or verdict["fault"])
    assert (
        "on the receipt"
        in (await agreed(page, forgeries["another result than its own"], [league.receipt]))["fault"]
    )


async def test_they_agree_on_any_change_to_what_its_own_log_shows(page, league):
    text, random = league.export("spectator").decode(), Random(0)

    def change(lines):
        patches = [
            each for line in lines[1:] for each in line["open"].get("patch", ()) if "fights" in each["path"]
        ]
        holder, key = random.choice(list(places(random.choice(patches))))
        # A browser reads 1.0 as 1.
        holder[key] = random.choice([each for each in other_than(holder[key]) if type(each) is not float])

    faults = [(await agreed(page, forged(text, change)))["fault"] for _ in range(100)]
    assert sum(map(bool, faults)) > 50


async def test_they_agree_on_evidence_of_the_campaign_and_of_its_fights(page, league):
    text, later = league.export("spectator").decode(), {"seq": league.head["seq"] + 2, "hash": "0" * 64}
    seen = [
        {"fight": league.id, "receipts": [league.head]},
        {"fight": league.fights[0], "receipts": [league.first_head]},
    ]
    assert (await agreed(page, text, evidence=seen))["fault"] is None
    recap = "{seq}:{hash}".format(**league.first_head)
    for who in ("gm", "spectator"):
        verdict = await agreed(page, league.export(who).decode(), [recap])
        assert "since the receipt" in str(verdict["fights"][0]["verdict"]["proved"])
    planted = text + f'{{"hash":"{later["hash"]}"}}\n'
    assert (await agreed(page, planted, [later["hash"]]))["fault"].startswith("Fight 3, The keep: ")
    beyond = [{"fight": league.id, "receipts": [later]}]
    assert "which this copy leaves out" in (await agreed(page, text, evidence=beyond))["worth_a_look"][-1]
    assert "stops short" in (await agreed(page, text, evidence=beyond, current=league.id))["fault"]
    other = [{"fight": league.fights[2], "receipts": [{"seq": 3, "hash": "0" * 64}]}]
    assert (await agreed(page, text, evidence=other))["fault"].startswith("Fight 3, The keep: ")
    assert "neither this campaign" in (await agreed(page, text, evidence=[{"fight": "other"}]))["unreadable"]


async def test_the_page_checks_a_live_campaign_and_a_file(server, chromium, league, tmp_path):
    address = f"{server.url}/audit?campaign={league.id}"
    await expect(part(await chromium.open(address), "Findings")).to_contain_text("no seat at that campaign")
    page = await chromium.open(f"{address}&receipt={league.receipt}#{league.tokens['spectator']}")
    findings, fights = part(page, "Findings"), part(page, "Fights")
    await expect(findings).to_contain_text("spectator's copy of the campaign The Thursday league.")
    await expect(part(page, "Proved")).to_contain_text("nothing has been rewritten since the receipt")
    await fights.get_by_text("Fight 1, The ford").click()
    await expect(fights).to_contain_text("Orc")
    assert await accessibility_faults(page) == []

    own, _, *rest = league.export().decode().split(DIVIDER)
    (file := tmp_path / "league.jsonl").write_text(DIVIDER.join([own, *rest]))
    await page.get_by_label("Drop an exported fight").set_input_files(file)
    await expect(findings.get_by_role("alert")).to_contain_text(
        "Fight 1, The ford: It was deleted or left out."
    )
    await expect(fights).to_contain_text("Prepared, Ambush")
    assert await accessibility_faults(page) == []

    await page.evaluate(
        "([id, text]) => localStorage.setItem(`overbear/${id}/receipt`, text)", [league.id, f"2 {'0' * 64} 1"]
    )
    await page.reload()
    await expect(findings).to_contain_text("Commit 2 is not the one on the receipt")
