/**
 * The Lua scripts of the Redis store. Redis runs each one whole, with nothing between its steps.
 *
 * Opening a world gives it a new fencing number, and a write is refused unless it carries the latest. The lease only
 * tells others when they may open the world. It may run out under a process that is frozen; the number is what is safe.
 */

/** The set of every world's id. */
export const ALL_WORLDS = 'gable:worlds';

/** `state` has the store's `version`, the `fence`, and the `serial` of the last write under that fence. */
export const keysOf = (id: string) => ({
  rows: `gable:rows:${id}`,
  state: `gable:state:${id}`,
  lease: `gable:lease:${id}`,
  all: ALL_WORLDS,
});

/** The arguments from `first` on are keys and rows in turn. An empty row is one that has gone. */
const PRELUDE = `
local rows, state, lease, all = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local function put(first)
  for at = first, #ARGV, 2 do
    if ARGV[at + 1] == '' then redis.call('HDEL', rows, ARGV[at])
    else redis.call('HSET', rows, ARGV[at], ARGV[at + 1]) end
  end
end
`;

export const CREATE = `${PRELUDE}
local id, version = ARGV[1], ARGV[2]
if redis.call('EXISTS', state, rows) > 0 then return 'exists' end
redis.call('HSET', state, 'version', version, 'fence', 0, 'serial', 0)
redis.call('SADD', all, id)
put(3)
return 'done'`;

/** The number is at least Redis's clock, so that it goes on rising even if Redis has lost its latest data. */
export const OPEN = `${PRELUDE}
local newest, leaseMs = tonumber(ARGV[1]), ARGV[2]
if redis.call('EXISTS', state, rows) == 0 then return {'missing', 0} end
local version = tonumber(redis.call('HGET', state, 'version')) or 0
if version > newest then return {'newer', version} end
local left = redis.call('PTTL', lease)
if left > 0 then return {'busy', left} end
local time = redis.call('TIME')
local last = tonumber(redis.call('HGET', state, 'fence')) or 0
local fence = math.max(last + 1, time[1] * 1000 + math.floor(time[2] / 1000))
redis.call('HSET', state, 'fence', fence, 'serial', 0)
redis.call('SET', lease, fence, 'PX', leaseMs)
return {'opened', fence}`;

/** A process that was frozen past its lease still has the world, and writes it anew when it wakes. */
export const DELETE = `${PRELUDE}
local id = ARGV[1]
if redis.call('EXISTS', lease) > 0 then return 'open' end
if redis.call('UNLINK', rows, state) + redis.call('SREM', all, id) == 0 then return 'missing' end
return 'deleted'`;

const FENCED = `${PRELUDE}
local fence, leaseMs = tonumber(ARGV[1]), ARGV[2]
local latest = tonumber(redis.call('HGET', state, 'fence')) or 0
if latest > fence then return 'lost' end
`;

export const RENEW = `${FENCED}
redis.call('SET', lease, fence, 'PX', leaseMs)
return 'done'`;

export const RELEASE = `${FENCED}
redis.call('DEL', lease)
return 'done'`;

/**
 * `confirmed` is the serial of the last write that Redis answered, or `whole`. The answer is `behind` if Redis has lost
 * that write since. A write that arrives after a later one, over a connection that was given up, is left out.
 */
export const WRITE = `${FENCED}
local id, version, serial, confirmed = ARGV[3], ARGV[4], tonumber(ARGV[5]), ARGV[6]
local stored = -1
if latest == fence then stored = tonumber(redis.call('HGET', state, 'serial')) end
if stored >= serial then return 'done' end
if confirmed ~= 'whole' and (stored < tonumber(confirmed) or redis.call('EXISTS', rows) == 0) then return 'behind' end
redis.call('HSET', state, 'version', version, 'fence', fence, 'serial', serial)
redis.call('SET', lease, fence, 'PX', leaseMs)
if confirmed == 'whole' then
  redis.call('UNLINK', rows)
  redis.call('SADD', all, id)
end
put(7)
return 'done'`;
