-- Takes the place of publish.lua on a Cluster, where PUBLISH would cross the bus to every master.
local function publish(channel, notice, own)
  if own ~= '1' or redis.call('PUBSUB', 'SHARDNUMSUB', channel)[2] > 1 then
    redis.call('SPUBLISH', channel, notice)
  end
end
