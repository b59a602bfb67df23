"""A table, and what goes on around it while it is in memory."""

from collections.abc import Callable

from overbear_server.live.bots import Bots
from overbear_server.live.command_queue import Table
from overbear_server.live.presence import Company, Presence
from overbear_server.store import Head


class LiveFight:
    """The store's `Follower` for one fight."""

    def __init__(self, table: Table, server: str, tell: Callable[[bytes], None]) -> None:
        self.table = table
        self.visitors = 0
        self._presence = Presence(server, tell)
        self._bots = Bots(table)
        self._announced = Company()

    def company(self) -> Company:
        return self._presence.everyone(self.table.audience.company())

    def hear_head(self, head: Head | None) -> None:
        self.table.hear_head(head)

    def hear_note(self, note: bytes) -> None:
        self._presence.hear(note)

    def tick(self) -> None:
        """Once a second."""
        here = self.table.audience.company()
        self._presence.tick(here)
        if (company := self._presence.everyone(here)) != self._announced:
            self.table.audience.announce_company(company, to_players=company.online != self._announced.online)
            self._announced = company
        self._bots.tick()

    def close(self) -> None:
        self.table.close()
        self._presence.depart()
