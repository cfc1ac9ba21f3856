-- What a bot does to entities: it strikes them, uses them and looks through their eyes.
local Clicker = require "mcrun.drivers.bot.clicker"
local entities = require "mcrun.drivers.bot.senses.entities"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local space = require "mcrun.game.space"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local wire = require "mcrun.drivers.bot.senses.wire"

local touch = { routes = {}, actions = { "attack", "spectate" } }

local HANDS = { "main", "main_hand", "off", "off_hand" }
local PLAYING_MODES = { "adventure", "creative", "survival" }
local REACH = 3
local CREATIVE_REACH = 5
local LONGEST_REACH = 64
---Parts of a box's width or height.
local AIM_SPOTS = { 0.5, 0.95, 0.05 }
---Blows a second. The game with one hand has no cooldown.
local BARE_ATTACK_SPEED = 4
local TICK_SECONDS = 0.05
---After a hit, the game ignores another for ten ticks.
local IMMUNE_SECONDS = 12 * TICK_SECONDS
---A server tells of a changed entity at the end of its tick.
local NEWS_SECONDS = 0.5
---The values of `mouse`, from before an attack had a packet of its own.
local USE, ATTACK, USE_AT = 0, 1, 2
---From this protocol on, the id to spectate is sent plus one, and zero means nobody.
local FIRST_TO_SPECTATE_NOBODY = 776
---The game kicks a player that strikes one of these.
local UNTOUCHABLE = { item = true, experience_orb = true, arrow = true, spectral_arrow = true }

---@class BotLink
---@field attacked_at? number

---@class Aim
---@field entity SeenEntity
---@field point Point on or in its box
---@field focus Point whose x and z the player turns to
---@field distance number from the player's eyes

---@param player HostBot
---@param id integer
---@return SeenEntity
local function target(player, id)
  local entity = entities.find(player, id)
  if not entity or entity.note.is_own then
    local message = ("the player sees no other entity with the id %d"):format(id)
    route.refuse(404, "TARGET_NOT_FOUND", message, { entityId = id })
  end
  return entity --[[@as SeenEntity]]
end

---@param player HostBot
---@param entity SeenEntity
---@return table metadata none if it is unknown, since the entity can be touched all the same
local function known_metadata(player, entity)
  return entity.note.unreadable and {} or entities.metadata(player, entity)
end

---@param player HostBot
---@return number
local function reach_of(player)
  return assert(player:entity()).entity_interaction_range
    or player:state().game_mode == "creative" and CREATIVE_REACH
    or REACH
end

---Where a player might point at an entity: first at what is nearest, and then all over its box.
---@param player HostBot
---@param entity SeenEntity
---@return Aim[]
local function aims_at(player, entity)
  local eyes, feet = player:state().position, entity.position
  eyes.y = eyes.y + space.EYE_HEIGHT
  local width, height = entities.size(entity, known_metadata(player, entity))
  local low = { x = feet.x - width / 2, y = feet.y, z = feet.z - width / 2 }
  local size, aims = { x = width, y = height, z = width }, {}
  local function add(wanted)
    local point, squares = {}, 0
    for axis, at in pairs(wanted) do
      point[axis] = math.min(math.max(at, low[axis]), low[axis] + size[axis])
      squares = squares + (point[axis] - eyes[axis]) ^ 2
    end
    table.insert(
      aims,
      { entity = entity, point = point, focus = point, distance = math.sqrt(squares) }
    )
  end
  add(eyes)
  -- A look along the very edge could miss.
  aims[1].focus = feet
  for _, across in ipairs(AIM_SPOTS) do
    for _, up in ipairs(AIM_SPOTS) do
      for _, along in ipairs(AIM_SPOTS) do
        add { x = low.x + across * width, y = low.y + up * height, z = low.z + along * width }
      end
    end
  end
  return aims
end

---@param player HostBot
---@param id integer
---@return Aim? aim, string? hindrance
local function clear_aim(player, id)
  local aims, reach = aims_at(player, target(player, id)), math.min(reach_of(player), LONGEST_REACH)
  if aims[1].distance > reach then
    local message = "out of reach: %.1f blocks away, and the player reaches %.1f"
    return nil, message:format(aims[1].distance, reach)
  end
  local first_obstacle
  for _, aim in ipairs(aims) do
    if aim.distance <= reach then
      local obstacle = player:obstacle(aim.point.x, aim.point.y, aim.point.z)
      if not obstacle then
        return aim
      end
      first_obstacle = first_obstacle or obstacle
    end
  end
  return nil, ("out of sight: %s is in the way"):format(first_obstacle)
end

---Waits until the entity is within reach and in sight, and turns to it.
---@param bot BotDriver
---@param id integer
---@param input table
---@return Aim
local function approach(bot, id, input)
  local deadline = system.now() + read.integer(input, "timeoutMs", 0, 120000, 5000) / 1000
  while true do
    local player = bot:living_player()
    local aim, hindrance = clear_aim(player, id)
    if aim then
      player:look_at(aim.focus.x, aim.point.y, aim.focus.z)
      return aim
    elseif system.now() >= deadline then
      read.refuse("the %s is %s", target(player, id).name or "entity", hindrance)
    end
    task.sleep(TICK_SECONDS)
  end
end

