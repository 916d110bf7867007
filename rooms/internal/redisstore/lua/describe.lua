-- KEYS are the shard's and then a sideband for each room in ARGV. Returns {room, order, summary,
-- presence} for those that are still listed, and takes the others out of the indexes.
local clock, nodes, listed, open, watched = unpack(KEYS, 1, 5)

local now = readClock(clock)
local rooms = {}
for i, room in ipairs(ARGV) do
  local side = KEYS[5 + i]
  local summary = redis.call('HGET', side, 'summary')
  local order = tonumber(redis.call('ZSCORE', listed, room))
  if summary and order then
    table.insert(rooms, {room, order, summary, (readPresence(side, nodes, now))})
  else
    redis.call('ZREM', listed, room)
    redis.call('ZREM', open, room)
    redis.call('ZREM', watched, room)
  end
end
return rooms
