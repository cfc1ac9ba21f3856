-- The routes with which a bot pictures its world: through its eyes, and from above.
local Wardrobe = require "mcrun.drivers.bot.pictures.wardrobe"
local errors = require "mcrun.core.errors"
local figures = require "mcrun.drivers.bot.pictures.figures"
local image = require "mcrun.core.image"
local read = require "mcrun.drivers.input"
local render = require "mcrun.host.render"
local space = require "mcrun.game.space"
local window_marks = require "mcrun.drivers.bot.pictures.window"

local pictures = {}

local CHUNK_EDGE = 16
local AWAITED_RADIUS = 3
local CHUNK_SECONDS = 1
local WIDTH, HEIGHT = 854, 480
local LARGEST = 4096
local MAP = { blocks = 128, scale = 4, largest = 2048 }

---@class MapPlan
---@field x integer
---@field z integer
---@field width integer in pixels
---@field height integer
---@field scale integer
---@field ceiling integer
---@field marks? Mark[]

---@param player HostBot
---@return boolean
local function has_surroundings(player)
  local state = player:state()
  local radius = math.min(state.view_distance - 1, AWAITED_RADIUS) * CHUNK_EDGE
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

---Where each link last waited in vain, since a small world never has all the nearest chunks.
---@type table<BotLink, string>
local waited_at = setmetatable({}, { __mode = "k" })

---The nearest chunks may still be on their way, just after a join or a teleport.
---@param link BotLink
---@return HostBot
local function settled_player(link)
  local player = link:in_world()
  local state = player:state()
  local x, z = state.position.x // CHUNK_EDGE, state.position.z // CHUNK_EDGE
  local place = ("%s %s %s"):format(state.dimension, x, z)
  local is_whole = link:await(function()
    return has_surroundings(player)
  end, waited_at[link] == place and 0 or CHUNK_SECONDS)
  waited_at[link] = not is_whole and place or nil
  return link:in_world()
end

