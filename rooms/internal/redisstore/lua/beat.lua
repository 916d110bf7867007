-- Sends an empty message to the channel ARGV[1]. KEYS[1] only picks the master that sends it.
return redis.call('PUBLISH', ARGV[1], '')
