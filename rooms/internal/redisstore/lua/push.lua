-- Appends an entry if the log's head is its parent. This is all that an ordinary move runs.
-- KEYS[1] is the log. ARGV[1] is the notice: sender (8 bytes), parent's head (12), entry.
-- ARGV[2] is '1' if the sender subscribes to the log's channel.
--
-- Sets outcome to 0 for a conflict, 1 if the entry was there already, 2 if it was added.
-- Redis refuses only a script's first write when it is full, so nothing is ever half written.
local log, notice = KEYS[1], ARGV[1]
local outcome = 0
local last = redis.call('LINDEX', log, '-1')
local head = last and string.sub(last, 1, 12) or '\0\0\0\0\0\0\0\0\0\0\0\0'

if head == string.sub(notice, 9, 20) then
  redis.call('RPUSH', log, string.sub(notice, 21))
  publish(log, notice, ARGV[2])
  outcome = 2
elseif last then
  local behind = struct.unpack('>I4', head) - struct.unpack('>I4', notice, 21)
  local twin = behind >= 0 and redis.call('LINDEX', log, -1 - behind)
  if twin and string.sub(twin, 1, 12) == string.sub(notice, 21, 32) then
    outcome = 1
  end
end
