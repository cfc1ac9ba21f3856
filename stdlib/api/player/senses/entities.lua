-- The entities that a player sees, and what it does to them.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local qualified = require("mcrun.game.locator").qualified
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

local LOCATOR_FIELDS = {
  type = "string",
  name = "string",
  text = "string",
  item = "string",
  id = "number",
  uuid = "string",
  radius = "number",
  dead = "boolean",
}
local WAIT_OPTIONS = { timeout = "seconds" }
local ATTACK_OPTIONS = { timeout = "seconds", harmless = "boolean" }
local USE_OPTIONS = { timeout = "seconds", hand = "string" }
---Further than a server tracks anything.
local WHOLE_VIEW = 1024
local ACTION_SECONDS = 5
local MOST_LISTED = 8

---An entity matches when all the fields that are given do.
---@class EntityLocator
---@field type? string "minecraft:" may be left out
---@field name? string its whole name
---@field text? string a part of its name, or of the text of a display
---@field item? string the id of the item that it is or shows
---@field id? integer
---@field uuid? string
---@field radius? number
---@field dead? boolean by default only those that are not dying match

---An entity at one moment. docs/senses.md lists its other fields.
---@class Entity
---@field id integer
---@field type string with its namespace
---@field position Point
---@field distance number
---@field name? string
---@field [string] any
local Entity = { __name = "entity" }

---@class PlayerEntities: SideHandle
local Player = {}

function Entity:__index(key)
  local reason = rawget(self, "unreadable")
  if reason and type(key) == "string" then
    errors.raise("script", "the %s of entity %d is unknown: %s", key, self.id, reason)
  end
end

---@param described table as /entity/list has it
---@return Entity
local function new_entity(described)
  described.type = described.type:gsub("^entity%.([^.]+)%.", "%1:")
  described.position, described.pos = described.pos, nil
  return setmetatable(described, Entity)
end

---@param entity Entity
---@param wanted EntityLocator
---@return boolean
local function matches(entity, wanted)
  local part = wanted.text and text.plain(wanted.text)
  return (not wanted.id or wanted.id == entity.id)
    and (not wanted.uuid or wanted.uuid == rawget(entity, "uuid"))
    and (not wanted.type or qualified(wanted.type) == entity.type)
    and (not wanted.radius or entity.distance <= wanted.radius)
    and (not wanted.name or text.plain(wanted.name) == entity.name)
    and (not part or text.contains(entity.text or entity.name or "", part))
    and (not wanted.item or qualified(wanted.item) == (entity.item or {}).id)
end

