-- The routes with which a bot mines, places and uses things.
local Clicker = require "mcrun.drivers.bot.clicker"
local View = require "mcrun.drivers.bot.view"
local names = require "mcrun.drivers.bot.senses.names"
local picking = require "mcrun.drivers.bot.picking"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local senses = require "mcrun.drivers.bot.senses"
local text = require "mcrun.core.text"
local world = require "mcrun.drivers.bot.world"

local block_at, position_text = world.block_at, world.position_text

local routes = {}

local FACES = { "down", "up", "north", "south", "west", "east" }
local OFFSETS = {
  down = { 0, -1, 0 },
  up = { 0, 1, 0 },
  north = { 0, 0, -1 },
  south = { 0, 0, 1 },
  west = { -1, 0, 0 },
  east = { 1, 0, 0 },
}
local HANDS = { "main", "main_hand", "off", "off_hand" }
local EYE_HEIGHT = 1.62
---The game's reach, plus the one block that its server allows for lag.
local REACH = { survival = 5.5, adventure = 5.5, creative = 6 }
local AIR =
  { ["minecraft:air"] = true, ["minecraft:cave_air"] = true, ["minecraft:void_air"] = true }
local FLUIDS = { ["minecraft:water"] = true, ["minecraft:lava"] = true }

local ACKNOWLEDGEMENT_SECONDS = 0.5
local FOOTING_SECONDS = 0.25
---A server that has fallen behind breaks a block some ticks after the player has finished.
local LATE_CHANGE_SECONDS = 1
local LONGEST_MS = 600000
---A rate is a float of 32 bits.
local ROUNDING = 1e-3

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

---The player, out of any window. Refuses what the game would silently drop.
---@param bot BotDriver
---@param position? Point
---@return HostBot
local function free_hands(bot, position)
  local player = bot:living_player()
  local state = player:state()
  local reach = REACH[state.game_mode]
  if not reach then
    local detail = { current = state.game_mode, allowed = text.sorted_keys(REACH) }
    route.refuse(400, "GAMEMODE_MISMATCH", "a spectator cannot use its hands", detail)
  end
  local distance = position and distance_from_eyes(state.position, position) or 0
  if position and distance > reach then
    local place = position_text(position)
    read.refuse("the block at %s is out of reach, %.1f blocks away", place, distance)
  end
  Clicker.leave_window(bot.link)
  return player
end

---@param bot BotDriver
---@param input table
---@return boolean is_off_hand
local function read_hand(bot, input)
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
local function await_acknowledgement(link, ticket)
  link:settle()
  return link:await_answer("action", ticket, ACKNOWLEDGEMENT_SECONDS)
end

---@param bot BotDriver
---@param position Point
---@param input table
---@return table data
local function use_block(bot, position, input)
  local face, is_off_hand = read.choice(input, "face", FACES, "up"), read_hand(bot, input)
  local player = free_hands(bot, position)
  local ticket = player:use_block(position.x, position.y, position.z, face, is_off_hand)
  local acknowledged = await_acknowledgement(bot.link, ticket)
  return { used = true, pos = position, face = face, acknowledged = acknowledged }
end

---Calls a function when it is closed, unless the link has ended by then.
---@param link BotLink
---@param undo fun(player: HostBot)
---@return table
local function on_close(link, undo)
  return setmetatable({}, {
    __close = function()
      if not link.ended then
        undo(link.player)
      end
    end,
  })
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
  local is_off_hand = read_hand(bot, input)
  local seconds = read.integer(input, "holdMs", 0, LONGEST_MS, 0) / 1000
  local link, player = bot.link, free_hands(bot)
  require_held(player, is_off_hand)
  local ticket = player:use_item(is_off_hand)
  do
    local _ <close> = on_close(link, player.release_item)
    link:await(function() end, seconds)
  end
  local acknowledged = await_acknowledgement(link, ticket)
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
  local is_off_hand = read_hand(bot, input)
  local seconds = read.integer(input, "timeoutMs", 0, LONGEST_MS, 5000) / 1000
  local link, player = bot.link, free_hands(bot)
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

