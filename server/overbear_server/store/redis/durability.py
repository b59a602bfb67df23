"""Whether a Redis keeps what it acknowledges, and what a write must wait for so that it does."""

from typing import Any

from msgspec import Struct
from redis.exceptions import ResponseError

from overbear_server.store.protocol import Safety, Unavailable
from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import Command, RedisConnection, read_info, unavailable
from overbear_server.store.redis.topology import Topology

SETTINGS = (
    "appendonly",
    "appendfsync",
    "no-appendfsync-on-rewrite",
    "aof-load-truncated",
    "maxmemory-policy",
)
FSYNC_TIMEOUT_MS = 2500

WAIT_FOR_FSYNC: Command = ("WAITAOF", 1, 0, FSYNC_TIMEOUT_MS)


class CanLoseCommits(Unavailable):
    """The message names each setting at fault, and its cure."""


class Durability(Struct, frozen=True):
    """What one master needs, beyond its reply, before a write counts as stored."""

    replicas: int
    waits_for_fsync: bool
    warnings: tuple[str, ...]


class _Risk(Struct, frozen=True):
    setting: str
    safe: str
    harm: str


_NO_FILE = _Risk("appendonly", "yes", "a restart loses whole fights")
_EVICTION = _Risk("maxmemory-policy", "noeviction", "it deletes fights when memory runs short")
_LATE_FSYNC = _Risk("appendfsync", "always", "a power cut loses the latest commands")
_REWRITE = _Risk("no-appendfsync-on-rewrite", "no", "a power cut in a rewrite loses the latest commands")
_TORN_TAIL = _Risk("aof-load-truncated", "no", "a crash in the middle of a write can cost later commands")


def barrier(tag: str) -> Command:
    """A write that means nothing, for a wait to wait for."""
    return "SET", layout.scratch_key(tag, "barrier"), "", "PX", FSYNC_TIMEOUT_MS


async def inspect(
    connection: RedisConnection, topology: Topology, safety: Safety, tag: str, earlier: Durability | None
) -> Durability:
    """Raises `CanLoseCommits`, unless that is accepted.

    `tag` is a hash tag that falls to this master. `earlier` is the last finding on this same connection, and
    spares what is slow and holds until a restart.
    """
    info, settings = await _settings(connection)
    name, warnings = f"Redis at {connection.address}", []
    risks = _risks(settings)
    hidden = [risk for risk in (_NO_FILE, _EVICTION, _LATE_FSYNC, _REWRITE) if risk.setting not in settings]

    waits_for_fsync = False
    if _NO_FILE not in risks and not safety.accepts_loss:
        if {_LATE_FSYNC, _REWRITE} & {*risks, *hidden} and settings.get("appendfsync") != "no":
            is_known = earlier is not None and earlier.waits_for_fsync
            waits_for_fsync = is_known or await _can_wait_for_fsync(connection, tag)
            if waits_for_fsync:
                risks = [risk for risk in risks if risk not in (_LATE_FSYNC, _REWRITE)]
                hidden = [risk for risk in hidden if risk not in (_LATE_FSYNC, _REWRITE)]
            elif _LATE_FSYNC in hidden:
                risks.append(_LATE_FSYNC)
        may_keep_torn_tail = settings.get(_TORN_TAIL.setting) != _TORN_TAIL.safe
        if may_keep_torn_tail and (earlier or await _rewrite_after_restart(connection, info)):
            risks = [risk for risk in risks if risk is not _TORN_TAIL]

    if risks:
        findings = "; ".join(_finding(risk, settings) for risk in risks)
        cures = ", ".join(f"{risk.setting} {risk.safe}" for risk in risks)
        finding = f"{name} can lose commits: {findings}. Set {cures} in its configuration"
        if any(risk in hidden for risk in risks):
            finding += ", and allow CONFIG GET or use Redis 7.2 or later"
        if not safety.accepts_loss:
            raise CanLoseCommits(f"{finding}, or give --accept-data-loss")
        warnings.append(f"{finding}.")
    if hidden:
        wanted = ", ".join(f"{risk.setting} {risk.safe}" for risk in hidden)
        warnings.append(f"{name} does not show all its settings. Make sure of {wanted}.")
    if waits_for_fsync and settings.get("appendfsync") == "everysec":
        warnings.append(
            f"{name} syncs once a second, and each command waits for that. Set appendfsync always."
        )

    replicas = int(await _can_fail_over(connection, topology, info))
    if safety.replicas == 0 and replicas:
        warnings.append(f"With --wait-replicas 0, a failover of {name} loses the latest commands.")
    return Durability(
        replicas if safety.replicas is None else safety.replicas, waits_for_fsync, tuple(warnings)
    )


