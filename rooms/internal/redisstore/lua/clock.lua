-- Shared by the scripts that tell the time. The constants in capitals come from scripts.go.

local function integer(n)
  return string.format('%.0f', n)
end

-- Returns the Unix time in milliseconds.
local function wallClock()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Returns a shard's reading, the wall clock, and when the shard was last tidied.
local function readClock(clock)
  local wall = wallClock()
  local reading, pulsed, tidied = string.match(redis.call('GET', clock) or '', '(%d+) (%d+) (%d+)')
  if not reading then
    return wall, wall, 0
  end
  return reading + math.max(0, math.min(wall - pulsed, MAX_GAP)), wall, tonumber(tidied)
end

-- Adds to an index. A pulse renews the expiry that a new index gets here.
local function index(key, score, member)
  if redis.call('ZADD', key, score, member) == 1 then
    redis.call('PEXPIRE', key, SHARD_KEEP)
  end
end
