-- The entities that a bot knows of, as the game would show them.
local View = require "mcrun.drivers.bot.view"
local json = require "mcrun.core.json"
local names = require "mcrun.drivers.bot.senses.names"
local read = require "mcrun.drivers.input"
local space = require "mcrun.game.space"
local teams = require "mcrun.drivers.bot.senses.teams"
local text = require "mcrun.core.text"
local wire = require "mcrun.drivers.bot.senses.wire"

local entities = { routes = {}, capabilities = { "entity" } }

local PACKETS = {
  "spawn_entity",
  "spawn_entity_living",
  "named_entity_spawn",
  "entity_destroy",
  "rel_entity_move",
  "entity_move_look",
  "entity_teleport",
  "sync_entity_position",
  "set_passengers",
}
local KINDS_BY_PACKET = {
  named_entity_spawn = "player",
  spawn_entity_experience_orb = "experience_orb",
  spawn_entity_painting = "painting",
}
local FLAGS = { onFire = 0x01, sneaking = 0x02, invisible = 0x20, glowing = 0x40 }
local EQUIPMENT = { "mainhand", "offhand", "feet", "legs", "chest", "head", "body", "saddle" }
local ONE_HANDED_EQUIPMENT = { "mainhand", "feet", "legs", "chest", "head" }
local SMALL_STAND = 0x01
local DEEPEST_RIDE = 16
local FARTHEST = 1 << 26

---A kind that a mod has added.
---@type EntityKind
local UNKNOWN_KIND =
  { width = 0, height = 0, keys = { "shared_flags", "air_supply", "custom_name" } }

---@class SeenEntity
---@field id integer
---@field name? string of its kind, unless a mod has added that
---@field kind EntityKind
---@field note table
---@field position Point

---@param player HostBot
---@param note table
---@return string? name, EntityKind kind
local function kind_of(player, note)
  local known = names.entities(player)
  local is_object = note.spawn == "spawn_entity" and next(known.objects)
  local name = note.is_own and "player"
    or KINDS_BY_PACKET[note.spawn]
    or (is_object and known.objects or known.types)[tostring(note.type)]
  return name, known.kinds[name] or UNKNOWN_KIND
end

---The server says nothing of a rider's movements, so it is put on top of what it rides.
---@param player HostBot
---@param note table
---@param depth integer
---@return Point
local function position_of(player, note, depth)
  local vehicle = not note.is_own
    and note.vehicle
    and depth < DEEPEST_RIDE
    and player:entity(note.vehicle)
  if not vehicle then
    return note.is_own and player:state().position or wire.point(note)
  end
  local position = position_of(player, vehicle, depth + 1)
  position.y = position.y + select(2, kind_of(player, vehicle)).height
  return position
end

---@param player HostBot
---@param id? integer by default the player itself
---@return SeenEntity?
function entities.find(player, id)
  wire.rely_on(player, "which entities are where", PACKETS)
  local note = player:entity(id)
  if not note then
    return nil
  end
  local name, kind = kind_of(player, note)
  if name == "player" and not note.is_own and not note.player then
    -- The game drops a player that was not on the tab list when it spawned.
    wire.rely_on(player, "which players are in view", { "player_info" })
    return nil
  end
  local position = position_of(player, note, 0)
  return { id = note.id, name = name, kind = kind, note = note, position = position }
end

---@param player HostBot
---@param key string|integer
---@param kind string|integer
---@param value any
---@return any
local function metadata_value(player, key, kind, value)
  if value == nil then
    return nil
  elseif key == "custom_name" or kind == "component" or kind == "optional_component" then
    return wire.label(player, value)
  elseif kind == "optional_uuid" then
    return wire.uuid(value)
  end
  return wire.presentable(value)
end

---By the game's names for the keys, or where those are unknown by their numbers.
---@param player HostBot
---@param entity SeenEntity
---@return table<string, any>
function entities.metadata(player, entity)
  if entity.note.unreadable then
    wire.refuse_unknown("the state of entity " .. entity.id, entity.note.unreadable)
  end
  local metadata = {}
  for field, entry in pairs(entity.note) do
    local index = tonumber(field)
    if index then
      local key = entity.kind.keys[index + 1] or field
      if key == "item" or entry[1] == "item_stack" then
        metadata[key] = View.for_json(player:entity_stack(entity.id, field))
      else
        metadata[key] = metadata_value(player, key, entry[1], entry[2])
      end
    end
  end
  return metadata
end

