"""A verifier that follows only the manual passes what every release wrote, and fails forgeries."""

import asyncio
import copy
import gzip
import json
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from overbear_clients import create, download, join
from tests.golden.recorded import fights_of_campaigns
from tests.manual.verifier import Fault, canonical, checksum, commit_hash, read, sha, verify

ROOT = Path(__file__).parents[2]
RECORDINGS = ROOT / "tests/golden/recordings"


def test_canonical_forms_match_the_vectors():
    for vector in json.loads((ROOT / "docs/audit-vectors.json").read_bytes())["canonical"]:
        assert canonical(json.loads(vector["json"])) == vector["canonical"]


@pytest.mark.parametrize("release", sorted(folder.name for folder in RECORDINGS.iterdir()))
def test_recorded_logs_hold(release):
    paths = [path for path in (RECORDINGS / release).iterdir() if {".jsonl", ".html"} & {*path.suffixes}]
    assert paths
    for path in paths:
        data = path.read_bytes()
        verify(read(gzip.decompress(data) if path.suffix == ".gz" else data))


def test_a_campaigns_fights_hold():
    for log in fights_of_campaigns():
        verify(read(log))


async def oversleep(link, asleep, alarm):
    """Takes a seat, and then blocks its own event loop, as a phone in a pocket would."""
    async with join(link, "Bo") as bo:
        await bo.command({"do": "say", "text": "Back soon."})
        asleep.set()
        alarm.wait(60)
        await bo.until(lambda view: view["status"] == "finished")
        return bo.evidence


@pytest.fixture(scope="module")
async def fight(server):
    """Each reader's copy of one fight, and the players' evidence."""
    links = await create(server.host_link, sample="duel")
    asleep, alarm = threading.Event(), threading.Event()
    async with join(links.gm) as gm, join(links.player, "Ana") as ana:
        await ana.command({"do": "claim", "actor": "caitlyn"})
        lurker = {"name": "Lurker", "side": "foes", "hp": 9, "weight": 150, "hidden": True}
        await gm.command({"do": "add", "combatants": [lurker]})
        await gm.command({"do": "start", "order": ["party", "foes"]})
        await ana.command({"do": "overbear", "actor": "caitlyn", "target": "dray"}, turn="any")
        await ana.command({"do": "say", "text": "Between us…", "to": "gm"})
        await ana.command({"do": "roll", "dice": "d20", "secret": True})
        await gm.command({"do": "roll", "dice": "9d100", "secret": True})
        await gm.command({"do": "roll", "dice": "d6"}, rolls=[4])
        bo = asyncio.create_task(asyncio.to_thread(asyncio.run, oversleep(links.player, asleep, alarm)))
        await asyncio.to_thread(asleep.wait, 60)
        await ana.command({"do": "roll", "dice": "9d100+2"})
        alarm.set()
        await gm.command({"do": "finish"})
        referee = replace(links.gm, token=(await gm.request("links", referee=True))["tokens"]["referee"])
        readers = {"gm": links.gm, "ana": ana.link, "spectator": links.spectator, "referee": referee}
        copies = {name: read(await download(link, "jsonl")) for name, link in readers.items()}
        return copies, {"ana": ana.evidence, "bo": await bo}


@pytest.mark.parametrize("reader", ["gm", "ana", "spectator", "referee"])
def test_a_new_log_bears_out_the_evidence(fight, reader):
    copies, evidence = fight
    slept_through = last_with("witnessed", copies[reader])["seq"]
    assert evidence["ana"]["answers"]
    verify(copies[reader], evidence["ana"])
    assert verify(copies[reader], evidence["bo"]) == [slept_through]


def last_with(key, lines):
    return next(commit for commit in reversed(lines[1:]) if key in commit["open"])


def last_roll(lines):
    return last_with("witnessed", lines)["open"]


def proof(lines):
    return next(commit["shown"]["proof"] for commit in lines[1:] if "proof" in commit["shown"])


def turn_over(die):
    die[1] = die[0] + 1 - die[1]


def forge_a_secret_die(lines):
    """It adds a die, so that those which the commit displays still stand."""
    dice = next(c["closed"]["dice"] for c in lines[1:] if any(die[2] for die in c["closed"].get("dice", [])))
    dice.append([2**50, 1, True])


def rehash(lines):
    """Mends the chain and checksums as a forger would."""
    prev = ""
    for commit in lines[1:]:
        commit["prev"] = prev
        prev = commit["hash"] = commit_hash(commit)
        if "shown" in commit:
            commit["sum"] = checksum(commit)
    lines[0]["head"] = prev


