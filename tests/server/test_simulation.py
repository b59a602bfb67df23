"""No command is lost or doubled, and every viewer ends with the same fight, and no witness cries foul."""

import pytest

from overbear_domain.timeline import Timeline
from overbear_server.live.command_queue import CommandQueue
from tests.server.simulated.store import Disk
from tests.server.simulated.world import simulate

SEEDS = range(8)


def finds(kind):
    return any(breach.startswith(kind) for seed in SEEDS for breach in simulate(seed).breaches)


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
