"""What one request costs everyone else: another table plays on while it is answered."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from http.client import HTTPConnection
from time import perf_counter
from typing import Any

import msgspec

from tests.benchmarks.figures import Figures, Row
from tests.benchmarks.party import Party
from tests.benchmarks.rig import Rig
from tests.benchmarks.sockets import OK, PATIENCE_SECONDS, REFUSED, Client, Listener, Message

PAUSE_SECONDS = 0.005
"""Between the other table's commands, so that a stall may be this much longer than it is measured to be."""
NOTEWORTHY_MS = 50
STALL, CPU_STALL, MEMORY, ANSWER = "stall ms", "stall CPU ms", "peak MiB", "largest answer KiB"


class Bystander:
    """Sends requests, and keeps the worst figures for each kind."""

    def __init__(self, rig: Rig, scene: str, figures: Figures) -> None:
        self.rig = rig
        self._scene, self._figures = scene, figures

    @cached_property
    def _party(self) -> Party:
        """Seated no sooner than needed, since it answers no pings while a scene is being prepared."""
        return Party(self.rig, spectators=0)

    def ask(self, client: Client, type: str, *, may_refuse: bool = False, **fields: Any) -> Message:
        name = fields["command"]["do"] if type == "command" else type
        answer = msgspec.json.decode(self.watch(name, client, lambda: client.send(type, **fields)))
        if answer["type"] == "refused" and not may_refuse:
            raise RuntimeError(f"{self._scene}: {name} was refused. {answer['message']}")
        return answer

    def do(self, client: Client, verb: str, **fields: Any) -> Message:
        return self.ask(client, "command", command={"do": verb, **fields})

    def watch(self, name: str, client: Client, send: Callable[[], object], seconds: float = 0) -> bytes:
        """Until the answer, or with `seconds` for just that long."""
        heard: list[bytes] = []
        end = perf_counter() + (seconds or PATIENCE_SECONDS)

        def is_done() -> bool:
            if perf_counter() > end and not seconds:
                raise TimeoutError(f"{self._scene}: {name} got no answer.")
            return perf_counter() > end if seconds else any(each.startswith((OK, REFUSED)) for each in heard)

        row = self._play(send, is_done, client, heard)
        self._note(name, row | {ANSWER: max(map(len, heard), default=0) / 1024})
        return next((each for each in heard if each.startswith((OK, REFUSED))), b"")

    def download(self, client: Client, fight: str, token: str, extension: str) -> bytes:
        return self.http(f"export.{extension}", client, f"/f/{fight}/export.{extension}", token)

    def http(self, name: str, client: Client, path: str, token: str, upload: bytes | None = None) -> bytes:
        """The client goes on answering pings."""

        def get() -> bytes:
            connection = HTTPConnection("127.0.0.1", self.rig.port, timeout=3 * PATIENCE_SECONDS)
            try:
                headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "gzip"}
                connection.request("POST" if upload else "GET", path, upload, headers)
                if (response := connection.getresponse()).status not in (200, 201):
                    raise RuntimeError(f"{self._scene}: {name} was refused. {response.read()!r}")
                return response.read()
            finally:
                connection.close()

        with ThreadPoolExecutor(1) as thread:
            body = thread.submit(get)
            # A download is streamed from a file, so it is no answer that the server holds.
            self._note(name, self._play(lambda: None, body.done, client, []) | {ANSWER: 0})
            return body.result()

    def _play(
        self,
        send: Callable[[], object],
        is_done: Callable[[], bool],
        asker: Client,
        heard: list[bytes],
    ) -> Row:
        party, rig = self._party, self.rig
        stall = cpu_stall = 0.0
        rig.forget_peak()
        with Listener([*party.clients, asker]) as listener:

            def hear(seconds: float) -> bool:
                """Whether the other table had its answer."""
                messages = list(listener.poll(seconds))
                heard.extend(message for client, message in messages if client is asker)
                return any(client is not asker and message.startswith(OK) for client, message in messages)

            send()
            was_done = False
            # One command more, since what follows an answer, such as freeing it, can stall too.
            while not was_done:
                was_done, before = is_done(), rig.loop_seconds()
                party.play()
                while not hear(1):
                    is_done()
                stall = max(stall, perf_counter() - party.sent_at)
                cpu_stall = max(cpu_stall, rig.loop_seconds() - before)
                hear(PAUSE_SECONDS)
        return {STALL: stall * 1e3, CPU_STALL: cpu_stall * 1e3, MEMORY: rig.peak_kib() / 1024}

    def _note(self, name: str, row: Row) -> None:
        if row[CPU_STALL] > NOTEWORTHY_MS:
            print(f"  {self._scene}: {name} stalls for {row[CPU_STALL]:.0f} ms of CPU", file=sys.stderr)
        self._figures[name] = worst(row, self._figures.get(name, row))


def worst(*rows: Row) -> Row:
    return {column: max(row[column] for row in rows) for column in rows[0]}
