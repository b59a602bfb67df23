"""No command is lost or doubled, and every viewer ends with the same fight, and no witness cries foul."""

import pytest
from msgspec.structs import replace

from overbear_domain.campaign import crossing
from overbear_domain.timeline import Timeline
from overbear_server.live.changes import Changes
from overbear_server.live.command_queue import CommandQueue
from overbear_server.live.process_manager import ProcessManager
from tests.server.simulated.campaigns import CampaignWorld
from tests.server.simulated.store import Disk
from tests.server.simulated.world import simulate

SEEDS = range(8)


def finds(kind, world=None):
    return any(breach.startswith(kind) for seed in SEEDS for breach in simulate(seed, world).breaches)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_promise_holds_through_losses_delays_repeats_and_crashes(seed):
    outcome = simulate(seed)
    assert outcome.breaches == []
    assert len(outcome.acknowledged) == 96
    assert outcome.crashes >= 4
    assert outcome.answers > 20


def test_a_seed_always_tells_the_same_story():
    assert simulate(0) == simulate(0) != simulate(1)


def test_without_the_duplicate_check_a_command_happens_twice(monkeypatch):
    accept = Timeline.accept

    def accept_and_forget(timeline, step):
        accept(timeline, step)
        timeline._seq_of.clear()

    monkeypatch.setattr(Timeline, "accept", accept_and_forget)
    assert finds("doubled")


def test_without_the_ids_in_a_snapshot_a_command_happens_twice(monkeypatch):
    snapshot = Timeline.snapshot
    monkeypatch.setattr(Timeline, "snapshot", lambda timeline: replace(snapshot(timeline), id_checksums=b""))
    assert finds("doubled")


def test_without_marks_and_the_sweep_the_hosts_list_falls_behind(monkeypatch):
    monkeypatch.setattr(Changes, "note", lambda *_: None)
    monkeypatch.setattr("overbear_server.lists.summaries.FIRST_SWEEP_SECONDS", 10**6)
    assert finds("unlisted")


@pytest.mark.slow
def test_without_the_head_check_the_log_forks(monkeypatch):
    monkeypatch.setattr(Disk, "is_head", lambda *_: True)
    assert finds("forked")


def test_without_confirming_the_head_a_lagging_server_answers_from_the_past(monkeypatch):
    sync = CommandQueue.sync

    async def trust_what_is_loaded(queue):
        if not queue._timeline.seq:
            await sync(queue)

    monkeypatch.setattr(CommandQueue, "sync", trust_what_is_loaded)
    assert finds("past")


def test_without_reservations_an_honest_race_or_crash_looks_like_cheating(monkeypatch):
    monkeypatch.setattr(Disk, "is_free", lambda disk, fight, previous, _: disk.is_head(fight, previous))
    assert finds("alarm")


@pytest.mark.parametrize("seed", SEEDS)
def test_no_wound_is_lost_or_carried_twice(seed):
    outcome = simulate(seed, CampaignWorld)
    assert outcome.breaches == []
    assert outcome.crashes >= 10
    assert outcome.answers > 0


@pytest.mark.slow
def test_unless_each_server_keeps_watch_a_dead_ones_steps_are_never_taken(monkeypatch):
    async def look_away(*_):
        pass

    monkeypatch.setattr(ProcessManager, "keep_watch", look_away)
    monkeypatch.setattr("overbear_server.handlers.joining._finish_pending_steps", look_away)
    assert finds("stranded", CampaignWorld)


def test_the_simulation_notices_a_wound_that_does_not_come_home(monkeypatch):
    monkeypatch.setattr(crossing, "_survivors", lambda *_: ())
    assert finds("wounds", CampaignWorld)
