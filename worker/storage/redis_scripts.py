"""The Lua scripts that keep what is in Redis within its sizes.

The cache and each quota have three keys: a hash of entries, a sorted set that orders them for
eviction, and their total of bytes. A quota's entry is its size and then its records' keys.
"""

_EVICTION = """
local function evict_from_cache(entries, order, total, most)
  local bytes = tonumber(redis.call('GET', total) or 0)
  while bytes > most do
    local oldest = redis.call('ZPOPMIN', order)[1]
    if not oldest then return redis.call('DEL', entries, total) end
    bytes = redis.call('DECRBY', total, redis.call('HSTRLEN', entries, oldest))
    redis.call('HDEL', entries, oldest)
  end
end

local function refund(entries, order, total, group)
  local entry = redis.call('HGET', entries, group) or '0'
  redis.call('ZREM', order, group)
  redis.call('HDEL', entries, group)
  redis.call('DECRBY', total, string.match(entry, '%d+'))
  return entry
end

local function evict_groups(entries, order, total, most, now)
  while true do
    local oldest, expires = unpack(redis.call('ZRANGE', order, 0, 0, 'WITHSCORES'))
    local fits = tonumber(redis.call('GET', total) or 0) <= most
    if not oldest or (fits and tonumber(expires) > now) then return end
    for key in string.gmatch(refund(entries, order, total, oldest), ' (%S+)') do
      redis.call('DEL', key)
    end
  end
end
"""

CACHE_PUT = f"""{_EVICTION}
local entries, order, total = unpack(KEYS)
local now, most = ARGV[1], ARGV[2]
for at = 3, #ARGV, 2 do
  local key, value = ARGV[at], ARGV[at + 1]
  redis.call('INCRBY', total, #value - redis.call('HSTRLEN', entries, key))
  redis.call('HSET', entries, key, value)
  redis.call('ZADD', order, now, key)
end
evict_from_cache(entries, order, total, tonumber(most))
"""

CHARGE = f"""{_EVICTION}
local entries, order, total = unpack(KEYS)
local group, keys, size, now, expires, most = unpack(ARGV)
refund(entries, order, total, group)
evict_groups(entries, order, total, most - size, tonumber(now))
redis.call('HSET', entries, group, size .. ' ' .. keys)
redis.call('ZADD', order, expires, group)
redis.call('INCRBY', total, size)
"""

REFUND = f"""{_EVICTION}
refund(KEYS[1], KEYS[2], KEYS[3], ARGV[1])
"""

#: Frees a quarter of the cache and a quarter of the deal pool, within two bounds. It can run when
#: Redis is full: Redis checks its memory only at a script's first write, which here is a removal.
MAKE_ROOM = f"""{_EVICTION}
local least, most = unpack(ARGV)
local function bytes_to_keep(total)
  local bytes = tonumber(redis.call('GET', total) or 0)
  local to_free = math.min(math.max(bytes / 4, least), most)
  return math.max(bytes - to_free, 0)
end
evict_from_cache(KEYS[1], KEYS[2], KEYS[3], bytes_to_keep(KEYS[3]))
evict_groups(KEYS[4], KEYS[5], KEYS[6], bytes_to_keep(KEYS[6]), 0)
"""
