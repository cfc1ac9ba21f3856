-- What a scenario can do with a player, whichever driver is behind it.
local Server = require "mcrun.api.server"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local mishaps = require "mcrun.game.mishaps"
local sides = require "mcrun.api.sides"
local streams = require "mcrun.api.streams"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---@class Player: PlayerMovement, PlayerItems, PlayerErrands, PlayerSenses, PlayerScreen, PlayerKeyboard, PlayerPackets, PlayerSwitching, PlayerIdentity
---@field name string in the game
local Player = {
  __name = "player",
  status = Server.status,
  mods = Server.mods,
  log = Server.log,
  wait_log = Server.wait_log,
  mark = Server.mark,
  bedd = Server.bedd,
}

for _, subject in ipairs {
  "movement",
  "items",
  "errands",
  "senses",
  "screen",
  "keyboard",
  "packets",
  "switching",
  "identity",
} do
  for name, method in pairs(require("mcrun.api.player." .. subject)) do
    Player[name] = method
  end
end

function Player:__index(key)
  if key == "name" then
    return sides.resolve(self).player or self:status().player
  end
  return Player[key] or sides.member(Player, key)
end

---@param id string
---@param side? Side
---@return Player
function Player.new(id, side)
  return setmetatable({ id = id, side = side }, Player)
end

---Says something in chat.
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

---Waits for a line of chat that no other wait has matched. Counts as a check.
---@param needle string|Regex
---@param options? StreamOptions
---@return string line
function Player:wait_chat(needle, options)
  return streams.wait(sides.resolve(self), "chat", needle, options)
end

---The chat that the player has heard, as one text.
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

---Where the player stands.
---@return {x: number, y: number, z: number} feet
function Player:position()
  local status = status_in_world(self)
  return status.position or { x = status.playerPosX, y = status.playerPosY, z = status.playerPosZ }
end

---The dimension that the player is in.
---@return string name with its namespace
function Player:dimension()
  return status_in_world(self).dimension
    or error(errors.new("unsupported", ("the driver of %s tells no dimension"):format(self.id)))
end

---The block as this player sees it.
---@param x number
---@param y number
---@param z number
---@return Block
function Player:block(x, y, z)
  return sides.block(sides.resolve(self), x, y, z)
end

---Presses the respawn button after a death.
function Player:respawn()
  calls.post(sides.resolve(self), "/action/respawn")
end

---Leaves the server.
function Player:quit()
  calls.post(sides.resolve(self), "/quit")
end

---How the player answers resource packs from now on, also after it has joined again.
---@param answer "accept"|"decline"
function Player:answer_resource_packs(answer)
  calls.post(sides.resolve(self), "/resource-packs", { answer = answer })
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
    if side.polled and not side.real_client or kind == "death" and side.driver.misses_deaths then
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
    ---@cast mishap -nil
    checks.held()
    return mishap.message
  end
end

---Waits until the player is kicked, and gives the reason. Counts as a check.
Player.wait_kick = mishap_wait("kick")
---Waits until the player dies, and gives the message. Counts as a check.
Player.wait_death = mishap_wait("death")

return Player
