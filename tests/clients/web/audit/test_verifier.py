"""The browser gives the verdict of `overbear audit`, word for word, but for what needs the rules."""

import io
import json
import os
import re
import time
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from overbear_domain.analysis.audit.auditor import Auditor
from overbear_domain.analysis.audit.evidence import Evidence
from overbear_domain.analysis.audit.replay_checker import Shown
from overbear_domain.analysis.audit.verdict import Receipt, Unreadable
from overbear_domain.dice.chain import CHAIN_LENGTH, Draw, Pledge
from overbear_domain.dice.roll import Modifier, Roll
from overbear_domain.fight.model.commands import Origin
from overbear_domain.fight.model.commit import Closed, Header, Open
from overbear_domain.fight.model.membership import Speaker
from overbear_domain.fight.model.secret_acts import ROUTINE, SecretActs
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.log.pictures import id_of_text
from overbear_domain.log.witnessing import Witness, Witnessed
from overbear_domain.rulesets.registry import RULE_SETS
from tests.domain.analysis.audit.test_origins import fork_of, import_of
from tests.domain.analysis.audit.test_sums import ATTACK, DAMAGE, HOLD, PUSH, UNDER
from tests.golden.recorded import EXPORTS, content, fights_of_campaigns, log_of, name_of
from tests.support import forgeries
from tests.support.fight import FightDriver, as_json
from tests.support.forgeries import VECTORS, other_than, places
from tests.support.hex import caitlyn, combatant, dray, duel
from tests.support.sample_fight import finished_fight, lines_of, published_fight, rehashed, text_of
from tests.support.witnessed_fight import OF_THE_WITNESSES, witnessed_fight

ON_THE_VECTORS = """async (vectors) => {
    const load = (name) => import(`./static/audit/${name}.js`);
    const checkers = ["dice", "chain", "closed", "witness"].map((name) => `${name}-checker`);
    const {sha256, canonicalMembers, faceOf, checksum, commandHash, digestOf} =
        Object.assign({}, ...await Promise.all(["sha256", "canonical", ...checkers].map(load)));
    const canonical = (json) => canonicalMembers(`{"it": ${json}}`).get("it");
    const {seq, prev, open, closed, shown} = vectors.commit;
    const seal = sha256(canonical(JSON.stringify(closed)));
    const hash = sha256(`${seq}|${prev}|${seal}|${canonical(JSON.stringify(open))}`);
    const roll = vectors.witnessed;
    const witnessed = {...roll.witnessed, command: commandHash(JSON.stringify(roll.closed))};
    const sender = {seat: roll.closed.seat, entropy: roll.closed.id};
    witnessed.digest = digestOf(roll.seq, roll.prev, sender, witnessed);
    return {
        ...vectors,
        sha256: vectors.sha256.map(({text}) => ({text, digest: sha256(text)})),
        canonical: vectors.canonical.map(({json}) => ({json, canonical: canonical(json)})),
        dice: vectors.dice.map(({seed, dice}) => ({
            seed, dice: dice.map(([sides], index) => [sides, faceOf(seed, index, sides)]),
        })),
        witnessed: {...roll, witnessed},
        commit: {...vectors.commit, seal, hash, sum: checksum(hash, canonical(JSON.stringify(shown)))},
    };
}"""
VERIFY = """async ([text, origin, evidence, receipts, isCurrent]) => {
    const load = (name) => import(`./static/audit/${name}.js`);
    const {verify, readEvidence, parseReceipt, Unreadable} =
        Object.assign({}, ...await Promise.all(["verify", "evidence", "verdict"].map(load)));
    try {
        const {header, updates, fault, ...verdict} = await verify(text, {
            origin: origin ?? undefined,
            evidence: async () => (evidence ? [await readEvidence(new Blob([evidence]))] : []),
            receipts: receipts.map(parseReceipt),
            isCurrent,
        });
        const {seq, problem, where} = fault ?? {};
        return JSON.stringify({...verdict, fault: fault && {seq, problem, where}});
    } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        return JSON.stringify({unreadable: error.message});
    }
}"""
_OF_PYTHON_ALONE = ("fight", "rules", "copy", "checks", "notes")
_NO_RULES = "That each move is the command that was sent, decided by the rules. A browser knows no rules"
_OLD_BOARD = "That the board in a replay"
_OLD_STORY = "What the GM alone was told."


