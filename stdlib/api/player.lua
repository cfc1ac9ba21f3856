-- What a scenario can do with a player, whichever driver is behind it.
local Server = require "mcrun.api.server"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local mishaps = require "mcrun.game.mishaps"
local sides = require "mcrun.api.sides"
local streams = require "mcrun.api.streams"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---The bounds that the mcdev_probe mod puts on one walk.
local SHORTEST_WALK_MS, LONGEST_WALK_MS = 100, 5000
local DEFAULT_REACH = 0.3
local WALK_OPTIONS = { timeout = "seconds", reach = "number", until_teleported = "boolean" }
local BLOCK_OPTIONS = { face = "string", hand = "string" }

---@class Player: SideHandle
---@field name string in the game
local Player = {
  __name = "player",
  status = Server.status,
  mods = Server.mods,
  log = Server.log,
  wait_log = Server.wait_log,
  mark = Server.mark,
}

function Player:__index(key)
  if key == "name" then
    return sides.resolve(self).player or self:status().player
  end
  return Player[key]
end

---@param id string
---@param side? Side
---@return Player
function Player.new(id, side)
  return setmetatable({ id = id, side = side }, Player)
end

---@param x number
---@param y number
---@param z number
---@return number[]
local function point(x, y, z)
  return {
    arguments.check(x, "number", "x"),
    arguments.check(y, "number", "y"),
    arguments.check(z, "number", "z"),
  }
end

---@param message string a leading "/" makes it a command
function Player:chat(message)
  calls.post(
    sides.resolve(self),
    "/chat/send",
    { message = arguments.check(message, "string", "chat") }
  )
end

---Sends a command as the player. The answer comes as chat.
---@param line string
function Player:command(line)
  local side = sides.resolve(self)
  calls.post(
    side,
    "/command",
    { cmd = arguments.check(line, "string", "a command"):gsub("^/", "") }
  )
end

---@param needle string|Regex
---@param options? StreamOptions
---@return string line
function Player:wait_chat(needle, options)
  return streams.wait(sides.resolve(self), "chat", needle, options)
end

---@param options? StreamOptions
---@return string lines all chat since the test began
function Player:messages(options)
  return streams.read(sides.resolve(self), "chat", options)
end

---@param player Player
---@return table status
local function status_in_world(player)
  local status = Player.status(player)
  if not status.inWorld then
    errors.raise("script", "%s", mishaps.unexpected("kick") or player.id .. " is not in a world")
  end
  return status
end

---@return {x: number, y: number, z: number} feet
function Player:position()
  local status = status_in_world(self)
  return status.position or { x = status.playerPosX, y = status.playerPosY, z = status.playerPosZ }
end

---@return string name with its namespace
function Player:dimension()
  return status_in_world(self).dimension
end

---The block as this player sees it.
---@param x number
---@param y number
---@param z number
---@return Block
function Player:block(x, y, z)
  return sides.block(sides.resolve(self), x, y, z)
end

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
  local body = { mode = "walk", to = point(x, y, z), reach = options.reach or DEFAULT_REACH }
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

---@param route string
---@param target? string
---@return fun(self: Player, x: number, y: number, z: number, options?: {face?: string, hand?: string}): table
local function block_action(route, target)
  return function(self, x, y, z, options)
    options = arguments.options(options, BLOCK_OPTIONS, route:match("%l+$"))
    local side, pos = sides.resolve(self), point(x, y, z)
    for axis, value in ipairs(pos) do
      pos[axis] = math.floor(value)
    end
    return calls.post(
      side,
      route,
      { target = target, pos = pos, face = options.face, hand = options.hand }
    )
  end
end

---Right-clicks a block.
Player.use = block_action("/action/use", "block")
---Breaks a block.
Player.mine = block_action("/action/mine")
---Places the held block against this one.
Player.place = block_action("/action/place")

---@return table[] slots
function Player:inventory()
  return calls.get(sides.resolve(self), "/player/inventory").slots
end

function Player:respawn()
  calls.post(sides.resolve(self), "/action/respawn")
end

function Player:quit()
  calls.post(sides.resolve(self), "/quit")
end

---Says that this may happen during the test, so that it ends no wait and fails nothing.
---@param kind "death"|"kick"
function Player:allow(kind)
  if kind ~= "death" and kind ~= "kick" then
    arguments.refuse(kind, '"death" or a "kick"', "what to allow")
  end
  mishaps.allow(kind, sides.resolve(self).id)
end

---@param kind MishapKind
---@return fun(self: Player, options?: {timeout?: number}): string
local function mishap_wait(kind)
  return function(self, options)
    options = arguments.options(options, { timeout = "seconds" }, "wait_" .. kind)
    local side, timeout = sides.resolve(self), options.timeout or waits.DEFAULT_TIMEOUT
    if side.polled then
      errors.raise(
        "unsupported",
        "the probe of %s reports no %s; the bot driver does",
        side.id,
        kind
      )
    end
    local mishap = waits.poll(timeout, function()
      return mishaps.take(side, kind)
    end)
    if not mishap then
      checks.fail(
        ("timed out after %s: no %s for %s"):format(text.duration(timeout), kind, side.id)
      )
    end
    checks.held()
    return mishap.message
  end
end

---Waits until the player is kicked, and gives the reason. Counts as a check.
Player.wait_kick = mishap_wait("kick")
---Waits until the player dies, and gives the message. Counts as a check.
Player.wait_death = mishap_wait("death")

return Player
