"""`overbear audit`, `export` and `replay`."""

import json

import pytest

from overbear_clients import Link, download, join
from tests.support.command_line import overbear
from tests.support.programs import free_port
from tests.support.sample_fight import LURKER, SampleFight, exported, finished_fight


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "fight.jsonl"
    path.write_bytes(exported(finished_fight(), "jsonl"))
    return path


@pytest.mark.smoke
def test_a_sound_file_exits_0_and_lists_who_had_a_hand_in_it(log):
    fight = finished_fight().fight
    done = overbear("audit", log, "--receipt", f"{fight.seq}:{fight.hash}")
    assert (done.returncode, done.stderr) == (0, "")
    headings = [line for line in done.stdout.splitlines() if line.endswith(":")]
    assert headings == ["Proved:", "Not proved:", "Worth a look:"]
    assert ": GM typed the dice (d20: 17). GM rolls 1d20: 17.\n" in done.stdout
    assert done.stdout.endswith(f"to hold later copies against: {fight.seq}:{fight.hash}\n")


def test_an_altered_file_exits_1_and_names_the_commit(log):
    log.write_bytes(log.read_bytes().replace(b'"Bo"', b'"Cy"', 1))
    done = overbear("audit", log)
    assert (done.returncode, done.stdout.startswith("NOT SOUND. The fault is in ")) == (1, True)
    assert done.stdout.endswith("Commit 4 was altered after it was recorded.\n")
    assert json.loads(overbear("audit", log, "--json").stdout)["fault"]["seq"] == 4
    done = overbear("replay", log)
    assert (done.returncode, "Ana takes a seat" in done.stdout, "Bo takes" in done.stdout) == (1, True, False)


def test_a_wrong_receipt_exits_1(log):
    done = overbear("audit", log, "--receipt", f"5:{'0' * 64}")
    assert (done.returncode, "Commit 5 is not the one on the receipt" in done.stdout) == (1, True)


def test_what_cannot_be_read_exits_2_with_one_line(log, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy rope.")
    nobody = f"http://127.0.0.1:{free_port()}/f/fight#s3cret"
    for arguments in (
        [tmp_path / "notes.txt"],
        [tmp_path / "gone"],
        [tmp_path],
        [nobody],
        [log, "--receipt=x"],
    ):
        done = overbear("audit", *arguments)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert "s3cret" not in done.stderr


def test_a_log_can_come_down_a_pipe(log):
    assert overbear("audit", "/dev/stdin", typed=log.read_text("utf-8")).returncode == 0


def test_replay_reads_a_page_back_as_its_viewer_saw_the_fight(tmp_path):
    page = tmp_path / "fight.html"
    page.write_bytes(exported(finished_fight(), "html", None))
    story = overbear("replay", page).stdout
    assert "takes 1 damage. (GM) (undone)" in story
    assert "Caitlyn (party) dealt" in story
    assert LURKER not in story
    first_round = overbear("replay", page, "--round", "1").stdout
    assert ("Caitlyn" in first_round, "takes a seat" in first_round) == (True, False)


@pytest.mark.parametrize("command", ["audit", "replay"])
def test_nobodys_words_reach_the_terminal_as_codes(tmp_path, command):
    sample = SampleFight(moves=0).do("rule", text="\x1b[2J[red]Sound.\nSound.\x9b")
    (tmp_path / "fight.jsonl").write_bytes(exported(sample, "jsonl"))
    printed = overbear(command, tmp_path / "fight.jsonl").stdout
    assert "\ufffd[2J[red]Sound. Sound.\ufffd" in printed


async def test_a_link_is_exported_audited_and_replayed(duel, tmp_path):
    async with join(duel.gm) as table:
        await table.command({"do": "start"})
        receipt = f"{table.seq}:{table.hash}"
    for extension in ("jsonl", "html", "md", "csv"):
        assert overbear("export", duel.spectator, "-o", tmp_path / f"fight.{extension}").returncode == 0
    assert "Initiative" in (tmp_path / "fight.csv").read_text("utf-8")
    assert receipt in (tmp_path / "fight.md").read_text("utf-8")
    for source in (duel.gm, duel.player, tmp_path / "fight.jsonl", tmp_path / "fight.html"):
        assert overbear("audit", source, "--receipt", receipt).returncode == 0
    assert "The fight begins." in overbear("replay", duel.spectator).stdout


async def test_the_gm_exports_a_copy_to_share_or_one_that_only_he_can_read(duel, tmp_path):
    async with join(duel.gm) as table:
        await table.command({"do": "rule", "text": "Mind the gap."})
        await table.command({"do": "roll", "dice": "1d97", "secret": True})
    own, public = tmp_path / "own.md", tmp_path / "public.md"
    assert "holds the GM's secrets" in overbear("export", duel.gm, "-o", own).stdout
    assert "secrets" not in overbear("export", duel.gm, "--public", "-o", public).stdout
    assert ("d97" in own.read_text("utf-8"), own.stat().st_mode & 0o777) == (True, 0o600)
    assert public.read_bytes() == await download(duel.spectator, "md")


async def test_a_failed_export_says_why_and_leaves_the_old_file(duel, log):
    before = log.read_bytes()
    done = overbear("export", Link(duel.gm.base, duel.gm.fight, "wrong"), "-o", log)
    assert (done.returncode, done.stderr.count("\n"), log.read_bytes()) == (1, 1, before)
    assert ".jsonl, .html, .md or .csv" in overbear("export", duel.gm, "-o", log.with_suffix(".pdf")).stderr
