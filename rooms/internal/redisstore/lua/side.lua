-- Shared by the scripts that read a room's presence.

-- Returns {node, announcement, died} for each node that is remembered, and the fields of the rest.
local function readPresence(side, nodes, now)
  local present, forgotten = {}, {}
  for _, field in ipairs(redis.call('HKEYS', side)) do
    if string.sub(field, 1, 1) == '@' then
      local node = string.sub(field, 2)
      local pulsed = tonumber(redis.call('ZSCORE', nodes, node))
      if pulsed and now - pulsed <= NODE_MEMORY then
        local died = now - pulsed > NODE_TIMEOUT and pulsed or 0
        table.insert(present, {node, redis.call('HGET', side, field), died})
      else
        table.insert(forgotten, field)
      end
    end
  end
  return present, forgotten
end

-- Ranks a listed room by the spectators that living nodes announced.
local function rank(watched, room, present)
  local spectators = 0
  for _, p in ipairs(present) do
    if p[3] == 0 then
      spectators = spectators + string.match(p[2], '^%d+')
    end
  end
  if spectators > 0 then
    index(watched, spectators, room)
  else
    redis.call('ZREM', watched, room)
  end
end
