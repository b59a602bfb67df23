"""No forgery or cheat gets a proof that vouches for it, and each lesser doubt has its own words."""

import io
import json
import shutil
from copy import deepcopy
from dataclasses import replace

import pytest

from overbear_clients import join
from overbear_domain.analysis.audit.auditor import timeline_to_import
from overbear_domain.analysis.audit.log import log_lines
from overbear_domain.seats import SPECTATOR
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.witnesses import Witnesses
from tests.cheats import changes
from tests.cheats.dispute import BIG_ROLL, dispute
from tests.golden.recorded import content, log_of
from tests.support import forgeries
from tests.support.embedded import whole_server
from tests.support.jargon import jargon_in
from tests.support.modules import offer_modules
from tests.support.proofs import fetch_proof
from tests.support.sample_fight import lines_of, published_fight, rehashed, text_of
from tests.support.serving import Server
from tests.support.witnessed_fight import OF_THE_WITNESSES, witnessed_fight

PROOFS = """async ([log, links, answers]) => {
    const names = ["proof/checking", "proof/drawing", "evidence/kept"];
    const {checkProof, drawProof, keepAnswer, forgetEvidence} =
        Object.assign({}, ...await Promise.all(names.map((name) => import(`./static/${name}.js`))));
    await forgetEvidence("doubted");
    for (const answer of answers) await keepAnswer("doubted", {time: 0, ...answer});
    const proofs = [];
    for (const link of links) {
        const [summary, details] = drawProof(await checkProof({fight: "doubted", ...link}, log), null);
        const judgement = summary.querySelector(".judgement");
        const words = (part) => [...part.querySelectorAll("h2, p")].map((each) => each.textContent).join(" ");
        proofs.push({
            standing: judgement.dataset.standing,
            verdict: words(judgement),
            reservations: judgement.querySelector(".reservations")?.textContent ?? "",
            details: [...details.querySelectorAll(":scope > section")].map(words).join(" "),
        });
    }
    return proofs;
}"""


@pytest.fixture
async def page(server, chromium):
    page = await chromium.open(f"{server.url}/audit")
    await offer_modules(page)
    return page


async def proofs(page, log, seqs, answers=(), pinned=None):
    """Unless they pin another log, the links are made by whoever made this one."""
    pinned = pinned or log
    pins = [{"seq": each.get("seq"), "hash": each.get("hash")} for each in pinned]
    links = [{"roll": pins[seq], "head": pins[-1]} for seq in seqs]
    return await page.evaluate(PROOFS, [text_of(log), links, list(answers)])


async def proof(page, log, seq, answers=(), pinned=None):
    return (await proofs(page, log, [seq], answers, pinned))[0]


def rolls_in(log):
    return [line["seq"] for line in log[1:] if "dice" in line["open"]]


def parsed(log):
    return [json.loads(line) for line in log.splitlines()]


@pytest.mark.parametrize("rules", ["hex", "brawl", "shove"])
async def test_each_honest_roll_gets_just_the_standing_that_its_witnesses_give_it(page, rules):
    table = witnessed_fight(rules)
    log = lines_of(table, None)
    seqs, seen = rolls_in(log), set()
    strangers, anas = await proofs(page, log, seqs), await proofs(page, log, seqs, table.anas_answers)
    for seq, his, hers in zip(seqs, strangers, anas, strict=True):
        opened = log[seq]["open"]
        heard = ["answer" in each for each in opened.get("witnessed", {}).get("witnesses", ())]
        if opened.get("typed"):
            due = "unproved", "unproved", "typed in"
        elif not heard:
            due = "unproved", "unproved", "Nobody witnessed"
        elif not all(heard):
            due = "unproved", "unproved", "asked, and not heard"
        else:
            due = "conditional", "proved", "Nobody could have chosen"
        assert (his["standing"], hers["standing"]) == due[:2], his
        assert due[2] in his["verdict"] and due[2] in hers["verdict"]
        assert jargon_in(his["verdict"] + his["details"] + hers["verdict"]) == []
        seen.add(due[2])
    assert len(seen) >= 3


