-- The routes with which a bot places, picks and uses things.
local Clicker = require "mcrun.drivers.bot.clicker"
local View = require "mcrun.drivers.bot.view"
local arm = require "mcrun.drivers.bot.hands.arm"
local mining = require "mcrun.drivers.bot.hands.mining"
local picking = require "mcrun.drivers.bot.picking"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local senses = require "mcrun.drivers.bot.senses"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local world = require "mcrun.drivers.bot.world"

local block_at, position_text = world.block_at, world.position_text

local routes = {}

local OFFSETS = {
  down = { 0, -1, 0 },
  up = { 0, 1, 0 },
  north = { 0, 0, -1 },
  south = { 0, 0, 1 },
  west = { -1, 0, 0 },
  east = { 1, 0, 0 },
}

---@param bot BotDriver
---@param position Point
---@param input table
---@return table data
local function use_block(bot, position, input)
  local face, is_off_hand = read.choice(input, "face", arm.FACES, "up"), arm.read_hand(bot, input)
  local player = arm.free(bot, position)
  local ticket = player:use_block(position.x, position.y, position.z, face, is_off_hand)
  local acknowledged = arm.await_acknowledgement(bot.link, ticket)
  return { used = true, pos = position, face = face, acknowledged = acknowledged }
end

---@param player HostBot
---@param is_off_hand boolean
---@return Stack
local function require_held(player, is_off_hand)
  local held = View.held(player, is_off_hand)
  if not held then
    route.refuse(404, "TARGET_NOT_FOUND", "that hand is empty")
  end
  return held --[[@as Stack]]
end

---@param bot BotDriver
---@param input table
---@return table data
local function use_item(bot, input)
  local is_off_hand = arm.read_hand(bot, input)
  local seconds = read.integer(input, "holdMs", 0, arm.LONGEST_MS, 0) / 1000
  local link, player = bot.link, arm.free(bot)
  require_held(player, is_off_hand)
  local ticket = player:use_item(is_off_hand)
  do
    local _ <close> = arm.on_close(link, player.release_item)
    link:await(function() end, seconds)
  end
  local acknowledged = arm.await_acknowledgement(link, ticket)
  local held = View.or_air(View.held(link:in_world(), is_off_hand))
  return { used = true, acknowledged = acknowledged, held = held }
end

---@param bot BotDriver
routes["/action/use"] = function(bot, input)
  local target = read.choice(input, "target", { "item", "block", "entity" }, "item")
  local data
  if target == "entity" then
    Clicker.leave_window(bot.link)
    data = senses.use_entity(bot, input)
  elseif target == "block" then
    data = use_block(bot, read.block_position(input, "pos"), input)
  else
    data = use_item(bot, input)
  end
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

routes["/player/use_item"] = use_item

---@param bot BotDriver
routes["/action/eat"] = function(bot, input)
  local is_off_hand = arm.read_hand(bot, input)
  local seconds = read.integer(input, "timeoutMs", 0, arm.LONGEST_MS, 5000) / 1000
  local link, player = bot.link, arm.free(bot)
  local food = require_held(player, is_off_hand)
  local facts, components = player:item(food.id), food.components or {}
  if facts and not (facts.is_consumable or components.consumable or components.food) then
    read.refuse("%s is not food or drink", food.id)
  end
  local uses = player:finished_uses()
  player:use_item(is_off_hand)
  local is_eaten = link:await(function()
    return player:finished_uses() > uses
  end, seconds)
  if not is_eaten then
    link:in_world():release_item()
    local hint = facts and facts.needs_hunger and "; a player that is not hungry cannot" or ""
    Clicker.refuse("the player has not eaten %s after %s%s", food.id, text.duration(seconds), hint)
  end
  Clicker.confirm_next_tick(link)
  local left = View.held(player, is_off_hand)
  if player:state().game_mode ~= "creative" and View.signature(left) == View.signature(food) then
    Clicker.refuse("the server did not let the player swallow %s", food.id)
  end
  return { eaten = food, held = View.or_air(left) }
end

---@param bot BotDriver
routes["/action/place"] = function(bot, input)
  local position = read.block_position(input, "pos")
  local face, is_off_hand = read.choice(input, "face", arm.FACES, "up"), arm.read_hand(bot, input)
  local link, player = bot.link, arm.free(bot, position)
  local held = require_held(player, is_off_hand)
  local across, up, along = table.unpack(OFFSETS[face])
  local beside = { x = position.x + across, y = position.y + up, z = position.z + along }
  local clicked, neighbour = block_at(link, position), block_at(link, beside)
  if arm.AIR[clicked] then
    local message = "there is only air at %s; name the block to place against"
    route.refuse(404, "TARGET_NOT_FOUND", message:format(position_text(position)))
  end

  -- A block may replace the clicked one, as it does grass, or join its own kind, as a slab does.
  local function watch(place, name)
    local state = arm.look(player, place)
    return function()
      local state_now, name_now = arm.look(player, place)
      local is_new = name_now ~= name or name == held.id and state_now ~= state
      return state_now and is_new and not arm.AIR[name_now] and place
    end
  end
  local has_new_neighbour, is_replaced = watch(beside, neighbour), watch(position, clicked)
  local ticket = player:use_block(position.x, position.y, position.z, face, is_off_hand)
  player:swing(is_off_hand)
  arm.await_acknowledgement(link, ticket)
  local placed_at = link:in_world() and (has_new_neighbour() or is_replaced())
  if not placed_at then
    Clicker.refuse(
      "the server did not place %s against %s: %s is still %s",
      held.id,
      position_text(position),
      position_text(beside),
      neighbour
    )
  end
  return {
    pos = position,
    face = face,
    hand = is_off_hand and "off" or "main",
    held = held,
    block = clicked,
    placedAt = placed_at,
    blockAfter = block_at(link, placed_at --[[@as Point]]),
    changed = true,
  }
end

---@param bot BotDriver
routes["/action/pick"] = function(bot, input)
  local data = { includeData = read.boolean(input, "includeData", true) }
  if read.has(input, "entityId") then
    data.target, data.entityId = "entity", read.integer(input, "entityId", 0, 0x7fffffff)
  else
    data.target, data.pos = "block", read.block_position(input, "pos")
  end
  local player = arm.free(bot, data.pos)
  local fields = { position = data.pos, entityId = data.entityId, includeData = data.includeData }
  if data.pos and arm.AIR[block_at(bot.link, data.pos)] then
    route.refuse(404, "TARGET_NOT_FOUND", "there is only air at " .. position_text(data.pos))
  elseif not player:send_packet("pick_item_from_" .. data.target, fields) then
    picking.pick(bot.link, data.pos, data.includeData)
  end
  Clicker.confirm(bot.link)
  data.held = View.or_air(View.held(player))
  return data
end

---@type BotSubject
return {
  routes = tables.merge(routes, mining),
  actions = { "use", "mine", "place", "eat", "punch", "pick" },
  capabilities = { "player_action" },
}
