local log, side, chat = unpack(KEYS)
local sender = ARGV[1]

if redis.call('EXISTS', log) == 0 then
  return false
end
local amended = {}
for i = 2, #ARGV, 2 do
  amended[ARGV[i]] = ARGV[i + 1]
end

local lines = redis.call('LRANGE', chat, '0', '-1')
for i = #lines, 1, -1 do
  local id = string.match(lines[i], '^%S+')
  if amended[id] == '' then
    redis.call('LREM', chat, '1', lines[i])
  elseif amended[id] then
    redis.call('LSET', chat, i - 1, id .. ' ' .. amended[id])
  end
end
revise(log, side, sender)
return 1
