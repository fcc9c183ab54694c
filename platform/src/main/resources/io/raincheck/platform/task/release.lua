-- Gives the lease up, if it is still the caller's.
-- KEYS:  lease, state (not touched)
-- ARGV:  owner
-- Reply: 1 released | 0 no longer the caller's
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])
