-- Follows push.lua, and makes the changes that ride with an entry. An empty argument changes nothing.
if outcome ~= 2 then
  return outcome
end
local _, side, chat, clock, nodes, due, listed, open, watched, outbox, results, blob = unpack(KEYS)
local room, retain, keep, dueAt, order, summary, isOpen, blobData, blobKeep, resultID, result = unpack(ARGV, 3)

if not last then -- an expired room may have had this code
  redis.call('DEL', side, chat)
  for _, key in ipairs({due, listed, open, watched}) do
    redis.call('ZREM', key, room)
  end
end
if retain ~= '' then
  redis.call('LTRIM', log, '-' .. retain, '-1')
end
if keep ~= '' then
  for _, key in ipairs({log, side, chat}) do
    redis.call('PEXPIRE', key, keep)
  end
end
setDue(due, room, dueAt)
if summary ~= '' then
  redis.call('HSET', side, 'summary', summary)
  redis.call('PEXPIRE', side, redis.call('PTTL', log))
  index(listed, order, room)
  rank(watched, room, (readPresence(side, nodes, (readClock(clock)))))
elseif order ~= '' then
  redis.call('HDEL', side, 'summary')
  redis.call('ZREM', listed, room)
  redis.call('ZREM', watched, room)
end
if summary ~= '' and isOpen == 'true' then
  index(open, order, room)
elseif order ~= '' then
  redis.call('ZREM', open, room)
end
if resultID ~= '' then
  redis.call('HSET', results, resultID, result)
  redis.call('ZADD', outbox, integer(wallClock()), resultID)
end
if blobKeep ~= '' then
  redis.call('SET', blob, blobData, 'PX', blobKeep)
end
return outcome
