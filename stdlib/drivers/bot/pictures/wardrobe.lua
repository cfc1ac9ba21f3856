-- How each block and item of one version looks, worked out when it is first seen.
local Pack = require "mcrun.drivers.bot.pictures.pack"
local colors = require "mcrun.drivers.bot.pictures.colors"
local errors = require "mcrun.core.errors"
local models = require "mcrun.drivers.bot.pictures.models"
local plain = require "mcrun.drivers.bot.pictures.plain"
local render = require "mcrun.host.render"
local run_options = require "mcrun.core.run_options"
local task = require "mcrun.core.task"

---@class Wardrobe
---@field private palette Palette
---@field private pack? TexturePack
---@field private items table<string, ItemLook>
local Wardrobe = {}
Wardrobe.__index = Wardrobe

---An item has a look or layers, or neither if nothing is known of it.
---@class ItemLook
---@field look? Look
---@field layers? Image[]
---@field model? Model of it lying on the ground

---The state of a block that its item shows.
local AS_ITEM = {
  axis = "y",
  age = "7",
  facing = "north",
  half = "bottom",
  north = "false",
  south = "false",
  snowy = "false",
  type = "bottom",
  waterlogged = "false",
}
local STAIRS_AS_ITEM = { facing = "south", half = "bottom", shape = "straight" }
local SEE_THROUGH = { "glass|ice$|^slime_block|^honey_block|^spawner|roots$|grate$", true }

---@type table<string[], {pack: TexturePack?, [integer]: Wardrobe}> by the paths, then by protocol
local known = {}

---@param player HostBot
---@return Wardrobe
function Wardrobe.of(player)
  local paths, protocol = run_options.textures, assert(player:link().protocol)
  known[paths] = known[paths] or { pack = paths[1] and Pack.open(paths) }
  local shelf = known[paths]
  shelf[protocol] = shelf[protocol]
    or setmetatable({ palette = render.new_palette(), pack = shelf.pack, items = {} }, Wardrobe)
  return shelf[protocol]
end

---Anything can stand in a pack's files, and what does not fit the format ends up as an error.
---@param name string
---@param read function
---@return any ...
local function from_pack(name, read)
  local is_read, first, second = xpcall(read, errors.catch)
  if is_read then
    return first, second
  elseif first.fatal then
    error(first)
  end
  local message = "--textures: the files for %s are not in the game's format (%s)"
  errors.raise("environment", message, name, first.message:gsub("^%S+:%d+: ", ""))
end

---@private
---@param block BlockState
---@return Look
function Wardrobe:block_look(block)
  local name, pack = (block.name or "unknown"):gsub("^minecraft:", ""), self.pack
  local look = pack
    and from_pack(name, function()
      local found = models.block(pack, name, block.properties, colors.tint(name, block.properties))
      return found and render.new_model(found) and found
    end)
  look = look or plain.block(name, block, pack)
  look.fluid = block.fluid and plain.fluid(block.fluid, pack)
  look.merges = colors.by_name(SEE_THROUGH, name)
  return look
end

---@param player HostBot
---@param id string
---@return ItemLook
function Wardrobe:item(player, id)
  if self.items[id] then
    return self.items[id]
  end
  local name, pack, item = id:gsub("^minecraft:", ""), self.pack, {}
  if pack then
    item.layers, item.look = from_pack(name, function()
      local layers, look = models.item(pack, name, colors.tint(name, {}))
      return layers, look and render.new_model(look) and look
    end)
  end
  local pose = name:find("_stairs$") and STAIRS_AS_ITEM or AS_ITEM
  local state = not (item.layers or item.look) and render.find_state(player, id, pose)
  local look = state and self:block_look(render.describe_state(player, state))
  if look and look.sheet then
    item.layers = { look.sheet }
  elseif look and look[1] then
    item.look = look
  end
  self.items[id] = item
  return item
end

---Draws until the picture lacks no block's look. That ends, since a look is never forgotten.
---@param link BotLink
---@param draw fun(player: HostBot, palette: Palette, plan: any, done: fun(drawn: Drawn))
---@param plan table
---@return Drawn
function Wardrobe:draw(link, draw, plan)
  while true do
    local player = link:in_world()
    local drawn = task.await(function(done)
      draw(player, self.palette, plan, done)
    end)
    if drawn.png then
      return drawn
    end
    for _, state in ipairs(drawn) do
      local block = render.describe_state(link:in_world(), state)
      self.palette:define(state, render.new_model(self:block_look(block)))
    end
  end
end

return Wardrobe
