local outbox, results = unpack(KEYS)

for _, id in ipairs(ARGV) do
  redis.call('ZREM', outbox, id)
  redis.call('HDEL', results, id)
end
return 1
