local history, ref, keep = KEYS[1], unpack(ARGV)

-- The push comes first because a full Redis refuses it.
redis.call('LPUSH', history, ref)
if #redis.call('LPOS', history, ref, 'COUNT', '2') == 2 then
  redis.call('LREM', history, '-1', ref)
end
redis.call('LTRIM', history, '0', HISTORY_LENGTH - 1)
return redis.call('PEXPIRE', history, keep)
