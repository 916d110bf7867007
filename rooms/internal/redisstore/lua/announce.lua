local log, side, clock, nodes, watched = unpack(KEYS)
local sender, room, node, announcement = unpack(ARGV)

if redis.call('EXISTS', log) == 0 then
  return false
end
local now = readClock(clock)
index(nodes, integer(now), node)
if announcement == '' then
  redis.call('HDEL', side, '@' .. node)
else
  redis.call('HSET', side, '@' .. node, announcement)
end

local present, forgotten = readPresence(side, nodes, now)
for _, field in ipairs(forgotten) do
  redis.call('HDEL', side, field)
end
if redis.call('HEXISTS', side, 'summary') == 1 then
  rank(watched, room, present)
end
revise(log, side, sender)
return 1
