"""The baseline: a server that stores each command and passes it on, with no rules, secrets or hashes.

It is what one would write with the same libraries and the two tricks that matter most: the appends that are
ready share one call, and an update is framed once for all its viewers.
"""

import asyncio
import contextlib
import itertools
import sys
from collections import defaultdict

import msgspec
import uvloop
from redis.asyncio import Redis
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

APPEND = "for index, log in ipairs(KEYS) do redis.call('XADD', log, '*', 'command', ARGV[index]) end"
TOKENS = dict.fromkeys(("gm", "player", "spectator"), "")


class Relay:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._fights = itertools.count()
        self._viewers: dict[str, set[ServerConnection]] = defaultdict(set)
        self._waiting: asyncio.Queue[tuple[str, ServerConnection, dict]] = asyncio.Queue()

    async def talk(self, connection: ServerConnection) -> None:
        fight = ""
        with contextlib.suppress(ConnectionClosed):
            async for payload in connection:
                request = msgspec.json.decode(payload)
                if request["type"] == "command":
                    self._waiting.put_nowait((fight, connection, request))
                    continue
                if request["type"] == "join":
                    self._viewers[fight := request["fight"]].add(connection)
                made = {"fight": str(next(self._fights)), "tokens": TOKENS, "seat": ""}
                connection.transport.write(_frame({"type": "ok", "id": request["id"], **made}))
        self._viewers[fight].discard(connection)

    async def store_and_tell(self) -> None:
        while True:
            batch = [await self._waiting.get()]
            batch += [self._waiting.get_nowait() for _ in range(self._waiting.qsize())]
            logs = [fight for fight, _, _ in batch]
            entries = [msgspec.msgpack.encode(request) for _, _, request in batch]
            await self._redis.eval(APPEND, len(logs), *logs, *entries)
            for fight, sender, request in batch:
                update = _frame({"type": "update", "events": [request]})
                ok = _frame({"type": "ok", "id": request["id"]})
                for viewer in self._viewers[fight]:
                    viewer.transport.write(update + ok if viewer is sender else update)


def _frame(message: object) -> bytes:
    return Frame(Opcode.TEXT, msgspec.json.encode(message)).serialize(mask=False)


async def main(redis_url: str) -> None:
    relay = Relay(Redis.from_url(redis_url))
    async with serve(relay.talk, "127.0.0.1", 0, compression=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await relay.store_and_tell()


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1]))
