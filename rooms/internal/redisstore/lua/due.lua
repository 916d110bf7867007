-- Shared by the scripts that say when a room is due.
local function setDue(due, room, at)
  if at == 'never' then
    redis.call('ZREM', due, room)
  elseif at ~= '' then
    index(due, at, room)
  end
end
