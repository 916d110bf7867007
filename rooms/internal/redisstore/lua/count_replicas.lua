-- Takes the place of fence.lua when no flag fixes the number of replicas. Returns how many must
-- confirm, or -1 if this data has never had one.
local key = KEYS[1]

-- This is the fence's write. A full Redis allows it, and then the script's other writes.
redis.call('PEXPIRE', key, SHARD_KEEP)

local info = redis.call('INFO', 'replication')
local master = string.match(info, 'master_replid:(%x+)') or '0'
local _, online = string.gsub(info, 'state=online', '') -- one that is still loading cannot confirm
local before = redis.call('GET', key)
if not before and online == 0 then
  return -1
end

local count, counted, shortSince = string.match(before or '0 0 0', '(%d+) (%x+) (%d+)')
count, shortSince = tonumber(count), tonumber(shortSince)
if counted ~= master then
  count = count - 1 -- one of the replicas has become the master
end

-- A replica that drops out may still be promoted, so for a while nothing is confirmed without it.
local now = redis.call('TIME')[1] * 1000
if online < count and shortSince == 0 then
  shortSince = now
elseif online >= count or now - shortSince >= REPLICA_GRACE then
  count, shortSince = online, 0
end

local after = string.format('%d %s %.0f', count, master, shortSince)
if after ~= before then
  redis.call('SET', key, after, 'PX', SHARD_KEEP)
end
return count
