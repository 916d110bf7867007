-- Takes the place of publish.lua on a Cluster, where the script's last key is the shard's clock.

-- Servers of the first release hear only PUBLISH, which crosses the bus to every master. So it is
-- used only while one of them is running, which the clock shows: see pulse.lua.
local function publish(channel, notice, own)
  local clock = redis.call('GET', KEYS[#KEYS])
  local reading, oldPulse = string.match(clock or '', '(%d+) %d+ %d+ (%d+)')
  if clock and (not reading or reading - oldPulse < OLD_NODE_MEMORY) then
    redis.call('PUBLISH', channel, notice)
  elseif own ~= '1' or redis.call('PUBSUB', 'SHARDNUMSUB', channel)[2] > 1 then
    redis.call('SPUBLISH', channel, notice)
  end
end