---@param player HostBot
---@param position Point
---@return integer? state, string? name
local function look(player, position)
  local state, name = player:block(position.x, position.y, position.z)
  return state, name
end

---@param bot BotDriver
routes["/action/place"] = function(bot, input)
  local position = read.block_position(input, "pos")
  local face, is_off_hand = read.choice(input, "face", FACES, "up"), read_hand(bot, input)
  local link, player = bot.link, free_hands(bot, position)
  local held = require_held(player, is_off_hand)
  local across, up, along = table.unpack(OFFSETS[face])
  local beside = { x = position.x + across, y = position.y + up, z = position.z + along }
  local clicked, neighbour = block_at(link, position), block_at(link, beside)
  if AIR[clicked] then
    local message = "there is only air at %s; name the block to place against"
    route.refuse(404, "TARGET_NOT_FOUND", message:format(position_text(position)))
  end

  -- A block may replace the clicked one, as it does grass, or join its own kind, as a slab does.
  local function watch(place, name)
    local state = look(player, place)
    return function()
      local state_now, name_now = look(player, place)
      local is_new = name_now ~= name or name == held.id and state_now ~= state
      return state_now and is_new and not AIR[name_now] and place
    end
  end
  local has_new_neighbour, is_replaced = watch(beside, neighbour), watch(position, clicked)
  local ticket = player:use_block(position.x, position.y, position.z, face, is_off_hand)
  player:swing(is_off_hand)
  await_acknowledgement(link, ticket)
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

---@param player HostBot
local function feel_effects(player)
  local levels = {}
  for _, effect in ipairs(player:effects()) do
    levels[names.effect(player, effect.effectId) or ""] = effect.amplifier % 256 + 1
  end
  local haste = math.max(levels["minecraft:haste"] or 0, levels["minecraft:conduit_power"] or 0)
  player:set_dig_effects(haste, levels["minecraft:mining_fatigue"] or 0)
end

---From 1.21 Efficiency is an attribute, which the server sends a tick after the tool is taken.
---@param link BotLink
local function await_attributes(link)
  local held, self = View.held(link.player), assert(link.player:entity())
  local level = held and held.enchantments["minecraft:efficiency"] or 0
  if self.mining_efficiency and self.mining_efficiency ~= (level > 0 and level ^ 2 + 1 or 0) then
    Clicker.confirm_next_tick(link)
  end
end

---@param player HostBot
---@param position Point
---@param name string
local function check_breakable(player, position, name)
  if AIR[name] or FLUIDS[name] then
    local place = position_text(position)
    local message = ("there is nothing to mine at %s, only %s"):format(place, name)
    route.refuse(404, "TARGET_NOT_FOUND", message, { pos = place, block = name })
  end
  -- The tool must be known.
  View.held(player)
  local rate = player:dig_rate(position.x, position.y, position.z)
  if rate < 0 then
    route.refuse(501, "UNSUPPORTED", ("a bot does not know how hard %s is"):format(name))
  elseif rate == 0 then
    Clicker.refuse("%s cannot be broken in %s mode", name, player:state().game_mode)
  end
end

---@class Mined
---@field before string
---@field after string
---@field ticks integer
---@field is_finished boolean the player did its part in time

---@param bot BotDriver
---@param position Point
---@param face string
---@param seconds number
---@return Mined
local function mine(bot, position, face, seconds)
  local link, player = bot.link, free_hands(bot, position)
  -- A player that was just teleported has not yet felt the ground, which would slow it fivefold.
  link:await(function()
    local state = player:state()
    return state.on_ground or state.game_mode == "creative"
  end, FOOTING_SECONDS)
  await_attributes(link)
  local before = block_at(link, position)
  feel_effects(player)
  check_breakable(player, position, before)

  local _ <close> = on_close(link, player.stop_digging)
  player:dig(position.x, position.y, position.z, face)
  link:await(function()
    return player:dig_progress() ~= "going"
  end, seconds)
  local outcome, ticks, ticket = link:in_world():dig_progress()
  if outcome == "stopped" then
    local message = "the player was interrupted while it mined %s, which is now %s"
    Clicker.refuse(message, before, (block_at(link, position)))
  elseif outcome == "done" then
    await_acknowledgement(link, ticket)
    link:await(function()
      return select(2, look(player, position)) ~= before
    end, LATE_CHANGE_SECONDS)
  end
  local after = block_at(link, position)
  return { before = before, after = after, ticks = ticks, is_finished = outcome == "done" }
