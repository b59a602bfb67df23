"""Several real redis-servers together: a Cluster, a master with a replica, and Sentinel."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from redis import Redis
from redis.crc import key_slot

from tests.support.programs import free_port, wait_until
from tests.support.redis import RedisServer

SLOTS = 16384
QUICK_REPLICATION = ("--repl-diskless-sync-delay", "0")


def ask(server: RedisServer, *command: str | bytes | int) -> Any:
    """The bare reply to one command."""
    with Redis(port=server.port, host="127.0.0.1", protocol=2, retry=None) as client:
        client.response_callbacks.clear()
        return client.execute_command(*command)


@dataclass
class Cluster:
    masters: list[RedisServer]

    @property
    def url(self) -> str:
        return self.masters[0].url

    def master_of(self, fight: str) -> RedisServer:
        """By the layout at the start."""
        return self.masters[key_slot(fight.encode()) * len(self.masters) // SLOTS]


@contextmanager
def cluster(folder: Path, size: int = 3) -> Iterator[Cluster]:
    with ExitStack() as running:
        masters = []
        for number in range(size):
            bus = free_port()
            flags = ("--cluster-enabled", "yes", "--cluster-port", str(bus), *QUICK_REPLICATION)
            master = running.enter_context(RedisServer(folder / f"master-{number}", *flags))
            slots = [slot for slot in range(SLOTS) if slot * size // SLOTS == number]
            ask(master, "CLUSTER", "ADDSLOTSRANGE", slots[0], slots[-1])
            ask(master, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            for earlier in masters:
                ask(earlier, "CLUSTER", "MEET", "127.0.0.1", master.port, bus)
            masters.append(master)
        wait_until(
            lambda: all(b"cluster_state:ok" in ask(master, "CLUSTER", "INFO") for master in masters),
            "the cluster to form",
        )
        yield Cluster(masters)


@contextmanager
def replicated(folder: Path) -> Iterator[tuple[RedisServer, RedisServer]]:
    """A master, and a replica that has caught up with it."""
    with (
        RedisServer(folder / "master", *QUICK_REPLICATION) as master,
        RedisServer(folder / "replica", "--replicaof", "127.0.0.1", str(master.port)) as replica,
    ):
        # The replica can call its link up before the master counts it.
        wait_until(lambda: b"state=online" in ask(master, "INFO", "replication"), "the replica")
        ask(master, "SET", "replicated", "yes")
        wait_until(lambda: b"master_link_status:up" in ask(replica, "INFO", "replication"), "its link")
        wait_until(lambda: ask(replica, "GET", "replicated") is not None, "the replica to follow")
        ask(master, "DEL", "replicated")
        wait_until(lambda: ask(replica, "GET", "replicated") is None, "the replica to catch up")
        yield master, replica


@dataclass
class SentinelGroup:
    master: RedisServer
    replicas: list[RedisServer]
    sentinel: RedisServer

    @property
    def url(self) -> str:
        return f"redis+sentinel://127.0.0.1:{self.sentinel.port}/fights"


@contextmanager
def watched_by_sentinel(folder: Path) -> Iterator[SentinelGroup]:
    """A master named `fights` with two replicas, so that one is left to wait for after a failover."""
    with ExitStack() as running:
        master = running.enter_context(RedisServer(folder / "master", *QUICK_REPLICATION))
        following = ("--replicaof", "127.0.0.1", str(master.port), *QUICK_REPLICATION)
        replicas = [running.enter_context(RedisServer(folder / f"replica-{n}", *following)) for n in (1, 2)]
        wait_until(lambda: ask(master, "INFO", "replication").count(b"state=online") == 2, "the replicas")

        (folder / "sentinel").mkdir()
        (folder / "sentinel" / "sentinel.conf").write_text(
            f"sentinel monitor fights 127.0.0.1 {master.port} 1\n"
            "sentinel down-after-milliseconds fights 2000\n"
            "sentinel failover-timeout fights 5000\n"
        )
        # Its file, which it rewrites, must be its first argument.
        sentinel = RedisServer(folder / "sentinel", "sentinel.conf", "--sentinel", durable=False)
        running.enter_context(sentinel)

        def knows_both_replicas() -> bool:
            known = ask(sentinel, "SENTINEL", "REPLICAS", "fights")
            return sum(b"ok" in fields for fields in known) == 2

        wait_until(knows_both_replicas, "Sentinel to find the replicas")
        yield SentinelGroup(master, replicas, sentinel)
