-- Moves the copy of a pool that has since been topped up to a new epoch's keys, unsealed.
-- KEYS:  the old counts, packets, wins, users (see decide.lua); then the new four
-- ARGV:  total packets, with the top-up
-- Reply: {old total, packets won, users with a win} | {} the copy is partial, or was given up for another reason
local sizes = redis.call('HMGET', KEYS[1], 'total', 'left', 'users')
local total, left, winners = tonumber(sizes[1]), tonumber(sizes[2]), tonumber(sizes[3])
if not (total and left and winners)
    or total >= tonumber(ARGV[1])
    or redis.call('LLEN', KEYS[2]) ~= left
    or redis.call('HLEN', KEYS[3]) ~= total - left
    or redis.call('HLEN', KEYS[4]) ~= winners then
  return {}
end

redis.call('DEL', KEYS[1])
if redis.call('EXISTS', KEYS[2]) == 1 then redis.call('RENAME', KEYS[2], KEYS[6]) end
if redis.call('EXISTS', KEYS[3]) == 1 then redis.call('RENAME', KEYS[3], KEYS[7]) end
if redis.call('EXISTS', KEYS[4]) == 1 then redis.call('RENAME', KEYS[4], KEYS[8]) end
return {total, total - left, winners}
