"""How fast fights are loaded, audited and simulated, and how much room they take."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import process_time

from redis import Redis

from overbear_domain.analysis.audit.auditor import audit
from overbear_domain.analysis.audit.log import log_lines
from overbear_domain.analysis.bots import bot_command
from overbear_domain.analysis.simulation import muster, simulate
from overbear_domain.fight.model.ruleset import Sample
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.seats import BOT
from overbear_domain.timeline import Timeline
from overbear_server.store.redis.layout import log_key
from tests.benchmarks.figures import Figures, Row
from tests.benchmarks.logs import Log
from tests.benchmarks.sizes import Sizes
from tests.support.fight import GM
from tests.support.redis import RedisServer


def measure(sizes: Sizes) -> Figures:
    with (
        tempfile.TemporaryDirectory(prefix="overbear-benchmark-") as folder,
        RedisServer(Path(folder)) as redis,
    ):
        return {name: _rates(rules.samples[0], sizes, redis.url) for name, rules in RULE_SETS.items()}


def _rates(sample: Sample, sizes: Sizes, redis_url: str) -> Row:
    logs, commits = [], 0
    while commits < sizes.commits:
        logs.append(_played_out(sample, sizes.commits))
        commits += logs[-1].timeline.seq
    exports = [b"\n".join(log_lines(log.timeline, GM)) + b"\n" for log in logs]
    start, fights = muster(RULE_SETS[sample.rules], sample.combatants, sample.options), sizes.repeats // 4
    return {
        "commits loaded": commits / _cpu_seconds(lambda: [_load(log.timeline.packed) for log in logs]),
        "commits audited": commits / _cpu_seconds(lambda: [_audit(export) for export in exports]),
        "fights simulated": fights / _cpu_seconds(lambda: simulate(start, fights, seed=1)),
        "commits a fight": commits / len(logs),
        "bytes a commit": sum(len(packed) for log in logs for packed in log.timeline.packed) / commits,
        "the same in Redis": sum(_bytes_in_redis(log, redis_url) for log in logs) / commits,
    }


def _played_out(sample: Sample, most_commits: int) -> Log:
    log = Log(sample.rules, sample.commands(), sample.options)
    for side in log.timeline.fight.game.manned_sides():
        log.add({"do": "assign", "side": side, "seat": BOT})
    log.add({"do": "start"})
    while log.timeline.seq < most_commits and (command := bot_command(log.timeline.fight)):
        log.add(command, BOT)
    return log


def _load(commits: list[bytes]) -> None:
    timeline = Timeline()
    for packed in commits:
        timeline.read(packed)


def _audit(export: bytes) -> None:
    verdict = audit(io.BytesIO(export))
    assert verdict.fault is None, verdict.fault


def _bytes_in_redis(log: Log, redis_url: str) -> int:
    log.store(redis_url)
    with Redis.from_url(redis_url) as redis:
        return redis.memory_usage(log_key(log.id), samples=0)


def _cpu_seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began
