-- Extends the caller's lease, and with it the state RUNNING.
-- KEYS:  lease, state (hash)
-- ARGV:  owner, term in ms
-- Reply: 1 renewed | 0 no longer the caller's
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end

redis.call('PEXPIRE', KEYS[1], ARGV[2])
if redis.call('HGET', KEYS[2], 'state') == 'RUNNING' then redis.call('PEXPIRE', KEYS[2], ARGV[2]) end
return 1
