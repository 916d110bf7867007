local log, side, chat = unpack(KEYS)
local sender, id, data = unpack(ARGV)

if redis.call('EXISTS', log) == 0 then
  return false
end
local label = id .. ' '
for _, line in ipairs(redis.call('LRANGE', chat, '0', '-1')) do
  if string.sub(line, 1, #label) == label then
    return 1
  end
end

redis.call('RPUSH', chat, label .. data)
redis.call('LTRIM', chat, -CHAT_LINES, '-1')
redis.call('PEXPIRE', chat, redis.call('PTTL', log))
revise(log, side, sender)
return 1
