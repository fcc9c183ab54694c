-- Reads and writes one shard of a round's tries, for up to 500 requests, in order. Safe to repeat.
-- KEYS:  1 hash of user to page. A page is three counts and up to 64 entries. The counts, on the user's first page,
--        are their tries, their contenders that have not lost, and their confirmed wins. An entry is a request's
--        fingerprint of 7 characters, none of them a capital letter, and its state:
--          C, M, S  it lost: capped, missed or sold out
--          P        one worker has taken it to the pool, and will record a loss here
--          D        a duplicate came meanwhile, so the pool decides and remembers the answer
--          W        it won, and the ledger has the win
--        The field '\31' says that the shard has seen every contender of the round.
-- ARGV:  'admit' or 'record'; the cap; the limit of tries, or 0; n fingerprints, each with a letter, as one string;
--        then the n users.
--        admit's letters:  - not admitted | M or S it cannot win, for that reason | P it may win | ? only look
--        record's letters: C, M or S it lost | W it won
-- Reply: one string with a letter for each request, and then '!' if Redis is full and nothing was written.
--        admit:  c, m, s an earlier loss | C, M, S a new loss | L limited | - not admitted | P or D ask the pool
--        record: + done | D a duplicate has gone to the pool, so this loss does not hold
local cap, limit, requests, n = tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4], #ARGV - 4
local COUNTS, ENTRIES_FROM, FULL, WHOLE = '>I4I4I4', 13, 12 + 64 * 8, '\31'
local EMPTY = struct.pack(COUNTS, 0, 0, 0)
local EARLIER = {C = 'c', M = 'm', S = 's'}
local sub, search, pack, unpackCounts = string.sub, string.find, struct.pack, struct.unpack

local pages, changed, changes = {}, {}, {}
local firstPages = redis.call('HMGET', KEYS[1], WHOLE, unpack(ARGV, 5))
local whole = firstPages[1]
for i = 1, n do pages[ARGV[4 + i]] = firstPages[1 + i] or EMPTY end

local function write(field, page)
  pages[field] = page
  if not changed[field] then changed[field], changes[#changes + 1] = true, field end
end

-- The page that holds a fingerprint or has room for it, and the place of its state if it is there. A full page has
-- eight more below it, so that a bot's millionth request costs five look-ups and not a search of megabytes.
local function find(user, fingerprint)
  local field, depth = user, 0
  while true do
    local page = pages[field]
    local _, last = search(page, fingerprint, ENTRIES_FROM, true)
    if last or #page < FULL or depth == 7 then return field, page, last and last + 1 end
    depth = depth + 1
    field = field .. '\31' .. string.byte(fingerprint, depth) % 8
    pages[field] = pages[field] or redis.call('HGET', KEYS[1], field) or EMPTY
  end
end

local function setState(field, page, at, state)
  write(field, sub(page, 1, at - 1) .. state .. sub(page, at + 1))
end

local function count(user, moreTries, moreContenders, moreWins)
  local page = pages[user]
  local tries, contenders, wins = unpackCounts(COUNTS, page)
  write(user, pack(COUNTS, tries + moreTries, contenders + moreContenders, wins + moreWins) .. sub(page, ENTRIES_FROM))
end

local function admit(user, fingerprint, letter)
  local field, page, at = find(user, fingerprint)
  if at then
    local state = sub(page, at, at)
    if state == 'P' and letter ~= '-' and letter ~= '?' then setState(field, page, at, 'D') end
    return EARLIER[state] or 'D'
  end
  -- A shard that is not whole knows neither all earlier answers nor who is capped. The pool may.
  if letter == '-' then return whole and '-' or 'D' end
  local tries, contenders, wins = unpackCounts(COUNTS, pages[user])
  if limit > 0 and tries >= limit then return 'L' end
  if letter == '?' then return '-' end
  if whole and wins >= cap then letter = 'C' elseif not whole or contenders >= cap then letter = 'P' end
  write(field, page .. fingerprint .. letter)
  if limit > 0 or letter == 'P' then count(user, 1, letter == 'P' and 1 or 0, 0) end
  return letter
end

local function record(user, fingerprint, letter)
  local field, page, at = find(user, fingerprint)
  local state = at and sub(page, at, at)
  if state ~= 'P' and state ~= 'D' and state ~= 'W' then return '+' end
  if letter ~= 'W' and state ~= 'P' then return 'D' end
  if state ~= 'W' then
    setState(field, page, at, letter)
    if letter == 'W' then count(user, 0, 0, 1) else count(user, 0, -1, 0) end
  end
  return '+'
end

local step, replies = ARGV[1] == 'admit' and admit or record, {}
for i = 1, n do
  local last = 8 * i
  replies[i] = step(ARGV[4 + i], sub(requests, last - 7, last - 1), sub(requests, last, last))
end

if #changes > 0 then
  local fields = {}
  for i, field in ipairs(changes) do fields[2 * i - 1], fields[2 * i] = field, pages[field] end
  local written = redis.pcall('HSET', KEYS[1], unpack(fields))
  if type(written) == 'table' then
    if not search(written.err, 'OOM', 1, true) then return written end
    redis.call('HDEL', KEYS[1], WHOLE)
    replies[n + 1] = '!'
  end
end
return table.concat(replies)
