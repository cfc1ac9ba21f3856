-- What only mcrun's agent can do, from inside the server.
local FakePlayer = require "mcrun.api.server.fake_player"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---@class Server
local Server = {}

---The tick in which something ended is timed in the next.
local TICKS_OF_DELAY = 2

local LIMITS = { mean = "number", p50 = "number", p95 = "number", p99 = "number", max = "number" }

---In milliseconds.
---@class TickTimes
---@field count integer of ticks
---@field mean number
---@field p50 number
---@field p95 number
---@field p99 number
---@field max number

---@param side Side
---@param work function
---@return table query for the ticks that it took
local function ticks_during(side, work)
  local began = calls.get(side, "/tick/times").cursor
  work()
  local ended = calls.get(side, "/tick/times").cursor
  local has_ticked = waits.poll(waits.DEFAULT_TIMEOUT, function()
    return calls.get(side, "/tick/times").cursor >= ended + TICKS_OF_DELAY
  end)
  if not has_ticked then
    errors.raise("script", "%s does not tick: it hangs or is paused", side.id)
  end
  return { since = began }
end

---How long the server's ticks took.
---@param work? function the ticks during this are measured; without it, the last 100
---@return TickTimes
function Server:tick_times(work)
  local side = sides.resolve(self)
  local query = work ~= nil and ticks_during(side, arguments.check(work, "function", "the work"))
  local times = calls.get(side, "/tick/times", query or nil)
  if times.count == 0 then
    errors.raise("script", "%s has not ticked yet", side.id)
  elseif times.dropped > 0 then
    errors.raise("script", "the work took more than the %d ticks that are kept", times.count)
  end
  times.cursor, times.dropped = nil, nil
  return times
end

---Checks that the server's ticks took no longer than these.
---@param limits {mean?: number, p50?: number, p95?: number, p99?: number, max?: number} in milliseconds
---@param work? function the ticks during this are measured; without it, the last 100
---@return TickTimes
function Server:assert_tick_times(limits, work)
  if not next(arguments.options(limits, LIMITS, "assert_tick_times")) then
    errors.raise("misuse", "assert_tick_times needs a limit, such as { p95 = 50 }")
  end
  local times = self:tick_times(work)
  for _, figure in ipairs(text.sorted_keys(limits)) do
    local limit = limits[figure]
    local is_within = times[figure] <= limit
    if not is_within then
      checks.fail(
        ("the ticks took too long: the %s of %d"):format(figure, times.count),
        ("at most %s ms"):format(limit),
        ("%.3f ms"):format(times[figure])
      )
    end
  end
  checks.held()
  return times
end

---The stacks in a chest, a furnace or another container, without opening it.
---@param x number
---@param y number
---@param z number
---@param options? {dimension?: string}
---@return {slot: integer, item: string, count: integer}[]
function Server:container(x, y, z, options)
  options = arguments.options(options, { dimension = "string" }, "container")
  local query = arguments.cell(x, y, z)
  query.dim = options.dimension
  return calls.get(sides.resolve(self), "/container", query).items
end

---A player without a client, for mods that refuse the bot. It leaves when the test ends.
---@param name? string "Fake" by default
---@return FakePlayer
function Server:fake_player(name)
  return FakePlayer.join(sides.resolve(self), arguments.check(name or "Fake", "string", "a name"))
end

return Server
