-- Shared by the scripts that write a room's sideband.

-- Advances the revision and tells other nodes.
local function revise(log, side, sender)
  redis.call('HINCRBY', side, 'revision', '1')
  redis.call('PEXPIRE', side, redis.call('PTTL', log))
  publish(log, sender)
end
