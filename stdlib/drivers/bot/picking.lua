-- The middle click on a block before 1.21.4, when the client chose the item and its slot itself.
local View = require "mcrun.drivers.bot.view"
local channels = require "mcrun.drivers.bot.channels"
local route = require "mcrun.game.route"
local world = require "mcrun.drivers.bot.world"

local picking = {}

---Blocks that share their name with an item, but give another.
local YIELDS = { ["minecraft:wheat"] = "minecraft:wheat_seeds" }

---@param message string
---@return any never
local function refuse(message)
  return route.refuse(
    501,
    "UNSUPPORTED",
    "before 1.21.4 the client picks by itself, and " .. message
  )
end

---The first plain stack of an item, in the game's order: the hotbar, then the rows above it.
---@param view BotView
---@param id string
---@return integer? slot
local function find(view, id)
  local first = view:storage().first
  for step = 0, View.STORAGE_SLOTS - 1 do
    local slot = first + (View.HOTBAR - first + step) % View.STORAGE_SLOTS
    local stack = view:stack(slot)
    if stack and stack.id == id and not stack.nbt and not stack.components then
      return slot
    end
  end
end

---@param view BotView
---@return integer hotbar_slot the first empty one from the hand on, or else the hand's
local function free_hotbar_slot(view)
  for step = 0, View.HOTBAR_SLOTS - 1 do
    local slot = (view.selected + step) % View.HOTBAR_SLOTS
    if not view:stack(View.HOTBAR + slot) then
      return slot
    end
  end
  return view.selected
end

---@param link BotLink
---@param position? Point of the block; none for an entity
---@param includes_data boolean
function picking.pick(link, position, includes_data)
  local player = link.player
  position = position or refuse("a bot knows no entity's item")
  local block = world.block_at(link, position)
  local id = YIELDS[block] or block:gsub("wall_", "", 1)
  if not player:item(id) then
    refuse("a bot does not know the item of " .. block)
  end
  local is_creative = player:state().game_mode == "creative"
  if is_creative and includes_data and player:block_entity(position.x, position.y, position.z) then
    refuse("a bot cannot copy a block's data; set includeData to false")
  end

  local view = View.own(player)
  local slot = find(view, id)
  if slot and slot >= View.HOTBAR then
    player:select(slot - View.HOTBAR)
  elseif slot and player:can_send("use_item") then
    channels.pick_item(player, slot)
  elseif is_creative then
    local hotbar_slot = free_hotbar_slot(view)
    player:select(hotbar_slot)
    player:conjure(View.HOTBAR + hotbar_slot, id, 1)
  end
end

return picking
