-- KEYS are four indexes and then a log for each room in ARGV. Takes the rooms that expired out of
-- the indexes, and returns them.
local expired = {}
for i, room in ipairs(ARGV) do
  if redis.call('EXISTS', KEYS[4 + i]) == 0 then
    for k = 1, 4 do
      redis.call('ZREM', KEYS[k], room)
    end
    table.insert(expired, room)
  end
end
return expired
