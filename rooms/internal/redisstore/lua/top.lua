-- Returns members of an index and their scores, best first: all that score exactly ARGV[1], and
-- ARGV[2] that score less. The caller orders ties, since Lua compares strings by locale.
local key, score, limit = KEYS[1], ARGV[1], ARGV[2]
return {
  redis.call('ZREVRANGEBYSCORE', key, score, score, 'WITHSCORES'),
  redis.call('ZREVRANGEBYSCORE', key, '(' .. score, '-inf', 'WITHSCORES', 'LIMIT', '0', limit),
}
