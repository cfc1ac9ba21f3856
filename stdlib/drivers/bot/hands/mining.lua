-- The routes with which a bot mines and punches.
local Clicker = require "mcrun.drivers.bot.clicker"
local View = require "mcrun.drivers.bot.view"
local arm = require "mcrun.drivers.bot.hands.arm"
local names = require "mcrun.drivers.bot.senses.names"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local text = require "mcrun.core.text"
local world = require "mcrun.drivers.bot.world"

local block_at, position_text = world.block_at, world.position_text

local routes = {}

local FLUIDS = { ["minecraft:water"] = true, ["minecraft:lava"] = true }
local FOOTING_SECONDS = 0.25
---A server that has fallen behind breaks a block some ticks after the player has finished.
local LATE_CHANGE_SECONDS = 1
---A rate is a float of 32 bits.
local ROUNDING = 1e-3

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
  if arm.AIR[name] or FLUIDS[name] then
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
  local link, player = bot.link, arm.free(bot, position)
  -- A player that was just teleported has not yet felt the ground, which would slow it fivefold.
  link:await(function()
    local state = player:state()
    return state.on_ground or state.game_mode == "creative"
  end, FOOTING_SECONDS)
  await_attributes(link)
  local before = block_at(link, position)
  feel_effects(player)
  check_breakable(player, position, before)

  local _ <close> = arm.on_close(link, player.stop_digging)
  player:dig(position.x, position.y, position.z, face)
  link:await(function()
    return player:dig_progress() ~= "going"
  end, seconds)
  local outcome, ticks, ticket = link:in_world():dig_progress()
  if outcome == "stopped" then
    local message = "the player was interrupted while it mined %s, which is now %s"
    Clicker.refuse(message, before, (block_at(link, position)))
  elseif outcome == "done" then
    arm.await_acknowledgement(link, ticket)
    link:await(function()
      return select(2, arm.look(player, position)) ~= before
    end, LATE_CHANGE_SECONDS)
  end
  local after = block_at(link, position)
  return { before = before, after = after, ticks = ticks, is_finished = outcome == "done" }
end

---@param bot BotDriver
routes["/action/mine"] = function(bot, input)
  local position, face =
    read.block_position(input, "pos"), read.choice(input, "face", arm.FACES, "up")
  local milliseconds = read.integer(input, "timeoutMs", 0, arm.LONGEST_MS, 5000)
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
  local milliseconds = read.query_integer(input, "timeoutMs", 0, arm.LONGEST_MS, 6000)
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
  local face = read.choice(input, "face", arm.FACES, "up")
  local player = arm.free(bot, position)
  local block = position and block_at(bot.link, position)
  if not position then
    player:swing()
  elseif arm.AIR[block] then
    route.refuse(404, "TARGET_NOT_FOUND", "there is only air at " .. position_text(position))
  else
    player:dig(position.x, position.y, position.z, face)
    player:stop_digging()
  end
  bot.link:settle()
  return { pos = position, block = block }
end

return routes
