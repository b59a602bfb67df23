"""The keys that hold a stream, which are promised for ever, and the scripts that work on them.

The braces are a hash tag, which keeps a stream's keys on one node of a Cluster. Lua has no rollback, so
each script checks before it writes. Scripts are sent whole with EVAL: that costs Redis a SHA-1 of a few
hundred bytes, and a restart or failover that empties its script cache then needs no handling.
"""

PREFIX = "overbear:1:"


def log_key(stream: str) -> str:
    """The Redis stream's key, and also the name of its channel."""
    return f"{PREFIX}{{{stream}}}:log"


def secrets_key(stream: str) -> str:
    return f"{PREFIX}{{{stream}}}:secrets"


def deleted_key(stream: str, part: str) -> str:
    """Where a deleted stream's `log` and `secrets` wait, beside a `note` of its time and name."""
    return f"{PREFIX}{{{stream}}}:deleted-{part}"


def erased_key(stream: str) -> str:
    """A reminder that the append-only file still holds an erased stream."""
    return f"{PREFIX}{{{stream}}}:erased"


def pictures_key(stream: str, part: str) -> str:
    """A hash of the `labels` or the `pieces` of its pictures. Both stay in place while it is deleted."""
    return f"{PREFIX}{{{stream}}}:picture-{part}"


def values_key(stream: str) -> str:
    """A hash of its named values. It too stays in place while the stream is deleted."""
    return f"{PREFIX}{{{stream}}}:values"


def stream_keys(stream: str) -> tuple[str, ...]:
    """The KEYS of every script below that works on a stream as a whole."""
    deleted = (deleted_key(stream, part) for part in ("log", "secrets", "note"))
    return log_key(stream), secrets_key(stream), *deleted


def scratch_key(stream: str, name: str) -> str:
    """A key that expires by itself."""
    return f"{PREFIX}{{{stream}}}:scratch:{name}"


def fight_of(key: bytes) -> str:
    return key.partition(b"{")[2].rpartition(b"}")[0].decode(errors="replace")


# KEYS: logs. ARGV: the commands that publish and count subscribers; the sender; a digit for each log, 1 if
# the sender is itself subscribed; and then for each log the hash expected at its head, the reservation known,
# and the new seq, hash and commit. A notice goes out only if someone else listens.
# Gives 1 (stored), 0 (another head or reservation) or an error for each.
APPEND = b"""
local outcomes = {}
local counts = redis.pcall('PUBSUB', ARGV[2], unpack(KEYS))
for index, log in ipairs(KEYS) do
  local previous, known, seq, hash, commit = unpack(ARGV, index * 5, index * 5 + 4)
  local newest = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
  local outcome = 0
  local is_reserved = newest and newest[2][3] == 'reserved'
  if newest and newest[2][2] == previous and (not is_reserved or newest[2][4] == known) then
    outcome = redis.pcall('XADD', log, seq .. '-0', 'hash', hash, 'commit', commit)
    if type(outcome) == 'string' then
      outcome = 1
      if is_reserved then
        redis.pcall('XDEL', log, newest[1])
      end
      local subscribers = counts[index * 2]
      if not subscribers or subscribers > tonumber(ARGV[4]:sub(index, index)) then
        redis.pcall(ARGV[1], log, ARGV[3] .. ' head ' .. seq .. ' ' .. hash)
      end
    end
  end
  outcomes[index] = outcome
end
return outcomes
"""

# A reservation stands last in its log, under the `seq` and hash of the head and an id that does not end in 0.
# With a key of its own, every append would span two keys, which a Cluster refuses while their slot moves.
# KEYS: a log. ARGV: the hash expected at its head, the reservation known, and the new one. Gives 1 or 0.
RESERVE = b"""
local newest = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')[1]
local is_reserved = newest and newest[2][3] == 'reserved'
if not newest or newest[2][2] ~= ARGV[1] or (is_reserved and newest[2][4] ~= ARGV[2]) then
  return 0
end
local seq, number = string.match(newest[1], '(%d+)-(%d+)')
redis.call('XADD', KEYS[1], seq .. '-' .. (number + 1), 'hash', ARGV[1], 'reserved', ARGV[3])
if is_reserved then
  redis.call('XDEL', KEYS[1], newest[1])
end
return 1
"""

# KEYS: logs. Gives the id and hash of each one's newest entry, without the weight of its commit.
HEADS = b"""
local heads = {}
for index, log in ipairs(KEYS) do
  local entries = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', '1')
  heads[index] = entries[1] and {entries[1][1], entries[1][2][2]} or entries
end
return heads
"""