---@param bot BotDriver
---@param input table
---@param modes string[]
---@param verb string
---@return HostBot player, integer id
local function begin(bot, input, modes, verb)
  local id = read.integer(input, "entityId", -(1 << 31), (1 << 31) - 1)
  local player = bot:living_player()
  local mode = player:state().game_mode
  if not text.contains(table.concat(modes, " "), mode) then
    local message = ("a player in %s mode cannot %s"):format(mode, verb)
    route.refuse(400, "GAMEMODE_MISMATCH", message, { current = mode, allowed = modes })
  end
  Clicker.leave_window(bot.link)
  return player, id
end

---@param player HostBot
---@param id integer
local function strike(player, id)
  local function swing()
    assert(
      player:send_packet(player:can_send("punch") and "punch" or "arm_animation", { hand = 0 })
    )
  end
  -- The game with one hand swings first, and cheat detectors know it.
  local swings_first = not player:can_send("use_item")
  if swings_first then
    swing()
  end
  local fields = { entityId = id, target = id, mouse = ATTACK, sneaking = player:is_sneaking() }
  assert(player:send_packet(player:can_send("attack") and "attack" or "use_entity", fields))
  if not swings_first then
    swing()
  end
end

---Waits for the weapon to regain its strength, and for the entity to be open to harm again.
---@param link BotLink
---@param entity SeenEntity
local function recover(link, entity)
  local speed = assert(link.player:entity()).attack_speed
    or link.player:can_send("use_item") and BARE_ATTACK_SPEED
  local charged_at = link.attacked_at and speed and link.attacked_at + 1 / math.max(speed, 0.2)
  local exposed_at = entity.note.hurt_at and entity.note.hurt_at + IMMUNE_SECONDS
  task.sleep(math.max(math.max(charged_at or 0, exposed_at or 0) - system.now(), 0))
end

---@param player HostBot
---@param entity? SeenEntity
---@return number?
local function health_of(player, entity)
  return entity and entities.health(entity, entities.metadata(player, entity))
end

---@param bot BotDriver
touch.routes["/action/attack"] = function(bot, input)
  local link = bot.link
  local player, id = begin(bot, input, PLAYING_MODES, "attack")
  local before = target(player, id)
  if UNTOUCHABLE[before.name] then
    read.refuse("the game kicks a player that attacks an entity of the type %s", before.name)
  end
  recover(link, before)
  before = approach(bot, id, input).entity
  local health_before = health_of(player, before)
  strike(player, id)
  link.attacked_at = system.now()

  link:settle()
  link:await(function()
    return health_of(player, entities.find(player, id)) ~= health_before or not player:entity(id)
  end, NEWS_SECONDS)
  local after = entities.find(link:in_world(), id)
  local health_after = health_of(player, after)
  local has_lost_health = health_after ~= nil and health_after < health_before
  return {
    entityId = id,
    entity = entities.type_text(before),
    healthBefore = health_before,
    healthAfter = health_after,
    maxHealth = before.note.max_health,
    removed = not after,
    damaged = not after
      or after.note.hurts ~= before.note.hurts
      or has_lost_health and after.note.other_hurts == before.note.other_hurts,
  }
end

---Right-clicks an entity, and returns when the server has dealt with that.
---@param bot BotDriver
---@param input table entityId, and perhaps hand and timeoutMs
---@return table data
function touch.use_entity(bot, input)
  local is_off_hand = text.starts_with(read.choice(input, "hand", HANDS, "main"), "off")
  local player, id = begin(bot, input, PLAYING_MODES, "use an entity")
  if is_off_hand and not player:can_send("use_item") then
    route.refuse(501, "UNSUPPORTED", "this version has no off hand")
  end
  local aim = approach(bot, id, input)
  local fields =
    { target = id, hand = is_off_hand and 1 or 0, sneaking = player:is_sneaking(), mouse = USE_AT }
  fields.location = {}
  for axis, at in pairs(aim.entity.position) do
    fields[axis] = aim.point[axis] - at
    fields.location[axis] = fields[axis]
  end
  assert(player:send_packet("use_entity", fields))
  -- Before 26.1 a click is two packets, unless the first has done all there is to do.
  if not player:can_send("attack") and aim.entity.name ~= "armor_stand" then
    fields.mouse = USE
    assert(player:send_packet("use_entity", fields))
  end
  bot.link:settle()
  return { target = "entity", entityId = id, entity = entities.type_text(aim.entity), used = true }
end

---@param bot BotDriver
touch.routes["/action/spectate"] = function(bot, input)
  local link = bot.link
  local player, id = begin(bot, input, { "spectator" }, "spectate")
  local entity = approach(bot, id, input).entity
  if player:can_send("spectate_entity") then
    local offset = wire.is_since(player, FIRST_TO_SPECTATE_NOBODY) and 1 or 0
    assert(player:send_packet("spectate_entity", { entityId = id + offset }))
  else
    strike(player, id)
  end
  link:settle()
  local attached = link:await(function()
    return (player:entity() or {}).camera == id
  end, NEWS_SECONDS)
  local camera = entities.find(link:in_world(), assert(player:entity()).camera)
  return {
    entityId = id,
    entity = entities.type_text(entity),
    cameraEntity = camera and entities.type_text(camera),
    attached = attached,
  }
end

return touch
