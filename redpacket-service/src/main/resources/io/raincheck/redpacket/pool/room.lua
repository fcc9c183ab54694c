-- Says how full the node is that holds a key. Writes nothing.
-- KEYS:  1 any key; it only picks the node
-- Reply: {the node's run id, maxmemory, the bytes that count toward it} | {} no maxmemory, or INFO is not allowed
local memory = redis.pcall('INFO', 'memory')
local most = type(memory) == 'string' and tonumber(string.match(memory, '\nmaxmemory:(%d+)'))
if not most or most == 0 then return {} end
local used = string.match(memory, '\nused_memory:(%d+)') - (string.match(memory, 'not_counted_for_evict:(%d+)') or 0)
return {string.match(redis.call('INFO', 'server'), 'run_id:(%w+)') or '', most, used}
