"""Fights as earlier releases stored and exported them. They must load, replay and pass audit for ever."""

import json
import shutil

import jsonpatch
import pytest

from overbear_domain.audit.redeciding import is_part_of
from overbear_domain.rulesets import RULE_SETS
from tests.golden.record import RECORDINGS, STORE_FILES
from tests.support.saga import audited
from tests.support.serving import Server
from tests.support.wire import Wire, fetch

RELEASES = sorted(path.name for path in RECORDINGS.iterdir())
LOGS = sorted(RECORDINGS.glob("*/*.jsonl"))


def test_every_rule_set_has_a_golden_fight():
    assert {log.name.split(".")[0] for log in LOGS} == set(RULE_SETS)


@pytest.mark.parametrize("log", LOGS, ids=lambda log: f"{log.parent.name}/{log.stem}")
def test_an_export_passes_audit(log):
    assert audited(log.read_bytes()).fault is None


@pytest.mark.parametrize("store", STORE_FILES)
@pytest.mark.parametrize("release", RELEASES)
def test_a_data_folder_opens_to_its_old_links_and_replays_to_the_same_views(tmp_path, release, store):
    recording = RECORDINGS / release
    shutil.copytree(recording / store, tmp_path / "data")
    with Server(tmp_path, "--rate-limit", "0", store=store) as server:
        for rules, tokens in json.loads((recording / "links.json").read_text()).items():
            fight = tokens["fight"]
            for role in ("gm", "spectator"):
                header, *commits = map(
                    json.loads, (recording / f"{rules}.{role}.jsonl").read_bytes().splitlines()
                )
                with Wire(server) as wire:
                    assert wire.must("join", fight=fight, token=tokens[role])["hash"] == header["head"]
                    check_views(wire, commits)
                log = fetch(server, f"/f/{fight}/export.jsonl", Authorization=f"Bearer {tokens[role]}")[2]
                verdict = audited(log)
                assert (verdict.fault, verdict.head) == (None, header["head"])


def check_views(wire, commits):
    """A later release may add fields, and may not drop or change one."""
    then, replayed = {}, {}
    for commit, update in zip(commits, wire.history(), strict=True):
        then = jsonpatch.apply_patch(then, commit["shown"]["patch"])
        replayed = jsonpatch.apply_patch(replayed, update["patch"])
        assert replayed == wire.must("view", at=commit["seq"])["view"]
        assert replayed["combatants"].keys() == then["combatants"].keys()
        assert is_part_of(then, replayed), f"commit {commit['seq']}: {jsonpatch.make_patch(then, replayed)}"