FORGERIES = {
    "a false open die": ("spectator", lambda lines: turn_over(last_roll(lines)["dice"][0])),
    "not the pledged link": ("spectator", lambda lines: last_roll(lines)["draw"].update(link=sha("x"))),
    "a false digest": ("spectator", lambda lines: last_roll(lines)["witnessed"]["witnesses"].pop()),
    "a false total": ("spectator", lambda lines: last_roll(lines)["told"][0]["rolls"][0].update(total=0)),
    "the finish keeps its veil": ("spectator", lambda lines: lines[-1]["open"].pop("veils")),
    "hashes do not cover": ("spectator", lambda lines: lines[-1]["shown"].update(patch=[])),
    "a false proof": ("ana", lambda lines: proof(lines)["told"][0].update(text="I give up.")),
    "another command": ("referee", lambda lines: last_with("witnessed", lines)["closed"].update(id="x")),
}


@pytest.mark.parametrize("problem", FORGERIES)
def test_a_forgery_with_a_mended_chain_fails(fight, problem):
    reader, forge = FORGERIES[problem]
    lines = copy.deepcopy(fight[0][reader])
    forge(lines)
    rehash(lines)
    with pytest.raises(Fault, match=problem):
        verify(lines)


@pytest.fixture(scope="module")
async def closed_sheet(server):
    """The GM's copies of a fight in which Dray's sheet is closed and nobody is hidden."""
    links = await create(server.host_link, sample="duel", options="critical_chain = true")
    async with join(links.gm) as gm:
        await gm.command({"do": "configure", "open_sheets": False})
        await gm.command({"do": "start", "order": ["party", "foes"]})
        await gm.command({"do": "attack", "actor": "caitlyn", "target": "dray"}, rolls=[20, 5, 1])
        await gm.command({"do": "finish"})
        return {form: read(await download(links.gm, form)) for form in ("jsonl", "html")}


def blow(lines):
    """The one commit that has `with_figures`: a critical hit with its chain, and the wound."""
    [commit] = [commit for commit in lines[1:] if commit["closed"].get("with_figures")]
    return commit


@pytest.mark.parametrize("form", ["jsonl", "html"])
def test_a_log_with_figures_holds(closed_sheet, form):
    attack, wound = blow(closed_sheet[form])["closed"]["events"]
    assert "chain" in attack and "hp" in wound
    verify(closed_sheet[form])


def ease_the_roll(attack, _wound):
    """It still adds up and has the faces that were told, so only the event gives it away."""
    roll = attack["rolls"][0]
    roll["needed"] -= 1
    roll["needs"][0]["value"] -= 1


FALSE_FIGURES = {
    "changed hp": lambda _attack, wound: wound.update(hp=wound["hp"] + 1),
    "no hp": lambda _attack, wound: wound.pop("hp"),
    "changed roll": ease_the_roll,
    "no chain": lambda attack, _wound: attack["rolls"].pop(),
}


@pytest.mark.parametrize("forgery", FALSE_FIGURES)
def test_false_figures_in_a_gms_replay_fail(closed_sheet, forgery):
    lines = copy.deepcopy(closed_sheet["html"])
    commit = blow(lines)
    FALSE_FIGURES[forgery](*commit["shown"]["events"])
    rehash(lines)
    assert lines[0] == closed_sheet["html"][0]
    with pytest.raises(Fault, match=f"commit {commit['seq']}: it shows what the hashes do not cover"):
        verify(lines)


def test_figures_before_the_first_view_fail():
    lines = read(gzip.decompress((RECORDINGS / "1.0.0-complete/hex-tour.gm.jsonl.gz").read_bytes()))
    lines[-1]["closed"]["with_figures"] = True
    rehash(lines)
    with pytest.raises(Fault, match="before the first view"):
        verify(lines)


def test_a_false_secret_die_fails():
    lines = read(gzip.decompress((RECORDINGS / "1.0.0-complete/hex-tour.gm.jsonl.gz").read_bytes()))
    forge_a_secret_die(lines)
    rehash(lines)
    with pytest.raises(Fault, match="a false secret die"):
        verify(lines)


def test_a_rewritten_history_fails_by_its_hash_or_else_by_the_evidence(fight):
    copies, evidence = fight
    lines = copy.deepcopy(copies["spectator"])
    lines[-1]["open"]["time"] += 1
    with pytest.raises(Fault, match="the hash is false"):
        verify(lines)
    rehash(lines)
    verify(lines)
    with pytest.raises(Fault, match="not the one that you saw"):
        verify(lines, evidence["bo"])


def test_an_answer_that_the_log_passes_over_in_silence_fails(fight):
    copies, evidence = fight
    asked_twice = evidence["ana"]["answers"][0] | {"digest": sha("another command")}
    with pytest.raises(Fault, match="not your roll"):
        verify(copies["ana"], evidence["ana"] | {"answers": [asked_twice]})
