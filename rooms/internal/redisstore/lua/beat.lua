-- Sends an empty message by the command ARGV[1] to the channel ARGV[2], and returns how many clients
-- of this master got it. KEYS[1] only picks the master.
return redis.call(ARGV[1], ARGV[2], '')