async def test_no_forgery_is_vouched_for_at_its_own_roll_or_at_any_other(page):
    table = witnessed_fight()
    public, whole = lines_of(table, None), lines_of(table, for_replay=True)
    kinds = [*forgeries.OF_THE_DICE, *forgeries.OF_THE_DISPLAY, *OF_THE_WITNESSES]
    for honest, forge in [*((public, each) for each in kinds), (whole, forgeries.a_better_secret_die)]:
        log = deepcopy(honest)
        at = forge(log)["seq"]
        seqs = [at, rolls_in(honest)[0], rolls_in(honest)[-1]]
        rehashed(log)
        for pinned in (honest, log):
            found = await proofs(page, log, seqs, pinned=pinned)
            assert {each["standing"] for each in found} == {"failed"}, forge.__name__
            assert not any("could have chosen" in each["verdict"] for each in found)


async def test_a_sound_log_that_is_not_the_links_or_has_dice_to_spare_is_not_vouched_for(page):
    honest = lines_of(witnessed_fight(), None)
    at = next(seq for seq in rolls_in(honest) if seq % 5 and seq % 7 > 2)
    assert (await proof(page, honest, at))["standing"] == "conditional"

    cut_short = rehashed(deepcopy(honest[: at + 1]))
    assert "history has changed" in (await proof(page, cut_short, at, pinned=honest))["verdict"]

    spare = lines_of(witnessed_fight(), None)
    free = next(line for line in spare[1:] if "for luck" in str(line["open"].get("told")))
    free["open"]["told"][0]["rolls"].pop()
    picked = await proof(page, rehashed(spare[: free["seq"] + 1]), free["seq"])
    assert picked["standing"] == "unproved" and "more dice than it showed" in picked["verdict"]


async def test_an_old_log_a_fork_an_import_and_a_secret_roll_each_say_so(page):
    async def first_roll_of(release, fight):
        stored = timeline_to_import(io.BytesIO(content(log_of(release, fight, "gm"))), lambda _: None)
        log = [json.loads(line) for line in log_lines(stored, SPECTATOR, for_replay=True)]
        return await proof(page, log, next(seq for seq in rolls_in(log) if "draw" in log[seq]["open"]))

    old = await first_roll_of("1.0.0", "hex")
    assert old["standing"] == "unproved" and "first release, which had no witnesses" in old["verdict"]
    assert "That the board and the names" in old["details"]
    assert "a fork of another" in (await first_roll_of("1.1.0", "hex-fork"))["reservations"]
    assert "imported from a file" in (await first_roll_of("1.1.0", "shove-imported"))["reservations"]

    log = lines_of(published_fight(), None, for_replay=True)
    at = next(each["seq"] for each in log[1:] if each.get("closed", {}).get("command", {}).get("secret"))
    secret = await proof(page, log, at)
    assert secret["standing"] == "unproved" and "in secret, with no witness" in secret["verdict"]


