-- KEYS are a log and a sideband for each room. Returns a head and a revision for each.
local marks = {}
for i = 1, #KEYS, 2 do
  local last = redis.call('LINDEX', KEYS[i], '-1')
  marks[i] = last and string.sub(last, 1, 12) or ''
  marks[i + 1] = last and tonumber(redis.call('HGET', KEYS[i + 1], 'revision')) or 0
end
return marks
