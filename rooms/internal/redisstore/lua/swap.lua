local key, old, new, keep = KEYS[1], unpack(ARGV)

local value = redis.call('GET', key) or ''
if value ~= old then
  return value
end
if new == '' then
  redis.call('DEL', key)
elseif keep == '' then
  redis.call('SET', key, new)
else
  redis.call('SET', key, new, 'PX', keep)
end
return new
