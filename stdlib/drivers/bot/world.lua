-- The routes with which a bot reads the blocks around it.
local json = require "mcrun.core.json"
local qualified = require("mcrun.game.locator").qualified
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local state_text = require "mcrun.drivers.state_text"

local routes = {}

local CHUNK_EDGE = 16
local CHUNK_SECONDS = 5
local SCAN_RADIUS, MOST_SIGHTINGS = 32, 256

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

---Waits for the chunks around the player, or a search just after a join would find nothing.
---@param link BotLink
---@param radius integer
local function await_surroundings(link, radius)
  local player = link:in_world()
  local feet = player:state().position
  local steps = math.ceil(2 * radius / CHUNK_EDGE)
  local function has_all()
    for cell = 0, (steps + 1) ^ 2 - 1 do
      local x = math.floor(feet.x + radius * (2 * (cell // (steps + 1)) / steps - 1))
      local z = math.floor(feet.z + radius * (2 * (cell % (steps + 1)) / steps - 1))
      if not player:block(x, 0, z) and is_in_view(player:state(), { x = x, y = 0, z = z }) then
        return false
      end
    end
    return true
  end
  link:await(has_all, CHUNK_SECONDS)
end

---@param bot BotDriver
routes["/world/find"] = function(bot, input)
  local radius = read.query_integer(input, "r", 1, SCAN_RADIUS, SCAN_RADIUS)
  local limit = read.query_integer(input, "limit", 1, MOST_SIGHTINGS, MOST_SIGHTINGS)
  local name = read.has(input, "block") and qualified(read.text(input, "block")) or nil
  await_surroundings(bot.link, radius)
  local found = bot.link:in_world():scan(radius, limit, name)
  if not found then
    read.refuse("this version of the game has no block %s", name)
  end
  return { blocks = json.array(found) }
end

---@type BotSubject
return { routes = routes, block_at = block_at, position_text = position_text }
