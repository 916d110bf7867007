local log, due = unpack(KEYS)
local room, head, at = unpack(ARGV)

local last = redis.call('LINDEX', log, '-1')
if last and string.sub(last, 1, 12) == head then
  setDue(due, room, at)
end
return 1
