"""The keys that hold a stream, which are promised for ever, and the scripts that work on them.

The braces are a hash tag, which keeps a stream's keys on one node of a Cluster. Lua has no rollback, so
each script checks before it writes. Scripts are sent whole with EVAL: that costs Redis a SHA-1 of a few
hundred bytes, and a restart or failover that empties its script cache then needs no handling.
"""

PREFIX = "overbear:1:"
LOG_PATTERN = f"{PREFIX}{{*}}:log"


def log_key(stream: str) -> str:
    """The Redis stream's key, and also the name of its channel."""
    return f"{PREFIX}{{{stream}}}:log"


def secrets_key(stream: str) -> str:
    return f"{PREFIX}{{{stream}}}:secrets"


def scratch_key(stream: str, name: str) -> str:
    """A key that expires by itself."""
    return f"{PREFIX}{{{stream}}}:scratch:{name}"


def fight_of(key: bytes) -> str:
    return key.partition(b"{")[2].rpartition(b"}")[0].decode(errors="replace")


# KEYS: logs. ARGV: the commands that publish and count subscribers, the sender, and then for each log the
# hash expected at its head, the new seq, hash and commit, and 1 if the sender is itself subscribed.
# A notice goes out only if someone else listens. Gives 1 (stored), 0 (another head) or an error for each.
APPEND = b"""
local outcomes = {}
local counts = redis.pcall('PUBSUB', ARGV[2], unpack(KEYS))
for index, log in ipairs(KEYS) do
  local previous, seq, hash, commit, own = unpack(ARGV, index * 5 - 1, index * 5 + 3)
  local newest = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
  local outcome = 0
  if newest and newest[2][2] == previous then
    outcome = redis.pcall('XADD', log, seq .. '-0', 'hash', hash, 'commit', commit)
    if type(outcome) == 'string' then
      outcome = 1
      local subscribers = counts[index * 2]
      if not subscribers or subscribers > tonumber(own) then
        redis.pcall(ARGV[1], log, ARGV[3] .. ' head ' .. seq .. ' ' .. hash)
      end
    end
  end
  outcomes[index] = outcome
end
return outcomes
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

# KEYS: log, secrets, draft. ARGV: the secrets, how many entries the draft should hold, then the last
# entries as for DRAFT. Gives 1, or 0 if the stream exists.
CREATE = b"""
local log, secrets, draft = unpack(KEYS)
if redis.call('EXISTS', log) == 1 then
  redis.call('UNLINK', draft)
  return 0
end
local drafted = redis.call('XLEN', draft)
if drafted ~= tonumber(ARGV[2]) then
  return redis.error_reply('ERR part of the new fight was lost on its way in')
end
redis.call('SET', secrets, ARGV[1])
if drafted > 0 then
  redis.call('RENAME', draft, log)
  redis.call('PERSIST', log)
end
for index = 3, #ARGV, 3 do
  redis.call('XADD', log, ARGV[index] .. '-0', 'hash', ARGV[index + 1], 'commit', ARGV[index + 2])
end
return 1
"""
