-- How a player gets about.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local mishaps = require "mcrun.game.mishaps"
local sides = require "mcrun.api.sides"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---The bounds that the mcdev_probe mod puts on one walk.
local SHORTEST_WALK_MS, LONGEST_WALK_MS = 100, 5000
local DEFAULT_REACH = 0.3
local WALK_OPTIONS = { timeout = "seconds", reach = "number", until_teleported = "boolean" }

---@class PlayerMovement: SideHandle
local Player = {}

---Walks for as long as one request may take.
---@param side Side
---@param body table
---@param seconds number
---@return table data
local function walk(side, body, seconds)
  body.durationMs = math.max(SHORTEST_WALK_MS, math.min(math.ceil(seconds * 1000), LONGEST_WALK_MS))
  local request = { method = "POST", path = "/action/move", body = json.encode(body) }
  local data = calls.send(side, request).data
  if data.arrived == nil and body.untilTeleported then
    errors.raise(
      "unsupported",
      "the probe of %s does not report teleports; the bot driver does",
      side.id
    )
  elseif data.arrived == nil then
    local x, _, z = table.unpack(body.to)
    data.arrived = (data.to.x - x) ^ 2 + (data.to.z - z) ^ 2 <= body.reach ^ 2
  end
  return data
end

---Walks in a straight line, and raises unless it gets there.
---@param x number
---@param y number
---@param z number
---@param options? {timeout?: number, reach?: number, until_teleported?: boolean}
function Player:walk_to(x, y, z, options)
  options = arguments.options(options, WALK_OPTIONS, "walk_to")
  local side, timeout = sides.resolve(self), options.timeout or waits.DEFAULT_TIMEOUT
  local body =
    { mode = "walk", to = arguments.point(x, y, z), reach = options.reach or DEFAULT_REACH }
  body.untilTeleported = options.until_teleported or nil
  local goal, deadline = body.untilTeleported and "teleported" or "arrived", task.now() + timeout
  local data
  repeat
    data = walk(side, body, deadline - task.now())
  until data[goal]
    or data.teleported
    or data.stuck
    or mishaps.unexpected()
    or task.now() >= deadline
  if data[goal] then
    return
  end
  local problem = mishaps.unexpected()
    or data.teleported and "was teleported on the way"
    or data.stuck and "is stuck"
    or data.arrived and "got there, but was not teleported within " .. text.duration(timeout)
    or "did not get there within " .. text.duration(timeout)
  local place = ("%.1f %.1f %.1f"):format(data.to.x, data.to.y, data.to.z)
  errors.raise(
    "script",
    "%s walked to %s %s %s and %s; it stands at %s",
    side.id,
    x,
    y,
    z,
    problem,
    place
  )
end

return Player
