-- Makes a loaded copy of a pool usable, if Redis has all that was written. Safe to repeat.
-- KEYS:  1 counts, 2 packets, 3 wins, 4 users (see decide.lua)
-- ARGV:  total packets, packets left, users with a win
-- Reply: 1 sealed | 0 a size is wrong
local total, left, winners = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
if redis.call('LLEN', KEYS[2]) ~= left
    or redis.call('HLEN', KEYS[3]) ~= total - left
    or redis.call('HLEN', KEYS[4]) ~= winners then
  return 0
end
redis.call('HSET', KEYS[1], 'total', total, 'left', left, 'users', winners)
return 1