---@param side Side
---@param wanted EntityLocator
---@param with_dying? boolean
---@return Entity[] matches nearest first
---@return table data all of the reply
local function locate(side, wanted, with_dying)
  if side.driver.pass and (wanted.name or wanted.text or wanted.item) then
    errors.raise("unsupported", "the probe of %s names no entities; the bot driver does", side.id)
  end
  local query = { r = math.ceil(wanted.radius or WHOLE_VIEW), type = wanted.type }
  local found, data = {}, calls.get(side, "/entity/list", query)
  for _, described in ipairs(data.entities or {}) do
    local entity = new_entity(described)
    local is_alive_as_wanted = (rawget(entity, "dead") or false) == (wanted.dead or false)
    local fits = matches(entity, wanted) and (with_dying or is_alive_as_wanted)
    found[#found + 1] = fits and entity or nil
  end
  table.sort(found, function(a, b)
    return a.distance < b.distance
      or a.distance == b.distance and (a.id or a.uuid) < (b.id or b.uuid)
  end)
  return found, data
end

---@param target? EntityLocator|Entity
---@param caller string
---@return EntityLocator
local function locator_of(target, caller)
  if getmetatable(target) == Entity then
    ---@cast target Entity
    return target.id and { id = target.id } or { uuid = target.uuid }
  end
  return arguments.options(target, LOCATOR_FIELDS, caller) --[[@as EntityLocator]]
end

---@param side Side
---@return string
local function list_nearest(side)
  local parts = {}
  for index, entity in ipairs { table.unpack(locate(side, {}), 1, MOST_LISTED) } do
    local name = rawget(entity, "text") or rawget(entity, "name")
    local named = name and " " .. checks.show(name) or ""
    parts[index] = ("%s%s at %.1f blocks"):format(entity.type, named, entity.distance)
  end
  return parts[1] and table.concat(parts, ", ") or "no entity"
end

---@param side Side
---@param wanted EntityLocator
---@param timeout number
---@return Entity nearest
local function await(side, wanted, timeout)
  local entity = waits.poll(timeout, function()
    return locate(side, wanted)[1]
  end)
  if not entity then
    local message = "timed out after %s: %s sees no such entity"
    checks.fail(
      message:format(text.duration(timeout), side.id),
      checks.show(wanted),
      list_nearest(side)
    )
  end
  return entity --[[@as Entity]]
end

---Outside a world a probe lists nothing, which must not be taken for an empty place.
---@param player PlayerEntities
---@param wanted EntityLocator
---@param with_dying? boolean
---@return Entity[], table
local function look_around(player, wanted, with_dying)
  local entities, data = locate(sides.resolve(player), wanted, with_dying)
  if data.inWorld == false then
    errors.raise("script", "%s is not in a world", player.id)
  end
  return entities, data
end

---The others that the player sees, nearest first.
---@param wanted? EntityLocator|Entity
---@return Entity[]
function Player:entities(wanted)
  return (look_around(self, locator_of(wanted, "entities")))
end

---@class Surroundings
---@field position Point the player's
---@field dimension string
---@field entities Entity[] nearest first, the dying included
---@field tick? integer the server's, where the driver tells it

---The player's place and the entities around it at one moment, for `assert_impulse`.
---@param radius number
---@return Surroundings
function Player:surroundings(radius)
  arguments.check(radius, "number", "the radius")
  local entities, data = look_around(self, { radius = radius }, true)
  ---@cast self Player
  return {
    position = data.origin or self:position(),
    dimension = data.dimension or self:dimension(),
    entities = entities,
    tick = data.tick,
  }
end

---Waits until the player sees such an entity, and gives the nearest. Counts as a check.
---@param wanted EntityLocator|Entity
---@param options? {timeout?: number}
---@return Entity
function Player:wait_entity(wanted, options)
  wanted = locator_of(arguments.check(wanted, "table", "what to wait for"), "wait_entity")
  options = arguments.options(options, WAIT_OPTIONS, "wait_entity")
  local entity = await(sides.resolve(self), wanted, options.timeout or waits.DEFAULT_TIMEOUT)
  checks.held()
  return entity
end

---Acts on the nearest entity that matches, once there is one and it is within reach.
---@param player PlayerEntities
---@param action string
---@param target EntityLocator|Entity
---@param timeout? number
---@param body table
---@return table data
local function act(player, action, target, timeout, body)
  local wanted = locator_of(arguments.check(target, "table", "the entity to " .. action), action)
  local side, seconds = sides.resolve(player), timeout or ACTION_SECONDS
  body.entityId = await(side, wanted, seconds).id
  body.timeoutMs = math.ceil(seconds * 1000)
  return calls.post(side, "/action/" .. action, body)
end

---Strikes once, at full strength. Raises if that does no harm, unless it may be `harmless`.
---@param target EntityLocator|Entity
---@param options? {timeout?: number, harmless?: boolean}
---@return {damaged: boolean, healthBefore?: number, healthAfter?: number, removed?: boolean}
function Player:attack(target, options)
  options = arguments.options(options, ATTACK_OPTIONS, "attack")
  local blow = act(self, "attack", target, options.timeout, {})
  if not blow.damaged and not options.harmless then
    errors.raise("script", "the server let the attack on %s do no damage", blow.entity)
  end
  return blow
end

---Right-clicks an entity.
---@param target EntityLocator|Entity
---@param options? {timeout?: number, hand?: string}
function Player:use_entity(target, options)
  options = arguments.options(options, USE_OPTIONS, "use_entity")
  act(self, "use", target, options.timeout, { target = "entity", hand = options.hand })
end

---Has a spectator look through an entity's eyes.
---@param target EntityLocator|Entity
---@param options? {timeout?: number}
function Player:spectate(target, options)
  options = arguments.options(options, WAIT_OPTIONS, "spectate")
  act(self, "spectate", target, options.timeout, {})
end

return Player
