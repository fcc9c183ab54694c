-- Makes a loaded copy of a pool usable, if Redis has all that was written. Safe to repeat.
-- KEYS:  counts, packets, wins, users (see decide.lua)
-- ARGV:  total packets, packets left, users with a win
-- Reply: 1 sealed | 0 a size is wrong
local counts, packets, wins, users = unpack(KEYS)
local total, left, winners = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
if redis.call('LLEN', packets) ~= left
    or redis.call('HLEN', wins) ~= total - left
    or redis.call('HLEN', users) ~= winners then
  return 0
end
redis.call('HSET', counts, 'total', total, 'left', left, 'users', winners)
return 1
