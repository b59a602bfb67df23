"""What a GM who is also the host can try with the server as it comes. It fails, or Ana's verdict shows it."""

import json
import shutil
from dataclasses import replace

import pytest

from overbear_clients import Link, download, join
from tests.cheats.dispute import BIG_ROLL, dispute, faces_of, verdict_on
from tests.support.command_line import overbear
from tests.support.sample_fight import rehashed, text_of
from tests.support.serving import Server


async def test_secret_undos_edits_and_typed_dice_are_counted_at_the_finish(server):
    async with dispute(server) as fight:
        for _ in range(3):
            await fight.attack("lurker", 2)
            await fight.undo()
        await fight.gm.command({"do": "edit", "actor": "lurker", "set": {"hp": 50, "max_hp": 50}})
        await fight.attack("lurker", 20, 6)

        during = await fight.verdict()
        assert (during.remarks, during.sealed) == ((), 1 + 7)
        assert any(
            "8 sealed commits" in each and "The finish will count" in each for each in during.not_proved
        )

        await fight.gm.command({"do": "finish"})
        after = await fight.verdict()
    assert after.worth_a_look == (
        "Round 1: 1 secret edit.",
        "Round 1: 4 secret typed rolls.",
        "Round 1: 3 secret undos.",
    )
    assert {(each.seq, each.who) for each in after.remarks} == {(after.commits, "")}
    assert [each.kind for each in after.remarks].count("undo") == 3


@pytest.mark.parametrize("witness", [True, False])
async def test_a_copy_of_the_data_folder_foretells_only_a_roll_that_has_no_witness(serve, tmp_path, witness):
    server = serve()
    async with dispute(server, witness=witness) as fight:
        shutil.copytree(server.data_dir, tmp_path / "copy" / "data")
        with Server(tmp_path / "copy") as copy:
            async with join(replace(fight.gm.link, base=copy.url)) as rehearsal:
                foretold = await faces_of(rehearsal, BIG_ROLL)
        assert (await faces_of(fight.gm, BIG_ROLL) == foretold) != witness
        verdict = await fight.verdict()
    said = " ".join(verdict.proved if witness else verdict.not_proved)
    assert ("This device witnessed 1 open roll" if witness else "the 1 open roll that had no witness") in said


async def test_a_seat_of_his_own_and_a_tried_id_foretell_nothing(serve, tmp_path):
    server = serve()
    async with dispute(server) as fight, join(fight.players_link, "Puppet", witness=False) as puppet:
        shutil.copytree(server.data_dir, tmp_path / "copy" / "data")
        with Server(tmp_path / "copy") as copy:
            async with join(replace(puppet.link, base=copy.url), witness=False) as rehearsal:
                foretold = await faces_of(rehearsal, BIG_ROLL, id="a lucky id")
        assert await faces_of(puppet, BIG_ROLL, id="a lucky id") != foretold


async def test_rolling_again_from_a_backup_fails_against_her_evidence_for_good(serve, tmp_path):
    server = serve()
    async with dispute(server) as fight:
        shutil.copytree(server.data_dir, tmp_path / "backup" / "data")
        rolled = await fight.gm.command(BIG_ROLL)
        await fight.anas_log()
        evidence = fight.ana.evidence
    with Server(tmp_path / "backup") as restored:
        async with join(replace(fight.gm.link, base=restored.url)) as gm:
            await gm.command(BIG_ROLL)
        log = await download(replace(fight.ana.link, base=restored.url))

    assert verdict_on(log, evidence).fault.seq == rolled
    a_first_time_visitors = verdict_on(log)
    assert any("It takes a receipt from that time" in each for each in a_first_time_visitors.not_proved)
    assert not any("receipt" in each for each in a_first_time_visitors.proved)


async def test_a_fork_under_the_same_name_says_so_and_its_origin_shows_the_edit(server, tmp_path):
    async with dispute(server) as fight:
        at = await fight.gm.command({"do": "edit", "actor": "ogre", "set": {"hp": 99, "max_hp": 99}})
        made = await fight.gm.request("fork", name="The ford")
        link = Link(server.url, made["fight"], made["tokens"]["spectator"])
        (tmp_path / "fork.jsonl").write_bytes(await download(link))
        (tmp_path / "origin.jsonl").write_bytes(await fight.anas_log())

    alone = json.loads(overbear("audit", tmp_path / "fork.jsonl", "--json").stdout)
    assert alone["origin"] == {"fight": fight.gm.link.fight, "seq": at, "hash": fight.gm.hash}
    assert alone["worth_a_look"] == ["It is a fork. This fight branches off The ford, in round 1."]
    both = overbear("audit", tmp_path / "fork.jsonl", "--origin", tmp_path / "origin.jsonl").stdout
    assert "In the origin, round 1: By the GM's hand: The GM adjusts Ogre." in both
    assert "branches off The ford" in (await download(link, "md")).decode()


async def test_a_players_link_from_links_shows_as_a_new_device(server):
    async with dispute(server) as fight:
        await fight.gm.command({"do": "configure", "player_dice": True})
        await fight.gm.command({"do": "end_turn"})
        updates = fight.ana.updates()
        token = (await fight.gm.request("links"))["seats"][fight.ana.seat]
        async with join(replace(fight.ana.link, token=token)) as impostor:
            seq = await impostor.command({"do": "attack", "actor": "hero", "target": "ogre"}, rolls=[1])
        while (update := await anext(updates)).seq < seq - 1:
            pass
        assert (update.events[0]["type"], update.events[0]["seat"]) == ("DeviceNoted", fight.ana.seat)
        *_, noted, typed = (await fight.verdict()).worth_a_look
    assert noted == "Round 1: Ana's seat is opened on a new device."
    assert typed.startswith("Round 1: Someone in Ana's seat typed the dice (d20: 1).")


async def test_an_export_with_another_victor_or_another_total_fails(server):
    async with dispute(server) as fight:
        await fight.gm.command({"do": "edit", "actor": "ogre", "set": {"open": True}})
        await fight.attack("ogre", 20, 3)
        log = await fight.anas_log()

    lines = list(map(json.loads, log.splitlines()))
    lines[-1]["shown"]["patch"].append({"op": "replace", "path": "/victor", "value": "foes"})
    assert "replayed otherwise" in verdict_on(text_of(rehashed(lines)).encode()).fault.problem

    lines = list(map(json.loads, log.splitlines()))
    lines[-1]["open"]["told"][0]["rolls"][0]["total"] = 3
    assert "as a total of 3" in verdict_on(text_of(rehashed(lines)).encode()).fault.problem


async def test_undone_misses_are_told_as_a_story_and_counted_in_the_recap(server):
    async with dispute(server) as fight:
        for face in (6, 7):
            await fight.attack("ogre", face)
            await fight.undo()
        await fight.attack("ogre", 18, 4)
        await fight.gm.command({"do": "end_turn"})
        verdict = await fight.verdict()
        recap = (await download(fight.ana.link, "md")).decode()
        report = (await fight.ana.request("report"))["report"]

    story = "Round 1: Ogre missed (typed 6), undone; missed (typed 7), undone; hit (typed 18)."
    assert story in verdict.worth_a_look
    assert [each.kind for each in verdict.remarks if each.kind != "typed dice"] == ["undo", "undo"]
    assert "hit 1 of 1, had 2 rolls undone" in recap
    assert (report["undone_rolls"], [each["undone"] for each in report["combatants"]]) == (2, [0, 2])
