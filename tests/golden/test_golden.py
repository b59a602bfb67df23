"""Fights as earlier releases stored and exported them. They must load, replay and pass audit for ever."""

import json
import shutil

import jsonpatch
import pytest

from overbear_domain.analysis.audit.rules_checker import is_part_of
from overbear_domain.analysis.audit.verdict import Receipt
from overbear_domain.fight.model.commit import VIEW_EDITION
from overbear_domain.fight.projection.history import history_viewer, past_updates
from overbear_domain.fight.projection.view import view
from overbear_domain.fight.stream.snapshot import pack_snapshot, unpack_snapshot
from overbear_domain.log.hash_chain import pack
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.timeline import Timeline
from tests.golden.fights import kinds_of
from tests.golden.record import HOST_KEY, STORE_FILES
from tests.golden.recorded import (
    EXPORTS,
    GMS_LOGS,
    RECORDINGS,
    RELEASES,
    REPLAYS,
    content,
    lines,
    links_of,
    log_of,
    name_of,
)
from tests.support.command_line import overbear
from tests.support.fight import as_json as as_sent
from tests.support.fight import viewer_of
from tests.support.raw_client import RawClient, fetch
from tests.support.sample_fight import audited
from tests.support.serving import Server


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_golden_logs_hold_every_kind_of_command_and_event(rules):
    """After adding one, teach `fights.py` to play it, and record a new folder."""
    recorded = set()
    for header, *commits in map(lines, GMS_LOGS):
        for commit in commits if header["rules"] == rules else ():
            recorded |= {commit["closed"]["command"]["do"], *(e["type"] for e in commit["closed"]["events"])}
    assert recorded == kinds_of(rules)


@pytest.mark.parametrize("log", GMS_LOGS, ids=name_of)
def test_every_check_holds_on_a_gms_log(log):
    header, *commits = lines(log)
    expected = dict.fromkeys(["chain", "open dice", "secret dice", "rules", "receipt"], "holds")
    # No release can prove typed dice, nor secret ones before the finish.
    if any(commit["open"].get("typed") for commit in commits):
        expected["open dice"] = "partly"
    drawn = [
        die for each in commits if not each["closed"].get("typed") for die in each["closed"].get("dice", ())
    ]
    if any(secret for *_, secret in drawn) and not any("veils" in commit["open"] for commit in commits):
        expected["secret dice"] = "not checked"

    verdict = audited(content(log), Receipt(header["head"]))

    assert verdict.fault is None
    assert {check.name: check.result for check in verdict.checks}.items() >= expected.items()


@pytest.mark.parametrize("export", [each for each in EXPORTS if each not in GMS_LOGS], ids=name_of)
def test_a_public_copy_or_a_page_passes_audit(export):
    verdict = audited(content(export))
    assert verdict.fault is None
    assert verdict.commits > 0


@pytest.mark.parametrize("store", STORE_FILES)
@pytest.mark.parametrize("release", RELEASES)
def test_a_data_folder_opens_whole_to_its_old_links(tmp_path, release, store):
    shutil.copytree(RECORDINGS / release / store, tmp_path / "data")
    has_key = (tmp_path / "data" / "host-key").exists()
    with Server(tmp_path, "--rate-limit", "0", store=store, host_key=None if has_key else HOST_KEY) as server:
        links = links_of(release)
        with RawClient(server) as as_json:
            assert len(as_json.must("fights", key=HOST_KEY)["fights"]) == len(links)
        for name, tokens in links.items():
            header, *commits = lines(log_of(release, name, "gm"))
            log = fetch(server, f"/f/{tokens['fight']}/export.jsonl", Authorization=f"Bearer {tokens['gm']}")[
                2
            ]
            assert stored(map(json.loads, log.splitlines()[1:])) == stored(commits)
            join_with_each(server, tokens, {"seq": header["commits"], "hash": header["head"]})


@pytest.mark.parametrize("backup", sorted(RECORDINGS.glob("*/*.backup")), ids=name_of)
def test_a_backup_is_restored_whole_and_its_fights_play_on(tmp_path, backup):
    release = backup.parent.name
    links = links_of(release)

    restoring = overbear("restore", backup, "--data-dir", tmp_path / "data", "--store", "sqlite")

    assert (restoring.returncode, restoring.stdout) == (0, f"Restored {len(links)} fights.\n")
    with Server(tmp_path, "--rate-limit", "0", host_key=None) as server:
        for name, tokens in links.items():
            header = lines(log_of(release, name, "gm"))[0]
            with RawClient(server) as as_json:
                receipt = {"seq": header["commits"], "hash": header["head"]}
                assert not as_json.must("join", fight=tokens["fight"], token=tokens["gm"], receipt=receipt)[
                    "reset"
                ]
                as_json.do("roll", dice="1d20")


@pytest.mark.parametrize("log", REPLAYS, ids=name_of)
def test_a_fight_replays_to_the_views_that_were_shown(log):
    """A later release may add fields, and may not drop or change one."""
    commits = lines(log)[1:]
    name, role, *_ = log.name.split(".")
    timeline = Timeline()
    for commit in stored(lines(log_of(log.parent.name, name, "gm"))[1:]):
        timeline.read(pack(commit))
    viewer = history_viewer(timeline.fight, viewer_of({"gm": "gm", "player": "p1", "spectator": None}[role]))
    then, now = {}, {}
    for commit, update in zip(commits, past_updates(timeline.steps(), viewer), strict=True):
        then = jsonpatch.apply_patch(then, commit["shown"]["patch"], in_place=True)
        now = jsonpatch.apply_patch(now, as_sent(update.patch), in_place=True)
        assert now == as_sent(view(timeline.at(commit["seq"]), viewer, live=False))
        assert now["combatants"].keys() == then["combatants"].keys()
        assert is_part_of(then, now), f"commit {commit['seq']}: {jsonpatch.make_patch(then, now)}"
        if commits[0]["open"].get("view") == VIEW_EDITION:
            assert then == now, "An old fight's view has gained a field, so VIEW_EDITION must rise."


@pytest.mark.parametrize("log", GMS_LOGS, ids=name_of)
def test_every_moment_reads_back_from_a_snapshot(log):
    timeline = Timeline()
    for commit in stored(lines(log)[1:]):
        timeline.read(pack(commit))
        assert unpack_snapshot(pack_snapshot(timeline.snapshot()), RULE_SETS) == timeline.snapshot()


def stored(commits):
    return [{part: commit[part] for part in ("seq", "prev", "hash", "open", "closed")} for commit in commits]


def join_with_each(server, tokens, receipt):
    """The players' link would take a seat, so it only looks."""
    fight = tokens["fight"]
    with RawClient(server) as as_json:
        as_json.must("invitation", fight=fight, token=tokens["player"])
        for token in tokens.get("revoked", ()):
            assert as_json.refusal("invitation", fight=fight, token=token) == "forbidden"
    for holder in tokens.keys() - {"fight", "player", "revoked"}:
        with RawClient(server) as as_json:
            assert not as_json.must("join", fight=fight, token=tokens[holder], receipt=receipt)["reset"]
