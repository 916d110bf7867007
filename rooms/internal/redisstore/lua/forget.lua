return redis.call('LREM', KEYS[1], '0', ARGV[1])