---What could not be decoded is left out, and the picture says so.
---@param gaps string[]
---@param find fun(...): any
---@param ... any
---@return any[]
local function if_known(gaps, find, ...)
  local is_known, outcome = xpcall(find, errors.catch, ...)
  if not is_known and outcome.code ~= "UNDECODABLE" then
    error(outcome)
  end
  gaps[#gaps + 1] = not is_known and outcome.message or nil
  return is_known and outcome or {}
end

---@param marks Mark[]
---@param gaps string[]
local function add_notes(marks, gaps)
  for index, gap in ipairs(gaps) do
    image.add_label(marks, 0, (index - 1) * 11, gap, 1)
  end
end

---@param link BotLink
---@param width integer
---@param height integer
---@return string png
local function draw_view(link, width, height)
  local wardrobe = Wardrobe.of(link:in_world())
  local player = link:in_world()
  local radius, gaps = math.max(player:state().view_distance, 2), {}
  local plan = {
    width = width,
    height = height,
    radius = radius,
    figures = if_known(gaps, figures.in_view, player, wardrobe, radius * CHUNK_EDGE),
    marks = if_known(gaps, window_marks, player, wardrobe, width, height),
  }
  add_notes(plan.marks, gaps)
  return wardrobe:draw(link, render.draw_view, plan).png --[[@as string]]
end

---@param link BotLink
---@param plan MapPlan
---@return Drawn
local function draw_map(link, plan)
  return Wardrobe.of(link:in_world()):draw(link, render.draw_map, plan)
end

---The Nether has a roof, under which a map begins at the player's head.
---@param state HostBotState
---@return integer
local function usual_ceiling(state)
  return state.dimension:find("nether$") and math.floor(state.position.y) + 1 or space.WORLD_BORDER
end

---@param plan MapPlan
---@param at Point
---@param color integer
---@param name? string
local function add_marker(plan, at, color, name)
  local x, y = math.floor((at.x - plan.x) * plan.scale), math.floor((at.z - plan.z) * plan.scale)
  if x >= 0 and x < plan.width and y >= 0 and y < plan.height then
    local marks, radius = assert(plan.marks), name and 4 or 2
    table.insert(
      marks,
      image.rectangle(x - radius - 1, y - radius - 1, 2 * radius + 2, 2 * radius + 2, 0xFF202428)
    )
    table.insert(marks, image.rectangle(x - radius, y - radius, 2 * radius, 2 * radius, color))
    if name then
      image.add_label(marks, x + radius + 3, y - 6, name, 1)
    end
  end
end

---@param bot BotDriver
---@param plan MapPlan
local function add_markers(bot, plan)
  local player, gaps = bot.link:in_world(), {}
  for _, seen in ipairs(if_known(gaps, figures.nearby, player, math.huge)) do
    local name = seen.entity.name == "player" and seen.entity.note.player or nil
    add_marker(plan, seen.entity.position, name and 0xFF58C8FF or 0xFFFFD040, name)
  end
  add_marker(plan, player:state().position, 0xFFFFFFFF, bot.options.name)
  add_notes(assert(plan.marks), gaps)
end

pictures.routes = {}

---@param bot BotDriver
pictures.routes["/screenshot"] = function(bot, input)
  local width = read.query_integer(input, "width", 1, LARGEST, WIDTH)
  local height = read.query_integer(input, "height", 1, LARGEST, HEIGHT)
  settled_player(bot.link)
  local png = draw_view(bot.link, width, height)
  return { width = width, height = height, rendered = true, png = png }
end

---@param bot BotDriver
pictures.routes["/map"] = function(bot, input)
  local scale = read.query_integer(input, "scale", 1, 32, MAP.scale)
  local most = MAP.largest // scale
  local size = read.query_integer(input, "size", 1, most, math.min(MAP.blocks, most))
  local state = settled_player(bot.link):state()
  local function coordinate(name, default)
    return read.query_integer(
      input,
      name,
      -space.WORLD_BORDER,
      space.WORLD_BORDER,
      math.floor(default)
    )
  end
  local plan = {
    x = coordinate("x", state.position.x) - size // 2,
    z = coordinate("z", state.position.z) - size // 2,
    ceiling = coordinate("y", usual_ceiling(state)),
    width = size * scale,
    height = size * scale,
    scale = scale,
    marks = {},
  }
  if read.choice(input, "markers", { "true", "false" }, "true") == "true" then
    add_markers(bot, plan)
  end
  local drawn = draw_map(bot.link, plan)
  return {
    width = plan.width,
    height = plan.height,
    west = plan.x,
    north = plan.z,
    scale = scale,
    loaded = drawn.loaded,
    rendered = true,
    png = drawn.png,
  }
end

---@param bot BotDriver
---@return boolean
local function is_in_world(bot)
  return not bot.link.ended and bot.link.player:is_ready()
end

---What the player sees now. Like `tile`, it sends nothing and leaves no trace in the evidence.
---@param bot BotDriver
---@param width integer
---@param height integer
---@return string? png nil while the player is in no world
function pictures.frame(bot, width, height)
  return is_in_world(bot) and draw_view(bot.link, width, height) or nil
end

---A square of the map, without markers.
---@param bot BotDriver
---@param x integer of its north-west corner
---@param z integer
---@param blocks integer along each edge
---@return string? png nil when the player knows nothing of that place
function pictures.tile(bot, x, z, blocks)
  if not is_in_world(bot) then
    return nil
  end
  local edge, ceiling = blocks * MAP.scale, usual_ceiling(bot.link.player:state())
  local plan = { x = x, z = z, width = edge, height = edge, scale = MAP.scale, ceiling = ceiling }
  local drawn = draw_map(bot.link, plan)
  return drawn.loaded > 0 and drawn.png or nil
end

return pictures