async def test_what_the_gm_did_round_a_roll_is_told_with_it(server, page):
    async with dispute(server) as fight:
        await fight.gm.command({"do": "edit", "actor": "ogre", "set": {"open": True, "thac0": 14}})
        await fight.attack("ogre")
        undone = fight.gm.seq
        await fight.undo()
        await fight.attack("lurker", 2)
        await fight.undo()
        at = await fight.gm.command({"do": "attack", "actor": "ogre", "target": "hero", "modifier": 4})
        first, second = await proofs(page, parsed(await fight.anas_log()), [undone, at])
        saves = [await fight.gm.command({"do": "save", "actor": "hero"}) for _ in range(2)]
        once, twice = await proofs(page, parsed(await fight.anas_log()), saves)
        await fight.gm.command({"do": "finish"})
        finished = await proof(page, parsed(await fight.anas_log()), at)

    assert first["verdict"].startswith("This roll was undone") and first["standing"] == "unproved"
    assert (
        second["verdict"].startswith("This roll came after 1 undone roll")
        and second["standing"] == "unproved"
    )
    assert once["standing"] == "conditional" and "own hand, an undo" in once["reservations"]
    assert twice["verdict"].startswith("The GM had already called for this roll")
    assert "The GM added +4" in second["reservations"]
    for words in ("THAC0 now 14", "1 of them just before this roll", "It needed", "does not reach"):
        assert words in second["details"]
    assert "no undo" not in second["details"] and "no typed roll" in second["details"]
    assert "1 secret undo" in finished["details"] and "1 secret typed roll" in finished["details"]


@pytest.mark.parametrize(
    ("owner", "method", "change", "to_a_stranger", "to_ana"),
    [
        (Witnesses, "ask", changes.hear_nobody, "unproved", "unproved"),
        (Witnesses, "ask", changes.forget_everyone, "unproved", "failed"),
        (Witnesses, "ask", changes.leave_her_out, "conditional", "failed"),
        (Witnesses, "ask", changes.choose_the_puppets, "failed", "failed"),
        (CommandQueue, "_decide_with_answers", changes.roll_again, "conditional", "failed"),
        (CommandQueue, "_decide_with_answers", changes.say_something_else, "unproved", "failed"),
    ],
)
async def test_a_changed_server_is_never_vouched_for(
    page, monkeypatch, owner, method, change, to_a_stranger, to_ana
):
    with whole_server() as server:
        async with dispute(server) as fight, join(fight.players_link, "Puppet"):
            monkeypatch.setattr(owner, method, change)
            at = await fight.gm.command(BIG_ROLL)
            log, answers = parsed(await fight.anas_log()), fight.ana.evidence["answers"]
    his, hers = await proof(page, log, at), await proof(page, log, at, answers)
    assert (his["standing"], hers["standing"]) == (to_a_stranger, to_ana)
    if to_a_stranger == "conditional":
        assert "the host's own devices, or were asked again" in his["verdict"]


async def test_another_command_under_the_same_digest_is_named_as_unproved_and_fails_once_published(
    page, monkeypatch
):
    monkeypatch.setattr(CommandQueue, "_decide_with_answers", changes.roll_other_dice)
    with whole_server() as server:
        async with dispute(server) as fight:
            at = await fight.gm.command(BIG_ROLL)
            public, answers = parsed(await fight.anas_log()), fight.ana.evidence["answers"]
            for verb in ("finish", "publish"):
                await fight.gm.command({"do": verb})
            path = (await fight.gm.request("proof", at=at))["path"]
        published = parsed(fetch_proof(server, path)[1])
    assert "That the move is the one that was sent" in (await proof(page, public, at, answers))["details"]
    assert (await proof(page, published, at))["standing"] == "failed"


async def test_a_roll_made_again_from_a_backup_fails_by_the_first_link_and_for_its_witness(
    serve, page, tmp_path
):
    server = serve()
    async with dispute(server) as fight:
        shutil.copytree(server.data_dir, tmp_path / "backup" / "data")
        at = await fight.gm.command(BIG_ROLL)
        first, answers = parsed(await fight.anas_log()), fight.ana.evidence["answers"]
        path = (await fight.ana.request("proof", at=at))["path"]
    with Server(tmp_path / "backup") as restored:
        async with join(replace(fight.gm.link, base=restored.url)) as gm:
            await gm.command(BIG_ROLL)
        second = parsed(fetch_proof(restored, path)[1])
    assert "history has changed" in (await proof(page, second, at, pinned=first))["verdict"]
    assert (await proof(page, second, at, answers))["standing"] == "failed"
    assert "rests on whoever made it" in (await proof(page, second, at))["details"]
