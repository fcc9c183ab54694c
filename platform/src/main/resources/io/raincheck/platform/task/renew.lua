-- Extends the caller's lease, and with it the state RUNNING.
-- KEYS:  lease, state (hash)
-- ARGV:  owner, term in ms
-- Reply: 1 renewed | 0 no longer the caller's
local lease, state = KEYS[1], KEYS[2]
if redis.call('GET', lease) ~= ARGV[1] then return 0 end

redis.call('PEXPIRE', lease, ARGV[2])
if redis.call('HGET', state, 'state') == 'RUNNING' then redis.call('PEXPIRE', state, ARGV[2]) end
return 1
