-- Shared by the scripts that keep the format version.

-- Sets, raises or renews the version unless it is a later one, and returns the prefix's version.
local function markFormat(key)
  local found = tonumber(redis.call('GET', key) or '0')
  if found > FORMAT_VERSION then
    return found
  end
  redis.pcall('SET', key, FORMAT_VERSION, 'PX', SHARD_KEEP) -- a full Redis refuses this, and can still be read
  return FORMAT_VERSION
end
