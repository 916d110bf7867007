-- Shared by the scripts that send notices, except on a Cluster.

-- If own is '1', the sender is one of the channel's subscribers, and needs no notice itself.
local function publish(channel, notice, own)
  if own ~= '1' or redis.call('PUBSUB', 'NUMSUB', channel)[2] > 1 then
    redis.call('PUBLISH', channel, notice)
  end
end