---Nothing for what is not alive. A server leaves out a health of 1, which is the default.
---@param entity SeenEntity
---@param metadata table
---@return number?
function entities.health(entity, metadata)
  for _, key in ipairs(entity.kind.keys) do
    if key == "health" then
      return tonumber(metadata.health) or 1
    end
  end
end

---@param entity SeenEntity
---@param metadata table
---@return number width, number height
function entities.size(entity, metadata)
  if entity.name == "interaction" then
    return tonumber(metadata.width) or 1, tonumber(metadata.height) or 1
  end
  local is_small = entity.name == "armor_stand"
    and (math.tointeger(metadata.client_flags) or 0) & SMALL_STAND ~= 0
  local scale = (entity.note.scale or 1) * ((is_small or metadata.baby == true) and 0.5 or 1)
  return entity.kind.width * scale, entity.kind.height * scale
end

---As Java prints a type.
---@param entity SeenEntity
---@return string
function entities.type_text(entity)
  return entity.name and "entity.minecraft." .. entity.name
    or "entity.unknown." .. tostring(entity.note.type)
end

---@param player HostBot
---@param entity SeenEntity
---@param description table
local function describe_state(player, entity, description)
  local note, metadata = entity.note, entities.metadata(player, entity)
  local custom_name = metadata.custom_name ~= "" and metadata.custom_name or nil
  description.name = entity.name == "player" and note.player and wire.plain(note.player)
    or custom_name
  description.text = entity.name == "text_display" and metadata.text or nil
  description.health = entities.health(entity, metadata)
  description.maxHealth = note.max_health
  description.dead = description.health ~= nil and (note.died or description.health <= 0)
  for flag, bit in pairs(FLAGS) do
    description[flag] = (math.tointeger(metadata.shared_flags) or 0) & bit ~= 0
  end
  description.item = metadata.item or metadata.item_stack
  description.equipment = {}
  for index, slot in ipairs(player:can_send("use_item") and EQUIPMENT or ONE_HANDED_EQUIPMENT) do
    description.equipment[slot] = View.for_json(player:entity_stack(entity.id, "slot" .. index - 1))
  end
  description.metadata = metadata
end

---@param player HostBot
---@param entity SeenEntity
---@param distance number
---@param team_of table<string, Team>|false
---@return table
local function describe(player, entity, distance, team_of)
  local note = entity.note
  local description = {
    id = entity.id,
    type = entities.type_text(entity),
    uuid = note.uuid and wire.uuid(note.uuid),
    distance = distance,
    pos = entity.position,
    velocity = note.velocity,
    yaw = note.yaw,
    pitch = note.pitch,
    vehicle = note.vehicle and player:entity(note.vehicle) and note.vehicle,
    unreadable = note.unreadable,
  }
  if not note.unreadable then
    describe_state(player, entity, description)
  end
  if description.name and team_of then
    local team = team_of[note.player or description.uuid]
    description.label = teams.decorate(player, team, description.name)
  end
  return wire.presentable(description)
end

---A misspelt type would otherwise look like proof that there are none.
---@param player HostBot
---@param input table
---@return string? name
local function wanted_kind(player, input)
  if not read.has(input, "type") then
    return nil
  end
  local kinds = names.entities(player).kinds
  local name = read.text(input, "type"):gsub("^minecraft:", ""):gsub("^entity%.minecraft%.", "")
  if not kinds[name] then
    read.refuse("this version has no entity type '%s'%s", name, text.suggestion(name, kinds))
  end
  return name
end

---@param bot BotDriver
entities.routes["/entity/list"] = function(bot, input)
  local radius = read.query_integer(input, "r", 0, FARTHEST, 32)
  local player = bot.link:in_world()
  local kind, feet = wanted_kind(player, input), player:state().position
  wire.rely_on(player, "which entities are where", PACKETS)
  local ids, found = player:entity_ids(), json.array()
  local team_of = teams.are_known(player) and teams.by_member(player)
  for _, id in ipairs(ids) do
    local entity = entities.find(player, id)
    local at = entity and entity.position or feet
    local distance = space.distance(feet, at)
    if entity and distance <= radius and (not kind or kind == entity.name) then
      found[#found + 1] = describe(player, entity, distance, team_of)
    end
  end
  table.sort(found, function(a, b)
    return a.distance < b.distance or a.distance == b.distance and a.id < b.id
  end)
  return { radius = radius, inWorld = true, scanned = #ids, count = #found, entities = found }
end

return entities