end

---@param bot BotDriver
routes["/action/mine"] = function(bot, input)
  local position, face = read.block_position(input, "pos"), read.choice(input, "face", FACES, "up")
  local milliseconds = read.integer(input, "timeoutMs", 0, LONGEST_MS, 5000)
  local mined = mine(bot, position, face, milliseconds / 1000)
  local what = ("%s at %s"):format(mined.before, position_text(position))
  if not mined.is_finished then
    local rate = bot.link.player:dig_rate(position.x, position.y, position.z)
    local message = ("%s is not broken after %s; with this tool it takes %.0f ticks"):format(
      what,
      text.duration(milliseconds / 1000),
      math.ceil(1 / rate - ROUNDING)
    )
    route.refuse(504, "TIMEOUT", message, { timeoutMs = milliseconds })
  elseif mined.after == mined.before then
    Clicker.refuse("the server did not let the player break %s", what)
  end
  return {
    pos = position,
    face = face,
    block = mined.before,
    blockAfter = mined.after,
    broken = true,
    mode = bot.link.player:state().game_mode,
    ticks = mined.ticks,
  }
end

---@param bot BotDriver
routes["/player/mine"] = function(bot, input)
  local position = read.coordinates(input)
  local milliseconds = read.query_integer(input, "timeoutMs", 0, LONGEST_MS, 6000)
  local mined = mine(bot, position, "up", milliseconds / 1000)
  local mode = bot.link.player:state().game_mode
  return {
    pos = position_text(position),
    before = mined.before,
    after = mined.after,
    ticks = mined.ticks,
    broken = mined.after ~= mined.before,
    playerCreative = mode == "creative",
    localMode = mode,
  }
end

---Ten ticks of digging, which is all that the probe of a real client does for this route.
---@param bot BotDriver
routes["/player/break"] = function(bot, input)
  local position = read.coordinates(input)
  local mined = mine(bot, position, "up", 0.5)
  return {
    pos = position_text(position),
    before = mined.before,
    started = true,
    continued = mined.ticks > 0,
    after = mined.after,
  }
end

---One left click, on a block or on the air, as wands and shop signs take it.
---@param bot BotDriver
routes["/action/punch"] = function(bot, input)
  local position = read.has(input, "pos") and read.block_position(input, "pos") or nil
  local face = read.choice(input, "face", FACES, "up")
  local player = free_hands(bot, position)
  local block = position and block_at(bot.link, position)
  if not position then
    player:swing()
  elseif AIR[block] then
    route.refuse(404, "TARGET_NOT_FOUND", "there is only air at " .. position_text(position))
  else
    player:dig(position.x, position.y, position.z, face)
    player:stop_digging()
  end
  bot.link:settle()
  return { pos = position, block = block }
end

---@param bot BotDriver
routes["/action/pick"] = function(bot, input)
  local data = { includeData = read.boolean(input, "includeData", true) }
  if read.has(input, "entityId") then
    data.target, data.entityId = "entity", read.integer(input, "entityId", 0, 0x7fffffff)
  else
    data.target, data.pos = "block", read.block_position(input, "pos")
  end
  local player = free_hands(bot, data.pos)
  local fields = { position = data.pos, entityId = data.entityId, includeData = data.includeData }
  if data.pos and AIR[block_at(bot.link, data.pos)] then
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
  routes = routes,
  actions = { "use", "mine", "place", "eat", "punch", "pick" },
  capabilities = { "player_action" },
}
