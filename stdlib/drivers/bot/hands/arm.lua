-- What every use of a bot's hand begins and ends with.
local Clicker = require "mcrun.drivers.bot.clicker"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local space = require "mcrun.game.space"
local text = require "mcrun.core.text"
local world = require "mcrun.drivers.bot.world"

local arm = {}

arm.FACES = { "down", "up", "north", "south", "west", "east" }
arm.AIR = { ["minecraft:air"] = true, ["minecraft:cave_air"] = true, ["minecraft:void_air"] = true }
arm.LONGEST_MS = 600000

local HANDS = { "main", "main_hand", "off", "off_hand" }
---The game's reach, plus the one block that its server allows for lag.
local REACH = { survival = 5.5, adventure = 5.5, creative = 6 }
local ACKNOWLEDGEMENT_SECONDS = 0.5

---@param feet Point
---@param block Point
---@return number
local function distance_from_eyes(feet, block)
  local squares = 0
  for axis, eye in pairs { x = feet.x, y = feet.y + space.EYE_HEIGHT, z = feet.z } do
    squares = squares + math.max(block[axis] - eye, eye - block[axis] - 1, 0) ^ 2
  end
  return math.sqrt(squares)
end

---The player, out of any window. Refuses what the game would silently drop.
---@param bot BotDriver
---@param position? Point
---@return HostBot
function arm.free(bot, position)
  local player = bot:living_player()
  local state = player:state()
  local reach = REACH[state.game_mode]
  if not reach then
    local detail = { current = state.game_mode, allowed = text.sorted_keys(REACH) }
    route.refuse(400, "GAMEMODE_MISMATCH", "a spectator cannot use its hands", detail)
  end
  local distance = position and distance_from_eyes(state.position, position) or 0
  if position and distance > reach then
    local place = world.position_text(position)
    read.refuse("the block at %s is out of reach, %.1f blocks away", place, distance)
  end
  Clicker.leave_window(bot.link)
  return player
end

---@param bot BotDriver
---@param input table
---@return boolean is_off_hand
function arm.read_hand(bot, input)
  local is_off_hand = text.starts_with(read.choice(input, "hand", HANDS, "main"), "off")
  if is_off_hand and not bot.link:in_world():can_send("use_item") then
    route.refuse(501, "UNSUPPORTED", "this version has no off hand")
  end
  return is_off_hand
end

---The game acknowledges in its next tick, after the changes. Not every server does at all.
---@param link BotLink
---@param ticket integer
---@return boolean acknowledged
function arm.await_acknowledgement(link, ticket)
  link:settle()
  return link:await_answer("action", ticket, ACKNOWLEDGEMENT_SECONDS)
end

---Calls a function when it is closed, unless the link has ended by then.
---@param link BotLink
---@param undo fun(player: HostBot)
---@return table
function arm.on_close(link, undo)
  return setmetatable({}, {
    __close = function()
      if not link.ended then
        undo(link.player)
      end
    end,
  })
end

---@param player HostBot
---@param position Point
---@return integer? state, string? name
function arm.look(player, position)
  local state, name = player:block(position.x, position.y, position.z)
  return state, name
end

return arm
