-- Returns {whole, entries, revision}, then chat and presence unless the revision is the known one.
local log, side, chat, clock, nodes = unpack(KEYS)
local knownHead, knownRevision = unpack(ARGV)

local last = redis.call('LINDEX', log, '-1')
if not last then
  return false
end

local whole, entries = 0, {}
if string.sub(last, 1, 12) ~= knownHead then
  local behind = struct.unpack('>I4', last) - struct.unpack('>I4', knownHead)
  local known = behind > 0 and redis.call('LINDEX', log, -1 - behind)
  if known and string.sub(known, 1, 12) == knownHead then
    entries = redis.call('LRANGE', log, -behind, '-1')
  else
    whole, entries = 1, redis.call('LRANGE', log, '0', '-1')
  end
end

local revision = tonumber(redis.call('HGET', side, 'revision')) or 0
if revision == tonumber(knownRevision) then
  return {whole, entries, revision}
end
local present = readPresence(side, nodes, (readClock(clock)))
return {whole, entries, revision, redis.call('LRANGE', chat, '0', '-1'), present}
