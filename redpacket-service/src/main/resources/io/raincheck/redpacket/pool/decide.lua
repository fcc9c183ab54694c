-- Decides up to 1,000 requests of one round, in order. Safe to repeat.
-- KEYS:  counts  hash: total, left and users, the sizes that the next three keys must have
--        packets list of the numbers left
--        wins    hash of request to 'packet:nth'
--        users   hash of user to 'highest nth[,free nth]...'
--        losses  hash of request to 'C', 'M' or 'S'
-- ARGV:  the cap; then n requests; then their n users; then their n allowances. An allowance is '-' when the
--        request is not admitted, 0 when chance is against it, else how many packets are released.
-- Reply: {} when the pool is missing or partial, and nothing is written. Else for each request
--        'packet:nth' won | 'C' capped | 'M' missed | 'S' sold out | '-' not admitted,
--        with '=' in front when it is an earlier answer.
local counts, packets, wins, users, losses = unpack(KEYS)
local cap, n = tonumber(ARGV[1]), (#ARGV - 1) / 3

local sizes = redis.call('HMGET', counts, 'total', 'left', 'users')
local total, left, winners = tonumber(sizes[1]), tonumber(sizes[2]), tonumber(sizes[3])
if not (total and left and winners)
    or redis.call('LLEN', packets) ~= left
    or redis.call('HLEN', wins) ~= total - left
    or redis.call('HLEN', users) ~= winners then
  return {}
end

local earlierWins = redis.call('HMGET', wins, unpack(ARGV, 2, n + 1))
local earlierLosses = redis.call('HMGET', losses, unpack(ARGV, 2, n + 1))
local earlierPlaces = redis.call('HMGET', users, unpack(ARGV, n + 2, 2 * n + 1))

-- The user's next place under the cap, and their places once it is taken. Nothing when they are capped.
local function takePlace(places)
  if not places then return '1', '1' end
  local highest = tonumber(places)
  if not highest then
    local head, free, tail = string.match(places, '^(%d+),(%d+)(.*)$')
    return free, head .. tail
  end
  if highest >= cap then return nil end
  local nth = tostring(highest + 1)
  return nth, nth
end

local replies, answers, placesOf = {}, {}, {}
local newWins, newPlaces, newLosses = {}, {}, {}
local function add(list, field, value)
  local size = #list
  list[size + 1], list[size + 2] = field, value
end

for i = 1, n do
  local request, user, allowance = ARGV[1 + i], ARGV[1 + n + i], ARGV[1 + 2 * n + i]
  -- A win comes before a loss: one may have been remembered by a pool that was wrong.
  local answer = earlierWins[i] or earlierLosses[i] or answers[request]
  if answer then
    replies[i] = '=' .. answer
  elseif allowance == '-' then
    replies[i] = '-'
  else
    local places = placesOf[user] or earlierPlaces[i]
    local nth, placesAfter = takePlace(places)
    if not nth then answer = 'C'
    elseif allowance == '0' then answer = 'M'
    elseif left == 0 then answer = 'S'
    elseif total - left >= tonumber(allowance) then answer = 'M'
    end
    if answer then
      add(newLosses, request, answer)
    else
      answer = redis.call('LPOP', packets) .. ':' .. nth
      left = left - 1
      if not places then winners = winners + 1 end
      placesOf[user] = placesAfter
      add(newWins, request, answer)
      add(newPlaces, user, placesAfter)
    end
    answers[request], replies[i] = answer, answer
  end
end

if #newWins > 0 then
  redis.call('HSET', wins, unpack(newWins))
  redis.call('HSET', users, unpack(newPlaces))
  redis.call('HSET', counts, 'left', left, 'users', winners)
end
if #newLosses > 0 then redis.call('HSET', losses, unpack(newLosses)) end
return replies
