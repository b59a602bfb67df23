"""A store whose calls are delayed, lost on the way there or back, or carried out after the caller gave up."""

import asyncio

from overbear_server.store import Entry, Head, Mark, Row, Unavailable

TIMEOUT_SECONDS = 2
HEAD_SECONDS = 3


class Disk:
    """What the servers share."""

    def __init__(self) -> None:
        self.logs: dict[str, list[Entry]] = {}
        self.secrets: dict[str, bytes] = {}
        self.reservations: dict[tuple[str, str], bytes] = {}
        self.values: dict[tuple[str, str], bytes] = {}
        self.rows: dict[str, Row] = {}
        self.marks: dict[str, Mark] = {}
        self.is_indexed = False
        self.clients: list[SimulatedStore] = []

    def head(self, fight: str) -> Head | None:
        return Head(log[-1].seq, log[-1].hash) if (log := self.logs.get(fight)) else None

    def is_head(self, fight: str, hash: str) -> bool:
        return self.logs[fight][-1].hash == hash

    def is_free(self, fight: str, previous: str, known: bytes) -> bool:
        return self.is_head(fight, previous) and self.reservations.get((fight, previous), known) == known


class SimulatedValues:
    def __init__(self, disk: Disk, call) -> None:
        self._disk, self._call = disk, call

    async def get(self, stream, name):
        return await self._call(lambda: self._disk.values.get((stream, name)))

    async def put(self, stream, name, value):
        return await self._call(lambda: self._put(stream, name, value))

    async def compare_and_set(self, stream, name, expected, value):
        values = self._disk.values
        return await self._call(
            lambda: values.get((stream, name)) == expected and self._put(stream, name, value)
        )

    def _put(self, stream, name, value):
        self._disk.values.pop((stream, name), None)
        if value is not None and stream in self._disk.logs:
            self._disk.values[stream, name] = value
        return stream in self._disk.logs


class SimulatedIndex:
    def __init__(self, disk: Disk, call) -> None:
        self._disk, self._call = disk, call
        self.changes = 0

    async def is_complete(self):
        return await self._call(lambda: self._disk.is_indexed)

    async def declare_complete(self):
        await self._call(lambda: setattr(self._disk, "is_indexed", True))

    async def rows(self, above, below, limit):
        def rows():
            between = [row for row in self._disk.rows.values() if above < row.position < below]
            return sorted(between, key=lambda row: row.position, reverse=True)[:limit]

        return await self._call(rows)

    async def get(self, stream):
        return await self._call(lambda: self._disk.rows.get(stream))

    async def compare_and_set(self, stream, expected, row):
        def swap():
            if is_expected := self._disk.rows.get(stream) == expected:
                self._disk.rows.pop(stream, None)
                self._disk.rows |= {stream: row} if row else {}
            return is_expected

        return await self._call(swap)

    async def mark(self, mark):
        await self._call(lambda: self.add(mark))

    async def marks(self):
        return await self._call(lambda: list(self._disk.marks.values()))

    async def unmark(self, marks):
        if marks:
            await self._call(lambda: [self._disk.marks.pop(mark.nonce, None) for mark in marks])

    def add(self, mark):
        self._disk.marks[mark.nonce] = mark


class SimulatedStore:
    """One server's connection to the disk."""

    def __init__(self, disk: Disk, faults) -> None:
        self._disk, self._faults = disk, faults
        self._loop = asyncio.get_running_loop()
        self._followers = {}
        self._is_cut = False
        self.values = SimulatedValues(disk, self._call)
        self.index = SimulatedIndex(disk, self._call)
        disk.clients.append(self)
        self._repeat_heads()

    def cut(self) -> None:
        """Its server is dead. What was already on its way still arrives."""
        self._is_cut = True
        self._disk.clients.remove(self)

    async def create(self, fight, secrets, entries):
        def create():
            is_new = fight not in self._disk.logs
            if is_new:
                self._disk.logs[fight], self._disk.secrets[fight] = list(entries), secrets
                self.index.add(Mark.after_change(fight))
                self.index.changes += 1
            return is_new

        return await self._call(create)

    async def reserve(self, fight, previous, reservation, known):
        def reserve():
            if is_free := self._disk.is_free(fight, previous, known):
                self._disk.reservations[fight, previous] = reservation
            return is_free

        return await self._call(reserve)

    async def reservation(self, fight, previous):
        return await self._call(lambda: self._disk.reservations.get((fight, previous), b""))

    def append(self, fight, previous, entry, known):
        def append():
            if not self._disk.is_free(fight, previous, known):
                return False
            self._disk.reservations.pop((fight, previous), None)
            self._disk.logs[fight].append(entry)
            for other in self._disk.clients:
                if other is not self and not self._faults.strikes(0.2):
                    other.hint(fight)
            return True

        return self._call(append)

    async def read(self, fight, after, limit):
        return await self._call(lambda: self._disk.logs[fight][after : after + limit])

    async def secrets(self, fight, *, deleted=False):
        return await self._call(lambda: None if deleted else self._disk.secrets.get(fight))

    async def head(self, fight):
        return await self._call(lambda: self._disk.head(fight))

    async def streams(self):
        return await self._call(lambda: list(self._disk.logs))

    async def deletion(self, fight):
        return None

    async def deletions(self):
        return {}

    async def tidy(self):
        """Nothing is ever erased here."""

    async def ping(self):
        await self._call(lambda: None)

    def follow(self, fight, follower):
        self._followers[fight] = follower

    def unfollow(self, fight):
        self._followers.pop(fight, None)

    def send_note(self, fight, note):
        for other in self._disk.clients:
            if other is not self and not self._is_cut and not self._faults.strikes(0.05):
                self._loop.call_later(self._faults.delay(), other.hear, fight, note)

    def hear(self, fight, note):
        if fight in self._followers and not self._is_cut:
            self._followers[fight].on_note(note)

    def hint(self, fight):
        head = self._disk.head(fight)

        def arrive():
            if fight in self._followers and not self._is_cut:
                self._followers[fight].on_head(head)

        self._loop.call_later(self._faults.delay(), arrive)

    def _repeat_heads(self):
        if not self._is_cut:
            for fight in self._followers:
                self.hint(fight)
            self._loop.call_later(HEAD_SECONDS, self._repeat_heads)

    def _call(self, operation):
        answer, faults = self._loop.create_future(), self._faults

        def arrive():
            result = operation()
            if not faults.strikes(0.03):
                self._loop.call_later(faults.delay(), lambda: answer.done() or answer.set_result(result))

        if not self._is_cut and not faults.strikes(0.02):
            self._loop.call_later(faults.delay(), arrive)
        self._loop.call_later(TIMEOUT_SECONDS, lambda: answer.done() or answer.set_exception(Unavailable()))
        return answer
