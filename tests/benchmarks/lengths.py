"""Whether a long fight costs more than a short one."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice
from random import Random
from time import perf_counter

from overbear_server.live.snapshots import SHORTEST_FIGHT
from tests.benchmarks import melee
from tests.benchmarks.figures import Figures, Row, compared
from tests.benchmarks.logs import Log
from tests.benchmarks.party import Party
from tests.benchmarks.rig import Rig, overbear
from tests.benchmarks.sizes import GROWTH, Sizes
from tests.benchmarks.sockets import OK, Client, Listener, Message


def measure(sizes: Sizes) -> Figures:
    lengths = (sizes.commits, sizes.commits * GROWTH)
    return compared({f"{commits:,} commits": costs(commits, sizes.repeats) for commits in lengths})


def costs(commits: int, repeats: int) -> Row:
    script = melee_script()
    log = Log("hex", islice(script, commits - 1))
    joining = {"fight": log.id, "token": log.gm_token}
    warm_up = Log("hex", islice(melee_script(), SHORTEST_FIGHT))
    warming_up = {"fight": warm_up.id, "token": warm_up.gm_token}
    with overbear() as rig:
        log.store(rig.redis.url)
        warm_up.store(rig.redis.url)
        cpu_ms(rig, rig.connect(), "join", [warming_up])
        replay = cpu_ms(rig, rig.connect(), "join", [joining])
        rig.restart()
        # What the first fight alone costs, such as imports, is left out.
        cpu_ms(rig, rig.connect(), "join", [warming_up])
        gm = rig.connect()
        join = cpu_ms(rig, gm, "join", [joining])
        check = cpu_ms(rig, gm, "view", [{"at": 1}])
        random = Random(commits)
        seeks = [{"at": random.randint(1, commits)} for _ in range(repeats)]
        commands = [{"command": command} for command in islice(script, repeats)]
        row = {
            "command ms": cpu_ms(rig, gm, "command", commands),
            "undo ms": cpu_ms(rig, gm, "command", [{"command": {"do": "undo"}}] * repeats),
            "seek ms": cpu_ms(rig, gm, "view", seeks),
            "cold join ms": join,
            "check behind it ms": check,
            "with no snapshot ms": replay,
        }
    with overbear() as rig:
        log.store(rig.redis.url)
        return row | {"other table's worst ms": _worst_delay(Party(rig), rig.connect(), joining) * 1e3}


def melee_script() -> Iterator[Message]:
    return chain(melee.SETUP, cycle(command for _, command in melee.ROUND))


def cpu_ms(rig: Rig, client: Client, type: str, requests: Sequence[Message]) -> float:
    before = rig.cpu_seconds()
    for fields in requests:
        client.ask(type, **fields)
    return (rig.cpu_seconds() - before) / len(requests) * 1e3


def _worst_delay(party: Party, visitor: Client, joining: Message) -> float:
    """Of the party's commands, for as long as the visitor waits to join another fight."""
    worst, has_joined = 0.0, False
    with Listener([visitor, *party.clients]) as listener:
        visitor.send("join", **joining)
        party.play()
        for client, message in listener:
            if client is visitor:
                has_joined = True
            elif message.startswith(OK):
                worst = max(worst, perf_counter() - party.sent_at)
                if has_joined:
                    break
                party.play()
    return worst
