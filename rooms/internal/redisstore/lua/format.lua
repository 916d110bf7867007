-- Shared by the scripts that keep the mark of the format.

-- Sets or renews the mark unless it is another format's, and returns the prefix's format.
local function markFormat(key)
  local found = redis.call('GET', key) or FORMAT_VERSION
  if found == FORMAT_VERSION then
    redis.pcall('SET', key, found, 'PX', SHARD_KEEP) -- a full Redis refuses this, and can still be read
  end
  return tonumber(found)
end
