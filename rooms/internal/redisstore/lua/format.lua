-- Marks the prefix with the format ARGV[1] unless it has one, and returns the one that it has.
-- A full Redis refuses the mark, which must not keep a server from starting.
local key, format = KEYS[1], ARGV[1]
redis.pcall('SET', key, format, 'NX')
redis.pcall('PEXPIRE', key, SHARD_KEEP)
return tonumber(redis.call('GET', key) or format)
