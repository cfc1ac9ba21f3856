-- The bridge's typed observations: refused unless they are what they claim to be, and put into the
-- words of the probe API.
local Bridge = require "mcrun.drivers.modlab.bridge"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local space = require "mcrun.game.space"

local observers = {}

local HASH = re.compile "^[0-9a-f]{64}\\z"
local MOST_STACKS = 41
local HOTBAR_SIZE = 9

---Where each observation must come from. Those of the server are bound to its ticks.
local SOURCES = {
  player_inventory = "integrated_server_inventory",
  ground_entities = "integrated_server_ground_entities",
  block_entity_inventory = "integrated_server_block_entity_inventory",
  screen_slots = "client_menu_cache",
}
local LISTS = {
  player_inventory = "stacks",
  ground_entities = "entities",
  block_entity_inventory = "slots",
  screen_slots = "slots",
}

---@param holds any
---@param name string
---@param flaw string
local function need(holds, name, flaw)
  if not holds then
    Bridge.lack("the bridge's %s %s", name, flaw)
  end
end

---@param stack any
---@param name string the observation's
local function verify_stack(stack, name)
  local is_counted = json.is_object(stack)
    and math.type(stack.count) == "integer"
    and stack.count > 0
  need(
    is_counted and type(stack.itemId) == "string",
    name,
    "has a stack without an item or a count"
  )
end

---A screen lists all its slots, and a block those that hold something, both in order.
---@param name string
---@param seen table
local function verify_slots(name, seen)
  local count, previous = math.type(seen.slotCount) == "integer" and seen.slotCount or -1, -1
  local is_whole = #seen.slots == count or #seen.slots < count and name ~= "screen_slots"
  need(is_whole, name, "has other slots than its slotCount")
  need(seen.hasInventory ~= false or count == 0, name, "has slots without an inventory")
  for _, slot in ipairs(seen.slots) do
    local index, item = slot.index, slot.item or json.null
    local is_next = math.type(index) == "integer" and index > previous and index < count
    need(is_next, name, "has a slot out of order")
    if item ~= json.null then
      verify_stack(item, name)
    end
    previous = index
  end
end

---@param name string
---@param params table
---@param envelope table
local function verify(name, params, envelope)
  local seen = envelope.result
  need(json.is_object(seen) and json.is_array(seen[LISTS[name]]), name, "has an unknown shape")
  for _, entry in ipairs(seen[LISTS[name]]) do
    need(json.is_object(entry), name, "has an unknown shape")
  end
  need(seen.stateSource == SOURCES[name], name, "does not come from " .. SOURCES[name])
  for key, value in pairs(params) do
    need(seen[key] == value, name, ("has another %s than was asked for"):format(key))
  end
  if LISTS[name] == "slots" then
    verify_slots(name, seen)
  end
  if name ~= "screen_slots" then
    local tick, first, last =
      seen.serverTick, envelope.server_tick_before, envelope.server_tick_after
    need(seen.serverAuthoritative == true, name, "is not the server's own")
    local is_timed = math.type(tick) == "integer" and first and last
    need(is_timed and first <= tick and tick <= last, name, "is not from the tick of its request")
    need(first == last or name == "player_inventory", name, "is not from one tick")
  end
end

---Any typed observation. A mod's own is passed on as it comes.
---@param bridge Bridge
---@param name string
---@param params? table
---@return table envelope
function observers.observe(bridge, name, params)
  local envelope = bridge:typed("observe", name, params)
  if name == "server_tick" then
    need(math.type(envelope.result) == "integer" and envelope.result >= 0, name, "is no tick")
  elseif SOURCES[name] then
    verify(name, params or {}, envelope)
  end
  return envelope
end

---@param stack table
---@param name string the observation's
---@return table stack with a `componentSha256` only if that covers all of it
local function convert_stack(stack, name)
  verify_stack(stack, name)
  local hash = stack.componentSetSha256
  local is_exact = stack.itemIdTruncated == false
    and stack.componentsTruncated == false
    and stack.componentDigestStatus == "COMPLETE"
    and stack.componentBasis == "patch_against_pinned_registry_defaults"
    and type(hash) == "string"
    and HASH:find(hash)
  return { id = stack.itemId, count = stack.count, componentSha256 = is_exact and hash or nil }
end

---The number that a slot has in the inventory's menu.
---@param section any
---@param slot any
---@return integer?
local function menu_index(section, slot)
  if math.type(slot) ~= "integer" then
    return nil
  elseif section == "main" then
    return slot < HOTBAR_SIZE and 36 + slot or slot
  end
  return section == "armor" and 8 - slot or section == "offhand" and 45 or nil
end

---@param bridge Bridge
---@return table data of /player/inventory
function observers.inventory(bridge)
  local name, slots = "player_inventory", json.array()
  local seen = observers.observe(bridge, name).result
  need(seen.truncated == false and #seen.stacks <= MOST_STACKS, name, "is cut short")
  for position, stack in ipairs(seen.stacks) do
    local index = menu_index(stack.section, stack.slot)
    need(index and index > 0, name, "has a stack in an unknown slot")
    slots[position] = { index = index, item = convert_stack(stack, name) }
  end
  return { slots = slots }
end

---@param value any
---@return Point
local function point(value)
  local is_point = json.is_object(value)
    and type(value.x) == "number"
    and type(value.y) == "number"
    and type(value.z) == "number"
  need(is_point, "ground_entities", "has a place or a speed that is no vector")
  return value
end

---@param bridge Bridge
---@param radius integer
---@return table data of /entity/list
function observers.entities(bridge, radius)
  local name, found = "ground_entities", json.array()
  local seen = observers.observe(bridge, name, { radius = radius }).result
  local origin, is_listed = point(seen.playerPosition), {}
  need(type(seen.dimensionId) == "string", name, "names no dimension")
  for _, entity in ipairs(seen.entities) do
    local is_known = type(entity.entityId) == "string" and type(entity.uuid) == "string"
    need(is_known and type(entity.alive) == "boolean", name, "has an entity without an identity")
    need(not is_listed[entity.uuid], name, "has an entity twice")
    is_listed[entity.uuid] = true
    local at = point(entity.position)
    -- The bridge lists the player too.
    found[#found + 1] = entity.uuid ~= seen.playerId
        and {
          type = entity.entityId,
          uuid = entity.uuid,
          pos = at,
          distance = space.distance(origin, at),
          velocity = point(entity.velocity),
          health = type(entity.health) == "number" and entity.health or nil,
          dead = not entity.alive or nil,
          item = json.is_object(entity.item) and convert_stack(entity.item, name) or nil,
        }
      or nil
  end
  return {
    radius = radius,
    count = #found,
    entities = found,
    origin = origin,
    dimension = seen.dimensionId,
    tick = seen.serverTick,
  }
end

return observers
