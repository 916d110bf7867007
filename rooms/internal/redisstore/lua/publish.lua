-- Shared by the scripts that send hints, except on a Cluster.

-- If own is '1', the sender is one of the channel's subscribers, and needs no hint itself.
local function publish(channel, hint, own)
  if own ~= '1' or redis.call('PUBSUB', 'NUMSUB', channel)[2] > 1 then
    redis.call('PUBLISH', channel, hint)
  end
end
