"""What a host can try by changing the server's code."""

import pytest
from msgspec.structs import replace

from overbear_clients import download, join
from overbear_domain.fight.stream import proposal
from overbear_domain.log.envelope import CommandEnvelope
from overbear_domain.log.witnessing import digest_of
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.secrets import new_stamp
from overbear_server.live.witnesses import Witnesses
from tests.cheats.dispute import BIG_ROLL, dispute, verdict_on
from tests.support.embedded import whole_server

ask, decide_with_answers = Witnesses.ask, CommandQueue._decide_with_answers


@pytest.fixture
async def fight():
    with whole_server() as server:
        async with dispute(server) as fight:
            yield fight


async def roll_and_warning(fight):
    updates = fight.ana.updates()
    seq = await fight.gm.command(BIG_ROLL)
    while (update := await anext(updates)).seq < seq:
        pass
    return seq, update.warning


async def test_unchanged_it_gives_her_proof_and_no_alarm(fight):
    _, warning = await roll_and_warning(fight)
    verdict = await fight.verdict()
    assert (warning, verdict.fault) == (None, None)
    assert {check.name: check.result for check in verdict.checks}["witnesses"] == "holds"


async def test_an_answer_passed_off_as_late_shows_in_every_copy_and_is_her_remark(fight, monkeypatch):
    async def hear_nobody(*arguments):
        return tuple(replace(each, answer=None) for each in await ask(*arguments))

    monkeypatch.setattr(Witnesses, "ask", hear_nobody)
    seq, _ = await roll_and_warning(fight)

    anyones, hers = await fight.verdict(with_evidence=False), await fight.verdict()
    assert any(f"asked and not heard (commit {seq}): Ana (1)" in each for each in anyones.not_proved)
    assert [each.seq for each in hers.remarks if each.kind == "witness"] == [seq]
    assert not any("witness" in each for each in hers.proved)


async def test_an_answer_dropped_in_silence_is_a_fault(fight, monkeypatch):
    async def forget_everyone(*arguments):
        await ask(*arguments)
        return ()

    monkeypatch.setattr(Witnesses, "ask", forget_everyone)
    seq, warning = await roll_and_warning(fight)
    assert warning and (await fight.verdict()).fault.seq == seq


async def test_so_is_asking_her_under_a_digest_that_leaves_her_out(fight, monkeypatch):
    async def ask_her_too(witnesses, head, witnessed):
        chosen = tuple(each for each in witnessed.witnesses if each.seat != fight.ana.seat)
        digest = digest_of(head.seq + 1, head.hash, "gm", None, witnessed.command, chosen)
        answered = await ask(witnesses, head, replace(witnessed, digest=digest))
        return tuple(each for each in answered if each.seat != fight.ana.seat)

    monkeypatch.setattr(Witnesses, "ask", ask_her_too)
    async with join(fight.players_link, "Puppet"):
        _, warning = await roll_and_warning(fight)
    assert "left our answer out" in warning
    assert "leaves out the answer that you gave" in (await fight.verdict()).fault.problem


async def test_asking_twice_is_a_fault(fight, monkeypatch):
    async def roll_again(queue, reservation, sender):
        await decide_with_answers(queue, reservation, sender)
        stamp = new_stamp(queue._witnesses.ready())
        again = await queue._decide(reservation.envelope, stamp, sender)
        second = replace(reservation, salt=stamp.salt, witnessed=again.step.commit.open.witnessed)
        return await decide_with_answers(queue, second, sender)

    monkeypatch.setattr(CommandQueue, "_decide_with_answers", roll_again)
    _, warning = await roll_and_warning(fight)
    assert warning and "as a witness twice" in (await fight.verdict()).fault.problem


async def test_abandoning_a_command_for_its_roll_is_a_fault(fight, monkeypatch):
    async def say_something_else(queue, reservation, sender):
        await decide_with_answers(queue, reservation, sender)
        instead = CommandEnvelope("gm", "another", {"do": "say", "text": "Never mind."})
        return await queue._decide(instead, new_stamp(), sender)

    monkeypatch.setattr(CommandQueue, "_decide_with_answers", say_something_else)
    _, warning = await roll_and_warning(fight)
    assert warning and "roll was thrown away" in (await fight.verdict()).fault.problem


async def test_abandoning_it_and_the_fight_with_it_is_her_remark(fight):
    log = await fight.anas_log()
    await roll_and_warning(fight)
    evidence = fight.ana.evidence | {"receipts": []}
    assert "the roll was never made" in verdict_on(log, evidence).worth_a_look[-1]


async def test_an_answer_fitted_to_the_others_is_a_fault_in_any_copy(fight, monkeypatch):
    async def choose_the_puppets(*arguments):
        answered = await ask(*arguments)
        return tuple(
            each if each.seat == fight.ana.seat else replace(each, answer="0" * 32) for each in answered
        )

    monkeypatch.setattr(Witnesses, "ask", choose_the_puppets)
    async with join(fight.players_link, "Puppet"):
        await roll_and_warning(fight)
    assert (
        "other than the one that its witness pledged"
        in (await fight.verdict(with_evidence=False)).fault.problem
    )


async def test_another_command_under_the_same_digest_is_a_fault_for_a_referee(fight, monkeypatch):
    async def roll_other_dice(queue, reservation, sender):
        monkeypatch.setattr(proposal, "command_hash", lambda *_: reservation.witnessed.command)
        envelope = replace(reservation.envelope, command={"do": "roll", "dice": "1d4"})
        return await decide_with_answers(queue, replace(reservation, envelope=envelope), sender)

    monkeypatch.setattr(CommandQueue, "_decide_with_answers", roll_other_dice)
    await roll_and_warning(fight)

    assert any(
        "each move is the command that was sent" in each for each in (await fight.verdict()).not_proved
    )
    token = (await fight.gm.request("links", referee=True))["tokens"]["referee"]
    log = await download(f"{fight.gm.link.base}/f/{fight.gm.link.fight}#{token}")
    assert "another command than its witnesses were shown" in verdict_on(log).fault.problem
