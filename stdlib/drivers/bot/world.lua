-- The routes with which a bot reads, uses and pictures the blocks around it.
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local routes = {}

local FACES = { "down", "up", "north", "south", "west", "east" }
local HANDS = { "main", "main_hand", "off", "off_hand" }
local CHUNK_EDGE = 16
local CHUNK_SECONDS = 5
local ACKNOWLEDGEMENT_SECONDS = 0.5
local EYE_HEIGHT = 1.62
---The game's reach, plus the one block that its server allows for lag.
local REACH = { survival = 5.5, adventure = 5.5, creative = 6 }
local PICTURE = { width = 854, height = 480, awaited_radius = 3, chunk_seconds = 1 }

---@param position Point
---@return string
local function position_text(position)
  return ("%d,%d,%d"):format(position.x, position.y, position.z)
end

---Whether a server can be expected to send this chunk. Each has its own idea of the view's rim.
---@param state HostBotState
---@param position Point
---@return boolean
local function is_in_view(state, position)
  local across = position.x // CHUNK_EDGE - state.position.x // CHUNK_EDGE
  local along = position.z // CHUNK_EDGE - state.position.z // CHUNK_EDGE
  return across ^ 2 + along ^ 2 <= state.view_distance ^ 2
end

---A chunk in view may still be on its way, just after a join or a teleport.
---@param link BotLink
---@param position Point
---@return string name, table<string, string> properties
local function block_at(link, position)
  local player = link:in_world()
  link:await(function()
    return player:block(position.x, position.y, position.z)
      or not is_in_view(player:state(), position)
  end, CHUNK_SECONDS)
  local state, name, properties = link:in_world():block(position.x, position.y, position.z)
  if not name then
    local place = position_text(position)
    local reason = state and "has a state that the unmodded game lacks" or "is not loaded"
    local message = ("the block at %s %s for this player"):format(place, reason)
    route.refuse(404, "TARGET_NOT_FOUND", message, { pos = place, stateId = state })
  end
  ---@cast name string
  return name, properties
end

---As Java prints a block state.
---@param name string
---@param properties table<string, string>
---@return string
local function state_text(name, properties)
  local parts = text.sorted_keys(properties)
  for index, key in ipairs(parts) do
    parts[index] = key .. "=" .. properties[key]
  end
  return ("Block{%s}%s"):format(name, parts[1] and "[" .. table.concat(parts, ",") .. "]" or "")
end

---@param bot BotDriver
routes["/world/block"] = function(bot, input)
  local position = read.coordinates(input)
  local dimension = bot.link:in_world():state().dimension
  local wanted = read.text(input, "dim", dimension)
  if wanted ~= dimension and "minecraft:" .. wanted ~= dimension then
    local message = ("the player is in %s, and cannot see into %s"):format(dimension, wanted)
    route.refuse(404, "TARGET_NOT_FOUND", message)
  end
  local name, properties = block_at(bot.link, position)
  return {
    dim = bot.link.player:state().dimension,
    pos = position_text(position),
    block = name,
    state = state_text(name, properties),
    properties = properties,
  }
end

---@param feet Point
---@param block Point
---@return number
local function distance_from_eyes(feet, block)
  local squares = 0
  for axis, eye in pairs { x = feet.x, y = feet.y + EYE_HEIGHT, z = feet.z } do
    squares = squares + math.max(block[axis] - eye, eye - block[axis] - 1, 0) ^ 2
  end
  return math.sqrt(squares)
end

---Refuses a click that the game would silently drop.
---@param state HostBotState
---@param position Point
local function check_usable(state, position)
  local reach = REACH[state.game_mode]
  if not reach then
    local detail = { current = state.game_mode, allowed = text.sorted_keys(REACH) }
    route.refuse(400, "GAMEMODE_MISMATCH", "a spectator cannot use a block", detail)
  end
  local distance = distance_from_eyes(state.position, position)
  if distance > reach then
    read.refuse(
      "the block at %s is out of reach, %.1f blocks away",
      position_text(position),
      distance
    )
  end
end

---@param bot BotDriver
---@param position Point
---@param input table
---@return table data
local function use_block(bot, position, input)
  local face = read.choice(input, "face", FACES, "up")
  local is_off_hand = text.starts_with(read.choice(input, "hand", HANDS, "main"), "off")
  local link = bot.link
  local player = bot:living_player()
  check_usable(player:state(), position)
  local ticket = player:use_block(position.x, position.y, position.z, face, is_off_hand)

  -- The game acknowledges in its next tick, after the changes. Not every server does at all.
  link:settle()
  local acknowledged = link:await_answer("action", ticket, ACKNOWLEDGEMENT_SECONDS)
  return { used = true, pos = position, face = face, acknowledged = acknowledged }
end

---@param bot BotDriver
routes["/action/use"] = function(bot, input)
  local target = read.choice(input, "target", { "item", "block", "entity" }, "item")
  if target ~= "block" then
    route.refuse(501, "UNSUPPORTED", ('a bot uses only target "block", not "%s"'):format(target))
  end
  local data = use_block(bot, read.block_position(input, "pos"), input)
  data.target = target
  return data
end

---@param bot BotDriver
routes["/player/use"] = function(bot, input)
  local position = read.coordinates(input)
  local data = use_block(bot, position, input)
  data.pos = position_text(position)
  return data
end

---@param player HostBot
---@return boolean
local function has_surroundings(player)
  local state = player:state()
  local radius = math.min(state.view_distance - 1, PICTURE.awaited_radius) * CHUNK_EDGE
  local x, z = math.floor(state.position.x), math.floor(state.position.z)
  for across = -radius, radius, CHUNK_EDGE do
    for along = -radius, radius, CHUNK_EDGE do
      if across ^ 2 + along ^ 2 <= radius ^ 2 and not player:block(x + across, 0, z + along) then
        return false
      end
    end
  end
  return true
end

---@param bot BotDriver
routes["/screenshot"] = function(bot)
  local link = bot.link
  local player = link:in_world()
  link:await(function()
    return has_surroundings(player)
  end, PICTURE.chunk_seconds)
  local radius = math.max(link:in_world():state().view_distance, 2)
  local png = task.await(function(done)
    player:render(PICTURE.width, PICTURE.height, radius, done)
  end)
  return { width = PICTURE.width, height = PICTURE.height, rendered = true, png = png }
end

---@type BotSubject
return { routes = routes, actions = { "use" } }
