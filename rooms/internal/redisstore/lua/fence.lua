-- Writes something, after a batch's calls and before its WAIT. From Redis 7.2, WAIT covers only what
-- came before the connection's own last write, so it would not cover what the calls merely read.
-- A full Redis allows PEXPIRE.
if redis.call('PEXPIRE', KEYS[1], SHARD_KEEP) == 0 then
  redis.call('SET', KEYS[1], '', 'PX', SHARD_KEEP)
end
return 1