def in_python(text, origin, evidence, receipts, is_current):
    try:
        kept = [Evidence.read(evidence.encode())] if evidence else []
        now = time.time_ns() // 1_000_000
        auditor = Auditor([*map(Receipt.parse, receipts)], evidence=kept, is_current=is_current, now=now)
        verdict = auditor.audit(io.BytesIO(text.encode()), origin and io.BytesIO(origin.encode()))
    except Unreadable as error:
        return {"unreadable": str(error)}
    return {key: value for key, value in as_json(verdict).items() if key not in _OF_PYTHON_ALONE}


async def both(page, log, origin=None, evidence=None, receipts=(), is_current=False):
    """Python's verdict, and the browser's."""
    log, origin = (text_of(each) if isinstance(each, list) else each for each in (log, origin))
    evidence = evidence and json.dumps({"evidence": "overbear", "fight": "fight", **evidence})
    given = [log, origin, evidence, list(receipts), is_current]
    return in_python(*given), json.loads(await page.evaluate(VERIFY, given))


def less_the_rules(python, browser):
    """What only the rules can prove of a GM's copy, the browser must say that it has not."""
    if not any(each.startswith("The rules were followed") for each in python.get("proved", ())):
        return python, browser
    assert any(each.startswith(_NO_RULES) for each in browser["not_proved"])
    needs_rules = ("The rules were followed",)
    if any(each.startswith(_OLD_BOARD) for each in browser["not_proved"]):
        needs_rules += ("A replay shows", "From commit")
    for verdict in (python, browser):
        verdict["proved"] = [each for each in verdict["proved"] if not each.startswith(needs_rules)]
    browser["not_proved"] = [e for e in browser["not_proved"] if not e.startswith((_NO_RULES, _OLD_BOARD))]
    return python, browser


async def agreed(page, log, **exhibits):
    python, browser = less_the_rules(*await both(page, log, **exhibits))
    assert browser == python
    return python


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
    for rules, fight in product(RULE_SETS, (finished_fight, witnessed_fight)):
        for seat, for_replay in (("gm", False), ("gm", True), ("p1", False), (None, False)):
            yield lines_of(fight(rules), seat, for_replay)


def meddled_with():
    table = duel(caitlyn(), dray(hp=90, morale=20), combatant("lurker", "foes", "0420", hidden=True))
    ana = table.seat("Ana", "caitlyn")
    attack = {"actor": "caitlyn", "target": "dray"}
    table.do("note_device", seat="server", seat_=ana, device="spare")
    table.do("configure", player_dice=True).do("attack", **attack, seat=ana, rolls=[2]).do("undo")
    table.do("attack", **attack, rolls=None, modifier=4).do("undo").do("attack", **attack, rolls=[19, 3])
    for _ in range(2):
        table.do("morale", side="foes", rolls=None).do("roll", dice="d4", seat=ana)
    table.do("damage", actor="lurker", amount=1).do("undo").do("roll", dice="d6", rolls=[6], secret=True)
    return (
        table.do("end_turn").do("attack", actor="dray", target="caitlyn", rolls=[1]).do("undo").do("finish")
    )


async def test_it_gives_the_test_vectors(page):
    assert await page.evaluate(ON_THE_VECTORS, VECTORS) == VECTORS


async def test_they_agree_on_honest_logs(page):
    for log in honest_logs():
        assert (await agreed(page, log))["fault"] is None


