-- Follows a function, push, that is push.lua, and does the work of several calls in their order.
-- ARGV[1] has a byte for each: its number of keys, which is 2 if append_due.lua is to follow.
-- Their keys and arguments come one call after another. It returns their outcomes, a digit each.
local shapes, keys, args, outcomes = ARGV[1], {}, {}, {}
local key, arg = 1, 2
for i = 1, #shapes do
  local count = string.byte(shapes, i)
  keys[1], args[1], args[2] = KEYS[key], ARGV[arg], ARGV[arg + 1]
  local outcome = push(keys, args)
  if count == 2 and outcome == 2 then
    setDue(KEYS[key + 1], ARGV[arg + 2], ARGV[arg + 3])
  end
  outcomes[i] = 48 + outcome
  key, arg = key + count, arg + 2 * count
end
return string.char(unpack(outcomes))
