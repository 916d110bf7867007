-- Moves the results in ARGV between the outbox and the retained, each of which is an index and a hash.
local fromIndex, fromData, toIndex, toData = unpack(KEYS)

local wall = integer(wallClock())
for _, id in ipairs(ARGV) do
  redis.call('ZREM', fromIndex, id) -- a full Redis allows this, and then the script's other writes
  local data = redis.call('HGET', fromData, id)
  if data then
    redis.call('HDEL', fromData, id)
    redis.call('HSET', toData, id, data)
    redis.call('ZADD', toIndex, wall, id)
  end
end
return 1