async def test_they_agree_on_pictures(page):
    id = id_of_text("salt", "c21hbGw=", "ZnVsbA==")
    picture = {"image": id, "salt": "salt", "small": "c21hbGw=", "full": "ZnVsbA=="}
    table = duel(caitlyn(image=id), dray()).do("map", image=id).do("edit", actor="dray", set={"image": id})
    log = lines_of(table)
    for sound in (picture, dict(sorted(picture.items()))):
        verdict = await agreed(page, [*log, sound])
        assert (verdict["fault"], verdict["remarks"]) == (None, [])
    for change in ({"full": "ZmFsbA=="}, {"image": "0" * 64}, {"salt": 7}, {"more": ""}):
        assert "picture" in (await agreed(page, [*log, picture | change]))["fault"]["problem"]
    assert "picture" in (await agreed(page, text_of([*log, picture])[:-9]))["fault"]["problem"]
    found = "async (lines) => [...(await import('./static/audit/pictures.js')).picturesIn(lines)]"
    ((key, addresses),) = await page.evaluate(
        found, text_of([*log, picture | {"salt": ""}, picture]).splitlines()
    )
    assert (key, addresses["full"]) == (id, "data:image/webp;base64,ZnVsbA==")


async def test_they_agree_on_what_is_worth_a_look(page):
    routine = await page.evaluate("async () => (await import('./static/audit/remarks.js')).ROUTINE")
    assert set(routine) == ROUTINE
    for seat in ("gm", "p1", None):
        kinds = {each["kind"] for each in (await agreed(page, lines_of(meddled_with(), seat)))["remarks"]}
        assert kinds == {"new device", "extra draw", "GM edit", "typed dice", "undo", "modifier"}


async def test_they_agree_on_a_match_with_sides_chats_commentary_and_a_declared_result(page):
    table = duel()
    ana, _ = table.seat("Ana", "caitlyn"), table.seat("Bo", "dray")
    table.do("link_sides", sides=["party", "foes"]).do("colours", colours={"foes": "pink"})
    table.do("say", seat=ana, text="Left!", side="party").do("say", seat="commentator", text="Bold.")
    table.do("finish", result="forfeit", side="foes")
    for is_published in (False, True):
        if is_published:
            table.do("publish")
        for seat in ("gm", "p1", "p2", None):
            verdict = await agreed(page, lines_of(table, seat, for_replay=True))
            assert (verdict["fault"], [each["kind"] for each in verdict["remarks"]]) == (
                None,
                ["declared result"],
            )


async def test_they_agree_on_dice_that_are_partly_typed_or_partly_told(page):
    burst = {"name": "Burst", "range": 9, "radius": 3, "damage": "1d6", "save": "spell"}
    table = duel(caitlyn("0510", powers=[burst]), dray(), combatant("lurker", "foes", "0519", hidden=True))
    ana = table.seat("Ana", "caitlyn")
    table.do("configure", player_dice=True)
    table.do("use", seat=ana, actor="caitlyn", power="Burst", at="0518", rolls=[3, 1]).do("finish")
    assert "rolled 1 secret die" in str(await agreed(page, lines_of(table)))

    log = lines_of(duel().do("roll", dice="3d20", rolls=None), None)
    del log[-1]["open"]["told"][0]["rolls"]
    assert "with nothing told of them" in str(await agreed(page, rehashed(log)))


async def test_they_agree_on_a_campaigns_fights(page):
    for log in fights_of_campaigns():
        python, browser = less_the_rules(*await both(page, log.decode()))
        assert (browser, browser["fault"]) == (python, None)


async def test_they_agree_on_what_earlier_releases_exported(page):
    for export in EXPORTS:
        python, browser = less_the_rules(*await both(page, content(export).decode()))
        if any(each.startswith(_OLD_STORY) for each in browser["not_proved"]):
            browser["not_proved"] = [
                each for each in browser["not_proved"] if not each.startswith(_OLD_STORY)
            ]
            for verdict in (python, browser):
                del verdict["worth_a_look"], verdict["summary"]
                verdict["remarks"] = sorted((r["seq"], r["kind"], r["who"]) for r in verdict["remarks"])
        assert browser == python, name_of(export)
        assert browser["fault"] is None


