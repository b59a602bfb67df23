"""The index on Redis: a hash of rows, and sorted sets of their positions and of marks, all in one slot."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from msgspec.structs import replace

from overbear_server.store.index import Mark, Row
from overbear_server.store.protocol import Unavailable
from overbear_server.store.redis import layout
from overbear_server.store.redis.connection import Command
from overbear_server.store.redis.pictures import Call

TAG = ".index"
"""It stands where a stream's id would, and can be none."""
ROWS, POSITIONS, MARKS = (f"{layout.PREFIX}{{{TAG}}}:{part}" for part in ("rows", "positions", "marks"))

# The KEYS of a script are the rows and the positions, unless it says otherwise.
# A row is its position, a space and its content. The field '' says that the index is complete.
# Each script that writes begins with a removal. A full Redis takes that, and then the rest of the script,
# so that the host can still list and delete fights.

_IS_COMPLETE = b"""
local complete = redis.call('HEXISTS', KEYS[1], '')
if redis.call('HLEN', KEYS[1]) - complete == redis.call('ZCARD', KEYS[2]) then
  return complete
end
redis.call('UNLINK', KEYS[1], KEYS[2])
return 0
"""

_DECLARE_COMPLETE = b"""
redis.call('HDEL', KEYS[1], '')
redis.call('HSET', KEYS[1], '', '')
"""

# ARGV: the two bounds, and the limit. A row that is missing or garbled comes with no content.
_ROWS = b"""
local rows = {}
for _, position in ipairs(redis.call('ZREVRANGEBYLEX', KEYS[2], ARGV[2], ARGV[1], 'LIMIT', 0, ARGV[3])) do
  local row, start = redis.call('HGET', KEYS[1], string.match(position, '[^:]*$')) or '', position .. ' '
  rows[#rows + 1] = string.sub(row, 1, #start) == start and row or start
end
return rows
"""

# ARGV: a stream, the row expected, and the new one. '' stands for none. Gives 1 or 0.
_COMPARE_AND_SET = b"""
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then
  return 0
end
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('ZREM', KEYS[2], string.match(ARGV[2], '^[^ ]*'))
if ARGV[3] ~= '' then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
  redis.call('ZADD', KEYS[2], 0, string.match(ARGV[3], '^[^ ]*'))
end
return 1
"""

# A third key is the reminder to rewrite this master's file, which has the name in the row. ARGV: a stream.
_ERASE = b"""
local row = redis.call('HGET', KEYS[1], ARGV[1])
if row then
  redis.call('HDEL', KEYS[1], ARGV[1])
  redis.call('ZREM', KEYS[2], string.match(row, '^[^ ]*'))
end
redis.call('UNLINK', KEYS[3])
redis.call('SET', KEYS[3], '')
"""

# KEYS: the marks. ARGV: a mark's name, and when it ends.
_MARK = b"""
redis.call('ZREM', KEYS[1], ARGV[1])
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
"""


class RedisIndex:
    def __init__(self, read: Call, write: Call) -> None:
        self._read, self._write = read, write
        self.changes = 0

    async def is_complete(self) -> bool:
        return bool(await self._read(TAG, _script(_IS_COMPLETE)))

    async def declare_complete(self) -> None:
        await self._write(TAG, _script(_DECLARE_COMPLETE))

    async def rows(self, above: str, below: str, limit: int) -> list[Row]:
        return [_row(each) for each in await self._read(TAG, _script(_ROWS, f"({above}", f"({below}", limit))]

    async def get(self, stream: str) -> Row | None:
        packed = await self._read(TAG, ("HGET", ROWS, stream))
        return _row(packed) if packed else None

    async def compare_and_set(self, stream: str, expected: Row | None, row: Row | None) -> bool:
        return bool(await self._write(TAG, _script(_COMPARE_AND_SET, stream, _pack(expected), _pack(row))))

    async def mark(self, mark: Mark) -> None:
        await self._write(TAG, ("EVAL", _MARK, 1, MARKS, _name(mark), mark.until))

    async def marks(self) -> list[Mark]:
        found = await self._read(TAG, ("ZRANGE", MARKS, 0, -1, "WITHSCORES"))
        return [_mark(name, until) for name, until in zip(found[::2], found[1::2], strict=True)]

    async def unmark(self, marks: Sequence[Mark]) -> None:
        if marks:
            await self._write(TAG, ("ZREM", MARKS, *map(_name, marks)))

    @asynccontextmanager
    async def changing(self, stream: str) -> AsyncIterator[None]:
        """A Cluster cannot change two slots in one step, so the mark comes first, and is ended afterwards."""
        await self.mark(mark := Mark.before_change(stream))
        yield
        with suppress(Unavailable):  # It then ends by itself.
            await self.mark(replace(mark, until=0))
        self.changes += 1

    async def erase(self, stream: str) -> None:
        await self._write(TAG, ("EVAL", _ERASE, 3, ROWS, POSITIONS, layout.erased_key(TAG), stream))


def _script(script: bytes, *arguments: Any) -> Command:
    return "EVAL", script, 2, ROWS, POSITIONS, *arguments


def _pack(row: Row | None) -> bytes:
    return b"%b %b" % (row.position.encode("latin-1"), row.content) if row else b""


def _row(packed: bytes) -> Row:
    start, _, content = packed.partition(b" ")
    position = start.decode("latin-1")
    return Row(position.rpartition(":")[2], position, content)


def _name(mark: Mark) -> str:
    return f"{mark.stream} {mark.nonce}"


def _mark(name: bytes, until: bytes) -> Mark:
    stream, _, nonce = name.decode(errors="replace").partition(" ")
    return Mark(stream, nonce, int(until))
