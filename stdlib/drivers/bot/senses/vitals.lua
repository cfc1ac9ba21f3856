-- How a bot is doing, and the actions that change only itself.
local entities = require "mcrun.drivers.bot.senses.entities"
local json = require "mcrun.core.json"
local names = require "mcrun.drivers.bot.senses.names"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local wire = require "mcrun.drivers.bot.senses.wire"

local vitals = { routes = {}, actions = { "ability", "gamemode", "sleep", "wake" } }

local INVULNERABLE, MAY_FLY = 0x01, 0x04
local POSE_SLEEPING = 2
local TICKS_A_SECOND = 20
local ENDLESS = -1
---A server tells of a change at the end of its tick.
local NEWS_SECONDS = 1

---Only the server ends an effect, so one whose time is up stays until it does.
---@param player HostBot
---@return table<string, {level: integer, seconds?: number}> by name
local function effects_of(player)
  wire.rely_on(player, "which effects the player has", { "entity_effect", "remove_entity_effect" })
  local effects = {}
  for _, effect in ipairs(player:effects()) do
    local left = effect.duration / TICKS_A_SECOND - (system.now() - effect.time)
    effects[names.effect(player, effect.effectId) or ("unknown:" .. effect.effectId)] = {
      level = effect.amplifier % 256 + 1,
      seconds = effect.duration ~= ENDLESS and math.max(left, 0) or nil,
    }
  end
  return effects
end

---@param player HostBot
---@return boolean
local function is_sleeping(player)
  local itself = entities.find(player)
  local metadata = itself and entities.metadata(player, itself) or {}
  return metadata.sleeping_pos ~= nil
    or metadata.pose == POSE_SLEEPING
    or itself ~= nil and itself.note.bed == true
end

---What the server has not told is left out.
---@param bot BotDriver
vitals.routes["/player/state"] = function(bot)
  local player = bot.link:in_world()
  local state, itself = player:state(), assert(player:entity())
  local health = wire.latest(player, "the player's health", "update_health") or {}
  local experience = wire.latest(player, "the player's experience", "experience") or {}
  local abilities = wire.latest(player, "what the player may do", "abilities")
  wire.rely_on(player, "the player's health", { "entity_update_attributes", "update_attributes" })
  local at = state.position
  local data = {
    name = bot.options.name,
    online = true,
    entityId = itself.id,
    gamemode = state.game_mode:upper(),
    position = ("%s,%s,%s"):format(at.x, at.y, at.z),
    onGround = state.on_ground,
    dead = state.is_dead,
    sleeping = is_sleeping(player),
    permissionLevel = itself.permission,
    health = state.health,
    maxHealth = itself.max_health,
    food = health.food,
    saturation = health.foodSaturation,
    level = experience.level,
    levelProgress = experience.experienceBar,
    experience = experience.totalExperience,
    effects = effects_of(player),
    invulnerable = abilities and abilities.flags & INVULNERABLE ~= 0,
    flying = player:is_flying(),
    mayFly = abilities and abilities.flags & MAY_FLY ~= 0,
  }
  for id, mode in pairs(wire.GAME_MODES) do
    data[mode] = mode == state.game_mode
    data.gamemodeId = data[mode] and id or data.gamemodeId
  end
  return wire.presentable(data)
end

---@param bot BotDriver
vitals.routes["/action/gamemode"] = function(bot, input)
  local mode = read.choice(input, "mode", { table.unpack(wire.GAME_MODES, 0, 3) })
  local link = bot.link
  local player = link:in_world()
  local before = player:state().game_mode
  player:command("gamemode " .. mode)
  link:settle()
  local applied = link:await(function()
    return player:state().game_mode == mode
  end, NEWS_SECONDS)
  return {
    requested = mode,
    before = before,
    after = link:in_world():state().game_mode,
    applied = applied,
    note = not applied and "the server did not change the mode; only an operator may" or nil,
  }
end

---A server that does not let the player fly says nothing, or sends its abilities again.
---@param bot BotDriver
vitals.routes["/action/ability"] = function(bot, input)
  if read.has(input, "invulnerable") then
    route.refuse(501, "UNSUPPORTED", "only the server can make a player invulnerable")
  end
  local flies, player = read.boolean(input, "flying"), bot:living_player()
  local abilities = wire.latest(player, "what the player may do", "abilities")
  local before = player:is_flying()
  if flies ~= before then
    if not abilities or abilities.flags & MAY_FLY == 0 and flies then
      route.refuse(409, "REFUSED", "the server does not let the player fly")
    elseif player:state().game_mode == "spectator" then
      route.refuse(409, "REFUSED", "a spectator always flies")
    end
    player:fly(flies)
    bot.link:settle()
  end
  local after = bot.link:in_world():is_flying()
  local is_invulnerable = abilities and abilities.flags & INVULNERABLE ~= 0
  return {
    flyingBefore = before,
    flyingAfter = after,
    invulnerableBefore = is_invulnerable,
    invulnerableAfter = is_invulnerable,
    applied = after == flies,
  }
end

---@param link BotLink
---@param wanted boolean
---@return boolean holds
local function await_sleeping(link, wanted)
  return link:await(function()
    return is_sleeping(link.player) == wanted
  end, NEWS_SECONDS)
end

---The game gives its reason for a refusal on the action bar, and before 1.11 in chat.
---@param bot BotDriver
vitals.routes["/action/sleep"] = function(bot, input)
  local position = read.block_position(input, "bedPos")
  local block = bot.routes["/world/block"](bot, position)
  if not block.block:find("[:_]bed$") then
    local message = ("the block at %s is %s, not a bed"):format(block.pos, block.block)
    route.refuse(404, "TARGET_NOT_FOUND", message, { pos = block.pos, block = block.block })
  end
  local _, heard_before = bot.link.player:journal("actionbar")
  bot.routes["/action/use"](bot, { target = "block", pos = position })
  local sleeping = await_sleeping(bot.link, true)
  local said = table.remove((bot.link:in_world():journal("actionbar", heard_before)))
  local reason = said and said.text and text.valid(said.text) or "the server did not allow it"
  return { bedPos = position, sleeping = sleeping, hint = not sleeping and reason or nil }
end

---@param bot BotDriver
vitals.routes["/action/wake"] = function(bot)
  local player = bot:living_player()
  if not is_sleeping(player) then
    read.refuse("the player is not asleep")
  end
  local fields =
    { entityId = assert(player:entity()).id, actionId = "stop_sleeping", jumpBoost = 0 }
  assert(player:send_packet("entity_action", fields))
  bot.link:settle()
  return { applied = await_sleeping(bot.link, false) }
end

---@param bot BotDriver
vitals.routes["/world/leave"] = function(bot)
  if bot.link.ended then
    return { left = false, reason = "the player is not in a world: " .. text.valid(bot.link.ended) }
  end
  bot:close()
  bot.side.broken = true
  return { left = true, was = "multiplayer" }
end

vitals.routes["/mods"] = function()
  return {
    side = "client",
    loader = "none",
    source = "none",
    count = 0,
    mods = json.array(),
    ids = "",
  }
end

return vitals
