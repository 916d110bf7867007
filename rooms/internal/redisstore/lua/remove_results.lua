-- Removes the results in ARGV from the outbox or from the retained.
local index, data = unpack(KEYS)

for _, id in ipairs(ARGV) do
  redis.call('ZREM', index, id)
  redis.call('HDEL', data, id)
end
return 1