async def _settings(connection: RedisConnection) -> tuple[dict[str, str], dict[str, str]]:
    """What INFO says, and those of `SETTINGS` that can be had. Hosted services often close CONFIG."""
    reply, *values = await connection.exchange([("INFO",), *(("CONFIG", "GET", name) for name in SETTINGS)])
    info, settings = read_info(reply), {}
    if "aof_enabled" in info:
        settings["appendonly"] = "yes" if info["aof_enabled"] == "1" else "no"
    if "maxmemory_policy" in info:
        settings["maxmemory-policy"] = info["maxmemory_policy"]
    for name, value in zip(SETTINGS, values, strict=True):
        if isinstance(value, list) and len(value) == 2:
            settings[name] = value[1].decode()
    return info, settings


def _risks(settings: dict[str, str]) -> list[_Risk]:
    every = (_NO_FILE, _LATE_FSYNC, _REWRITE, _TORN_TAIL, _EVICTION)
    risks = [risk for risk in every if settings.get(risk.setting, risk.safe) != risk.safe]
    # These policies evict only keys that expire, and no stream does.
    if settings.get(_EVICTION.setting, "").startswith("volatile-"):
        risks.remove(_EVICTION)
    return risks


def _finding(risk: _Risk, settings: dict[str, str]) -> str:
    if risk.setting in settings:
        return f"{risk.setting} is {settings[risk.setting]}, so {risk.harm}"
    return f"{risk.setting} cannot be read, and unless it is {risk.safe} {risk.harm}"


async def _can_wait_for_fsync(connection: RedisConnection, tag: str) -> bool:
    """Whether Redis has WAITAOF, as it does from 7.2, and confirms a write in time."""
    written, synced = await connection.exchange([barrier(tag), WAIT_FOR_FSYNC])
    if isinstance(synced, ResponseError):
        # A replica refuses both, and may be the master in a moment.
        if isinstance(written, ResponseError) and "unknown command" not in str(synced):
            raise unavailable(connection.address, written)
        return False
    return bool(synced[0] == 1)


async def _rewrite_after_restart(connection: RedisConnection, info: dict[str, str]) -> bool:
    """Makes `aof-load-truncated yes` safe, if Redis lets us.

    Under it a restart keeps the start of a transaction that a crash cut short, and the restart after that
    runs it in place of what was acknowledged meanwhile. A rewrite in between drops it.
    """
    has_rewritten = info.get("aof_last_rewrite_time_sec", "-1") != "-1"
    if has_rewritten and info.get("aof_last_bgrewrite_status") == "ok":
        return True
    (reply,) = await connection.exchange([("BGREWRITEAOF",)])
    return not isinstance(reply, ResponseError) or "already in progress" in str(reply)


async def _can_fail_over(connection: RedisConnection, topology: Topology, info: dict[str, str]) -> bool:
    """A replica that is cut off counts where it can still be promoted, since that is what loses the most."""
    if topology.url.service is not None or any("state=online" in value for value in info.values()):
        return True
    if not topology.is_cluster:
        return False
    (reply,) = await connection.exchange([("CLUSTER", "NODES")])
    return _has_a_replica(reply)


def _has_a_replica(nodes: Any) -> bool:
    """Each line of CLUSTER NODES begins with a node's id, its address, its flags and its master's id."""
    rows = [line.split() for line in nodes.splitlines()] if isinstance(nodes, bytes) else []
    own = {row[0] for row in rows if b"myself" in row[2]}
    return any(row[3] in own for row in rows)
