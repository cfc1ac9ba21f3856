-- Packets by name, for what no other method covers.
local Attempt = require "mcrun.test.attempt"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local compare = require "mcrun.api.compare"
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---@class PlayerPackets: SideHandle
local Player = {}

---For each test, the packets that its waits have matched.
---@type table<Attempt, table<string, true>>
local matched_by_test = setmetatable({}, { __mode = "k" })

---@param name any
---@return string
local function check_name(name)
  return arguments.check(name, "string", "a packet's name")
end

---Returns when the server has dealt with it.
---@param name string as minecraft-data has it
---@param fields? table bytes are a string, or { hex = "..." }
function Player:send_packet(name, fields)
  calls.post(sides.resolve(self), "/packet/send", { name = check_name(name), fields = fields })
end

---Records the packets of this name from now to the end of the test.
---@param name string
function Player:watch_packets(name)
  calls.post(sides.resolve(self), "/packet/watch", { name = check_name(name) })
end

---The packets of this name that have arrived since `watch_packets`.
---@param name string one that is watched
---@return table[] fields of each packet so far
function Player:packets(name)
  local side = sides.resolve(self)
  side:sync()
  return calls.get(side, "/packet/list", { name = check_name(name) }).packets
end

---Waits for a watched packet that no other wait has matched. Counts as a check.
---@param name string
---@param wanted? table|fun(fields: table): any some of its fields, or a test of them
---@param options? {timeout?: number}
---@return table fields
function Player:wait_packet(name, wanted, options)
  check_name(name)
  if wanted ~= nil then
    arguments.check(wanted, "table|function", "what the packet must have")
  end
  options = arguments.options(options, { timeout = "seconds" }, "wait_packet")
  local side, timeout = sides.resolve(self), options.timeout or waits.DEFAULT_TIMEOUT
  local matched = matched_by_test[Attempt.current] or {}
  matched_by_test[Attempt.current] = matched

  local function matches(fields)
    if type(wanted) == "function" then
      return wanted(fields)
    end
    return not wanted or not next(wanted) or compare.holds(fields, wanted)
  end
  local seen, last = 0, nil
  local found = waits.poll(timeout, function()
    for _, fields in ipairs(calls.get(side, "/packet/list", { name = name, after = seen }).packets) do
      seen, last = seen + 1, fields
      local key = ("%p %s %d"):format(side, name, seen)
      if not matched[key] and matches(fields) then
        matched[key] = true
        return fields
      end
    end
    return nil
  end)
  if not found then
    checks.fail(
      ("timed out after %s: %s got no such packet"):format(text.duration(timeout), side.id),
      type(wanted) == "table" and ("%s with %s"):format(name, checks.show(wanted)) or name,
      last and ("%d of that name, the last %s"):format(seen, checks.show(last))
        or "none of that name"
    )
  end
  checks.held()
  return found --[[@as table]]
end

return Player
