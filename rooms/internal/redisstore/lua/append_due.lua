-- Follows push.lua for a move on the clock, which changes only when the room is due.
if outcome == 2 then
  setDue(KEYS[2], ARGV[3], ARGV[4])
end
return outcome
