"""What a host can try by changing the server's code."""

import pytest

from overbear_clients import download, join
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.witnesses import Witnesses
from tests.cheats import changes
from tests.cheats.dispute import BIG_ROLL, dispute, verdict_on
from tests.support.embedded import whole_server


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
    monkeypatch.setattr(Witnesses, "ask", changes.hear_nobody)
    seq, _ = await roll_and_warning(fight)

    anyones, hers = await fight.verdict(with_evidence=False), await fight.verdict()
    assert any(f"asked and not heard (commit {seq}): Ana (1)" in each for each in anyones.not_proved)
    assert [each.seq for each in hers.remarks if each.kind == "witness"] == [seq]
    assert not any("witness" in each for each in hers.proved)


async def test_an_answer_dropped_in_silence_is_a_fault(fight, monkeypatch):
    monkeypatch.setattr(Witnesses, "ask", changes.forget_everyone)
    seq, warning = await roll_and_warning(fight)
    assert warning and (await fight.verdict()).fault.seq == seq


async def test_so_is_asking_her_under_a_digest_that_leaves_her_out(fight, monkeypatch):
    monkeypatch.setattr(Witnesses, "ask", changes.leave_her_out)
    async with join(fight.players_link, "Puppet"):
        _, warning = await roll_and_warning(fight)
    assert "left our answer out" in warning
    assert "leaves out the answer that you gave" in (await fight.verdict()).fault.problem


async def test_asking_twice_is_a_fault(fight, monkeypatch):
    monkeypatch.setattr(CommandQueue, "_decide_with_answers", changes.roll_again)
    _, warning = await roll_and_warning(fight)
    assert warning and "as a witness twice" in (await fight.verdict()).fault.problem


async def test_abandoning_a_command_for_its_roll_is_a_fault(fight, monkeypatch):
    monkeypatch.setattr(CommandQueue, "_decide_with_answers", changes.say_something_else)
    _, warning = await roll_and_warning(fight)
    assert warning and "roll was thrown away" in (await fight.verdict()).fault.problem


async def test_abandoning_it_and_the_fight_with_it_is_her_remark(fight):
    log = await fight.anas_log()
    await roll_and_warning(fight)
    evidence = fight.ana.evidence | {"receipts": []}
    assert "the roll was never made" in verdict_on(log, evidence).worth_a_look[-1]


async def test_an_answer_fitted_to_the_others_is_a_fault_in_any_copy(fight, monkeypatch):
    monkeypatch.setattr(Witnesses, "ask", changes.choose_the_puppets)
    async with join(fight.players_link, "Puppet"):
        await roll_and_warning(fight)
    assert (
        "other than the one that its witness pledged"
        in (await fight.verdict(with_evidence=False)).fault.problem
    )


async def test_another_command_under_the_same_digest_is_a_fault_for_a_referee(fight, monkeypatch):
    monkeypatch.setattr(CommandQueue, "_decide_with_answers", changes.roll_other_dice)
    await roll_and_warning(fight)

    assert any(
        "each move is the command that was sent" in each for each in (await fight.verdict()).not_proved
    )
    token = (await fight.gm.request("links", referee=True))["tokens"]["referee"]
    log = await download(f"{fight.gm.link.base}/f/{fight.gm.link.fight}#{token}")
    assert "another command than its witnesses were shown" in verdict_on(log).fault.problem
