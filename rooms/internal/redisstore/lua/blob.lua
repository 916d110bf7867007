local data = redis.call('GET', KEYS[1])
return data and {data, redis.call('PTTL', KEYS[1])}
