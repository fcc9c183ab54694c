-- Sets a task's state and its expiry, if the caller holds the lease and the state is as expected.
-- KEYS:  lease, state (hash)
-- ARGV:  owner, '==' or '~=', expected state, new state, result, time, expiry in ms
-- Reply: 1 set | 0 refused
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end

local equal = redis.call('HGET', KEYS[2], 'state') == ARGV[3]
if equal ~= (ARGV[2] == '==') then return 0 end

redis.call('HSET', KEYS[2], 'state', ARGV[4], 'result', ARGV[5], 'changedAt', ARGV[6])
redis.call('PEXPIRE', KEYS[2], ARGV[7])
return 1
