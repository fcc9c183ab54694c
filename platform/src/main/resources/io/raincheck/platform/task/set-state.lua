-- Sets a task's state and its expiry, if the caller holds the lease and the state is as expected.
-- KEYS:  lease, state (hash)
-- ARGV:  owner, '==' or '~=', expected state, new state, result, time, expiry in ms
-- Reply: 1 set | 0 refused
local lease, state = KEYS[1], KEYS[2]
if redis.call('GET', lease) ~= ARGV[1] then return 0 end

local equal = redis.call('HGET', state, 'state') == ARGV[3]
if equal ~= (ARGV[2] == '==') then return 0 end

redis.call('HSET', state, 'state', ARGV[4], 'result', ARGV[5], 'changedAt', ARGV[6])
redis.call('PEXPIRE', state, ARGV[7])
return 1