async def test_they_agree_on_forgeries(page):
    forged = list(forgeries.sealing_more_than_whispers())
    for seat in ("gm", None):
        for fight, for_replay, forges in (
            (finished_fight(), False, forgeries.OF_THE_DICE),
            (finished_fight(), False, [forgeries.a_better_secret_die] * (seat == "gm")),
            (finished_fight(), True, forgeries.OF_THE_DISPLAY),
            (witnessed_fight(), False, OF_THE_WITNESSES),
        ):
            for forge in forges:
                seq = forge(lines := lines_of(fight, seat, for_replay))["seq"]
                forged.append((rehashed(lines), seq))
    for log, seq in forged:
        assert (await agreed(page, log))["fault"]["seq"] == seq


async def test_they_agree_on_damaged_files(page):
    random = Random(1)
    for seat in ("gm", None):
        lines = lines_of(finished_fight(), seat)
        text = text_of(lines)
        damaged = [
            lines[1:],
            lines[:9],
            lines[:9] + lines[8:],
            lines[:8] + lines[9:],
            text[:-40],
            f"{text}[]",
        ]
        damaged += [text.replace('"faces":', '"faces": [20], "faces":', 1), text.replace('"prev"', '"last"')]
        for _ in range(25):
            lines = lines_of(finished_fight(), seat)
            container, key = random.choice(list(places(random.choice([lines[0], *lines[:12]]))))
            container[key] = random.choice(other_than(container[key]))
            damaged.append(lines)
        for log in damaged:
            python, browser = await both(page, log)
            assert browser == python and python.get("fault", "unreadable")


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_they_agree_on_a_public_copy_whatever_a_forger_changes(page, rules):
    """VERIFIER_CHANGES=500 tries more."""
    random = Random(rules)
    old = content(log_of("1.0.0-complete", f"{rules}-tour", "player")).decode()
    for text in (old, text_of(lines_of(witnessed_fight(rules), "p1"))):
        for _ in range(int(os.environ.get("VERIFIER_CHANGES", "20"))):
            lines = [json.loads(line) for line in text.rstrip().split("\n")[:60]]
            line = random.choice(lines[1:])
            container, key = random.choice(list(places(line[random.choice(["open", "open", "shown"])])))
            # To a browser 2.0 is 2, and nothing is told or shown otherwise for it.
            container[key] = random.choice(
                [v for v in other_than(container[key]) if type(v) is not float] or [0]
            )
            if "view" in lines[1]["open"] and random.random() < 0.7:
                line["shown"]["patch"] = line["open"].get("patch", [])
            # Every later witness would give the change away.
            await agreed(page, rehashed(lines[: line["seq"] + 1]))


async def test_they_agree_on_sums(page):
    problems = set()
    created = lines_of(FightDriver("hex"), None)
    changes = [{"total": 3}, {"total": None}, {"needed": 14}, {"needs": (), "needed": 30}, {"hit": False}]
    changes += [
        {"modifiers": ()},
        {"note": None},
        {"faces": (1,), "total": 4, "hit": False},
        {"under": False},
    ]
    for (first, *others), change in product([[ATTACK], [DAMAGE], [UNDER], [PUSH, HOLD]], changes):
        rolls = (replace(first, **change), *others)
        dice = [[roll.sides, face] for roll in rolls for face in roll.faces]
        told = as_json([StoryLine("Rolled", "", rolls=rolls, typed=True)])
        opened = {"time": 0, "dice": dice, "typed": True, "told": told}
        log = rehashed([*created, {"open": opened, "seal": "", "shown": {"patch": []}}])
        fault = (await agreed(page, log))["fault"]
        problems.add(fault and re.sub(r"success\b|failure|-?\d+", "", fault["problem"]))
    assert len(problems) == 1 + 6, problems


