"""The writes of one turn of the event loop, made one after another.

A system call leaves the processor's caches cold for the Python that follows it. So a busy server is quicker
if it finishes all its commands first, and then writes to all their sockets.
"""

import asyncio
from typing import Protocol


class Holder(Protocol):
    def send_held(self) -> None: ...


class Outbox:
    def __init__(self) -> None:
        self._holders: list[Holder] = []

    def add(self, holder: Holder) -> None:
        """Its `send_held` is called in the loop's next turn."""
        if not self._holders:
            asyncio.get_running_loop().call_soon(self._send)
        self._holders.append(holder)

    def _send(self) -> None:
        holders, self._holders = self._holders, []
        for holder in reversed(holders):  # A command's sender is added last, and is the one who is waiting.
            holder.send_held()