# KEYS: a draft. ARGV: seconds to keep it, then seq, hash and commit of each entry.
DRAFT = b"""
for index = 2, #ARGV, 3 do
  redis.call('XADD', KEYS[1], ARGV[index] .. '-0', 'hash', ARGV[index + 1], 'commit', ARGV[index + 2])
end
return redis.call('EXPIRE', KEYS[1], ARGV[1])
"""

_NAMING_KEYS = b"local log, secrets, deleted_log, deleted_secrets, note, further = unpack(KEYS)"

# The further key is a draft. ARGV: the secrets, how many entries the draft should hold, the seq and hash of
# the head to be replaced (both empty for a new stream), then the last entries as for DRAFT. Gives 1, or 0 if
# the head is another. A Redis that is full refuses a script's first write or none, so SET comes first.
CREATE = (
    b"""%b
local exists = redis.call('EXISTS', log, note) > 0
local is_expected = not exists and ARGV[3] == ''
if exists and ARGV[3] ~= '' then
  local newest = redis.call('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
  local seq = newest and string.match(newest[1], '^[0-9]+')
  is_expected = seq == ARGV[3] and (ARGV[4] == '' or newest[2][2] == ARGV[4])
end
if not is_expected then
  redis.call('UNLINK', further)
  return 0
end
local drafted = redis.call('XLEN', further)
if drafted ~= tonumber(ARGV[2]) then
  return redis.error_reply('ERR part of the new fight was lost on its way in')
end
redis.call('SET', secrets, ARGV[1])
redis.call('UNLINK', log)
if drafted > 0 then
  redis.call('RENAME', further, log)
  redis.call('PERSIST', log)
end
for index = 5, #ARGV, 3 do
  redis.call('XADD', log, ARGV[index] .. '-0', 'hash', ARGV[index + 1], 'commit', ARGV[index + 2])
end
return 1
"""
    % _NAMING_KEYS
)

# ARGV: the note. This and the next two begin with a write that even a full Redis takes.
DELETE = (
    b"""%b
if redis.call('EXISTS', log) == 0 then
  return 0
end
redis.call('RENAME', log, deleted_log)
redis.pcall('RENAME', secrets, deleted_secrets)
redis.call('SET', note, ARGV[1])
return 1
"""
    % _NAMING_KEYS
)

UNDELETE = (
    b"""%b
if redis.call('EXISTS', deleted_log) == 0 or redis.call('RENAMENX', deleted_log, log) == 0 then
  return 0
end
redis.pcall('RENAME', deleted_secrets, secrets)
redis.call('UNLINK', note)
return 1
"""
    % _NAMING_KEYS
)

# The further keys are the reminder, the two of its pictures, and its values. Gives 1 if it erased one.
ERASE = (
    b"""%b
if redis.call('UNLINK', deleted_log, deleted_secrets, note) > 0 then
  redis.call('UNLINK', KEYS[7], KEYS[8], KEYS[9])
  redis.call('SET', further, '')
  return 1
end
"""
    % _NAMING_KEYS
)

# KEYS: a log, and a hash of its pictures. ARGV: a field and its value. Gives 1, or 0 if there is no such log.
PUT_OF_PICTURE = b"""
if redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
return 1
"""

# KEYS: the labels and the pieces. ARGV: a picture's id, and the names of its pieces.
DROP_PIECES = b"""
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
  redis.call('HDEL', KEYS[2], unpack(ARGV, 2))
end
"""

# KEYS: a log, and its labels. ARGV: an id, or nothing for them all. Gives each id and then its label.
LABELS = b"""
if redis.call('EXISTS', KEYS[1]) == 0 then
  return {}
elseif not ARGV[1] then
  return redis.call('HGETALL', KEYS[2])
end
local label = redis.call('HGET', KEYS[2], ARGV[1])
return label and {ARGV[1], label} or {}
"""

# KEYS: a log, and its values. ARGV: a name.
GET_VALUE = b"""
return redis.call('EXISTS', KEYS[1]) == 1 and redis.call('HGET', KEYS[2], ARGV[1])
"""

# KEYS: a log, and its values. ARGV: a name; 1 and the value, or 0 and '' to remove it; and optionally
# the value expected, in the same form. Gives 1, or 0 if there is no such log or the value is another.
SET_VALUE = b"""
if redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
elseif ARGV[4] and redis.call('HGET', KEYS[2], ARGV[1]) ~= (ARGV[4] == '1' and ARGV[5]) then
  return 0
elseif ARGV[2] == '1' then
  redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
else
  redis.call('HDEL', KEYS[2], ARGV[1])
end
return 1
"""
