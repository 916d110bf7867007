-- Returns the id and the data of each result claimed.
local outbox, results = unpack(KEYS)
local limit, hold = unpack(ARGV)

local wall, claimed = wallClock(), {}
for _, id in ipairs(redis.call('ZRANGEBYSCORE', outbox, '-inf', integer(wall), 'LIMIT', '0', limit)) do
  -- A full Redis allows ZREM, and then the script's other writes. So the outbox can be emptied.
  redis.call('ZREM', outbox, id)
  local data = redis.call('HGET', results, id)
  if data then
    redis.call('ZADD', outbox, integer(wall + hold), id)
    table.insert(claimed, id)
    table.insert(claimed, data)
  end
end
return claimed
