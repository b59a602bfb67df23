"""Live play over real sockets, by Overbear and by the bare relay."""

from collections import Counter
from collections.abc import Callable
from time import perf_counter

from tests.benchmarks.figures import Figures, Row, compared, percentile
from tests.benchmarks.party import Party
from tests.benchmarks.rig import Rig, overbear, relay
from tests.benchmarks.sizes import GROWTH, Sizes
from tests.benchmarks.sockets import OK, PATIENCE_SECONDS, UPDATE, Listener

ARENA_RATE = 20
WARM_UP = 0.25
"""The share of a load's length that is played before it, unmeasured."""


def tables(sizes: Sizes) -> Figures:
    return _beside_the_relay(lambda rig: _flat_out(rig, _seat(rig, sizes.tables), sizes.seconds))


def idle(sizes: Sizes) -> Figures:
    return _beside_the_relay(lambda rig: _flat_out(rig, _seat(rig, 1), sizes.seconds / 2))


def arena(sizes: Sizes) -> Figures:
    return _beside_the_relay(lambda rig: spectacle(rig, sizes))


def many(sizes: Sizes) -> Figures:
    rows = {}
    for count in (sizes.tables, sizes.tables * GROWTH):
        with overbear() as rig:
            Party(rig)  # What the first table alone costs, such as imports, is left out.
            empty = rig.resident_kib()
            parties = _seat(rig, count)
            memory = {"KiB a table": (rig.resident_kib() - empty) / count}
            rows[f"{count:,} tables"] = _flat_out(rig, parties, sizes.seconds) | memory
    return compared(rows)


def _beside_the_relay(load: Callable[[Rig], Row]) -> Figures:
    rows = {}
    for name, start in (("relay", relay), ("Overbear", overbear)):
        with start() as rig:
            rows[name] = load(rig)
    return compared(rows)


def _seat(rig: Rig, tables: int) -> list[Party]:
    parties = []
    for number in range(1, tables + 1):
        parties.append(Party(rig))
        if number % 100 == 0:  # On a slow machine, the first to come must answer a ping before the last does.
            with Listener(client for party in parties for client in party.clients) as listener:
                list(listener.poll(0))
    return parties


def _flat_out(rig: Rig, parties: list[Party], seconds: float) -> Row:
    _play(parties, seconds * WARM_UP)
    began, cpu_before = perf_counter(), rig.cpu_seconds()
    delays = _play(parties, seconds)
    took, cpu = perf_counter() - began, rig.cpu_seconds() - cpu_before
    return {
        "commands/s": len(delays) / took,
        "CPU µs a command": cpu / len(delays) * 1e6,
        "median ms": percentile(delays, 50) * 1e3,
        "p99 ms": percentile(delays, 99) * 1e3,
        "busy %": cpu / took * 100,
    }


def _play(parties: list[Party], seconds: float) -> list[float]:
    """Every party sends a command as soon as its last is answered. Gives how long each waited."""
    party_of = {client: party for party in parties for client in party.clients}
    delays, playing = [], len(parties)
    with Listener(party_of) as listener:
        deadline = perf_counter() + seconds
        for party in parties:
            party.play()
        for client, message in listener:
            if message.startswith(OK):
                party, now = party_of[client], perf_counter()
                delays.append(now - party.sent_at)
                if now < deadline:
                    party.play()
                elif not (playing := playing - 1):
                    break
    return delays


def spectacle(rig: Rig, sizes: Sizes) -> Row:
    party = Party(rig, spectators=0)
    empty = rig.resident_kib()
    spectators = party.admit(sizes.spectators)
    memory = rig.resident_kib() - empty
    _broadcast(party, sizes.spectators, sizes.seconds * WARM_UP)
    cpu_before, bytes_before = rig.cpu_seconds(), spectators[0].bytes_read
    delays = _broadcast(party, sizes.spectators, sizes.seconds)
    return {
        "CPU µs a delivery": (rig.cpu_seconds() - cpu_before) / (len(delays) * sizes.spectators) * 1e6,
        "median ms": percentile(delays, 50) * 1e3,
        "p99 ms": percentile(delays, 99) * 1e3,
        "KiB a connection": memory / sizes.spectators,
        "bytes an update": (spectators[0].bytes_read - bytes_before) / len(delays),
    }


def _broadcast(party: Party, spectators: int, seconds: float) -> list[float]:
    """Commands fall due at a steady rate, so a server that lags is charged for those it held up."""
    commands, watching = max(1, round(seconds * ARENA_RATE)), set(party.clients[-spectators:])
    heard_by_client, heard_of_command = Counter(), Counter()
    delays: list[float] = []
    sent = answered = 0
    with Listener(party.clients) as listener:
        began = perf_counter()
        while len(delays) < commands or answered < commands:
            if (elapsed := perf_counter() - began) > seconds + PATIENCE_SECONDS:
                raise TimeoutError(f"Only {len(delays)} of {commands} updates reached every spectator.")
            wait = sent / ARENA_RATE - elapsed if answered == sent < commands else 1
            if wait <= 0:
                party.play()
                sent += 1
            for client, message in listener.poll(wait):
                if client in watching and message.startswith(UPDATE):
                    number = heard_by_client[client]
                    heard_by_client[client] += 1
                    heard_of_command[number] += 1
                    if heard_of_command[number] == spectators:
                        delays.append(perf_counter() - began - number / ARENA_RATE)
                elif message.startswith(OK):
                    answered += 1
    return delays