async def test_they_agree_on_evidence(page):
    fight = witnessed_fight()
    log, answers = lines_of(fight, "p1"), fight.anas_answers
    receipts = [{"seq": seq, "hash": log[seq]["hash"], "time": 1} for seq in (9, len(log) - 1)]
    honest, other = {"receipts": receipts, "answers": answers}, "0" * 64
    short = rehashed(lines_of(fight, "p1")[: answers[-1]["seq"]])
    for words, lines, exhibits in (
        ("This device witnessed", log, {"evidence": honest}),
        ("It takes a receipt", log, {"evidence": {"receipts": [receipts[0] | {"time": 2**50}]}}),
        ("without your answer", log, {"evidence": honest}),
        ("which this copy leaves out", short, {"evidence": honest}),
        ("stops short of the receipt", short, {"evidence": honest, "is_current": True}),
        ("never made", short, {"evidence": {"answers": answers}}),
        ("thrown away", log, {"evidence": {"answers": [answers[0] | {"digest": other}]}}),
        ("twice", log, {"evidence": {"answers": [answers[0], answers[0] | {"digest": other}]}}),
        ("leaves out the answer", log, {"evidence": {"answers": [answers[0] | {"answer": "0" * 32}]}}),
        ("of another fight", log, {"evidence": {"fight": "other"}}),
        ("not the evidence", log, {"evidence": {"answers": [{}]}}),
        ("No receipt covers it", log, {"receipts": [log[9]["hash"]]}),
        ("none matches the receipt", log, {"receipts": [other]}),
        ("not the one on the receipt", log, {"receipts": [f"9:{other}"]}),
    ):
        assert words in str(await agreed(page, lines, **exhibits))


async def test_they_agree_on_forks_and_imports(page):
    origin = finished_fight()
    fork, imported = fork_of(origin, 15), import_of(origin, 15)
    moved = fork_of(origin, 15, lambda command: command["position"]["fighters"][0].update(at="0101"))
    invented = fork_of(origin, 15, lambda command: command["origin"].update(hash="0" * 64))
    for seats in product(("gm", None), repeat=2):
        theirs = lines_of(origin, seats[1])
        for words, table, exhibits in (
            ("Audit the two logs together", fork, {}),
            ("Audit the two logs together", import_of(fork, 1), {}),
            ("starts as he stood there", fork, {"origin": theirs}),
            ("In the origin, round", imported, {"origin": theirs}),
            ("another position", moved, {"origin": theirs}),
            ("never had", invented, {"origin": theirs}),
            ("not sound", fork, {"origin": theirs[:-1]}),
            ("stops short", fork, {"origin": rehashed(lines_of(origin, seats[1])[:9])}),
            ("cannot be read", fork, {"origin": "a recap"}),
            ("neither a fork", origin, {"origin": theirs}),
            (
                "leaves out",
                imported,
                {"evidence": {"receipts": [{"seq": 20, "hash": ""}]}, "is_current": True},
            ),
        ):
            assert words in str(await agreed(page, lines_of(table, seats[0]), **exhibits))


async def test_a_field_that_it_does_not_know_needs_a_later_release(page):
    known = await page.evaluate(
        """async () => Object.entries(await import('./static/audit/fields.js'))
            .map(([name, {names}]) => [name.replace("_", ""), names])"""
    )
    parts = (Open, Header, Pledge, Draw, Witnessed, Witness, Closed, Shown, Origin)
    parts += (StoryLine, Roll, Modifier, Speaker, SecretActs)
    assert dict(known) == {part.__name__.upper(): list(part.__struct_encode_fields__) for part in parts}

    for seat, add in product(("gm", None), forgeries.NEW_PUBLIC_FIELDS.values()):
        add(lines := lines_of(finished_fight(), seat))
        assert "was altered" in (await agreed(page, lines))["summary"]
        assert "needs a later release" in (await agreed(page, rehashed(lines)))["unreadable"]
        assert (await agreed(page, lines[:-1]))["fault"]["seq"] == lines[-1]["seq"]
