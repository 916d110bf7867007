-- Returns the reading, the living nodes, the rooms claimed, listed rooms to check for expiry, and the
-- shard's birth. A full Redis adds its refusal.
local clock, nodes, due, listed, open, watched, format = unpack(KEYS) -- only one shard has the last
local node, limit = unpack(ARGV)

local now, wall, tidied = readClock(clock)
local tidy = now - tidied >= TIDY_EVERY

local function living()
  return redis.call('ZRANGEBYSCORE', nodes, integer(now - NODE_TIMEOUT), '+inf')
end

-- A shard that has lost its data gets a new fourth number, by which every node can tell.
local born = tonumber(string.match(redis.call('GET', clock) or '', '%d+ %d+ %d+ (%d+)')) or wall

-- This write comes first because a full Redis refuses it, which stops the clock.
local state = string.format('%.0f %.0f %.0f %.0f', now, wall, tidy and now or tidied, born)
local written = redis.pcall('SET', clock, state, 'PX', SHARD_KEEP)
if written.err and string.find(written.err, 'OOM') then
  return {now, living(), {}, {}, born, written.err}
elseif written.err then
  return written
end
index(nodes, integer(now), node)

local sample = {}
if tidy then
  redis.call('ZREMRANGEBYSCORE', nodes, '-inf', '(' .. integer(now - NODE_MEMORY))
  for _, key in ipairs({nodes, due, listed, open, watched}) do
    redis.call('PEXPIRE', key, SHARD_KEEP)
  end
  if format then
    markFormat(format)
  end
  sample = redis.call('ZRANDMEMBER', listed, '100')
end

local claimed = redis.call('ZRANGEBYSCORE', due, '-inf', integer(now), 'LIMIT', '0', limit)
for _, room in ipairs(claimed) do
  redis.call('ZADD', due, integer(now + CLAIM_FOR), room)
end
return {now, living(), claimed, sample, born}
