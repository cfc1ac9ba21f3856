-- Checks on what changed between two moments, and on the open screen, whichever driver saw them.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local qualified = require("mcrun.game.locator").qualified
local sides = require "mcrun.api.sides"
local space = require "mcrun.game.space"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

local invariants = {}

local TOLERANCE = 0.001
local ORIGIN = { x = 0, y = 0, z = 0 }

---@class ConservationOptions
---@field item? string the one item whose count may change
---@field delta? integer by how much it must; 0 by default
---@field before? integer how many of it there were
---@field after? integer how many there are
---@field components? string the `componentSha256` that all of it must have
---@field pickup? string an item of which there was none, and is now exactly one
---@field exact? boolean false compares only ids and counts

local CONSERVATION_OPTIONS = {
  item = "string",
  delta = "number",
  before = "number",
  after = "number",
  components = "string",
  pickup = "string",
  exact = "boolean",
}

---@param message string
---@param expected any
---@param actual any
local function need_equal(message, expected, actual)
  if expected ~= actual then
    checks.fail(message, checks.show(expected), checks.show(actual))
  end
end

---What tells a stack from others of its item. A driver gives a hash or a name for that, or
---describes all of a stack, which includes its `maxCount`, or knows too little.
---@param stack table
---@return string
local function components_of(stack)
  if stack.componentSha256 or stack.variant then
    return stack.componentSha256 or stack.variant
  elseif not stack.maxCount then
    local message = "the driver does not tell all the components of %s, so a change could go "
      .. "unseen; exact = false compares only ids and counts"
    errors.raise("unsupported", message, stack.id)
  end
  local description = tables.merge({}, stack)
  description.count, description.slot = nil, nil
  return digest.of_text(json.encode(description))
end

---@param moments {before: Stack[], after: Stack[]}
---@param is_exact boolean
---@return table<string, {id: string, components: string, before: integer, after: integer}>
local function count_variants(moments, is_exact)
  local variants = {}
  for moment, stacks in pairs(moments) do
    for _, stack in ipairs(stacks) do
      local components = is_exact and components_of(stack) or ""
      local key = stack.id .. " " .. components
      variants[key] = variants[key]
        or { id = stack.id, components = components, before = 0, after = 0 }
      variants[key][moment] = variants[key][moment] + stack.count
    end
  end
  return variants
end

---@param value any
---@param name string
---@return Stack[]
local function inventory(value, name)
  local is_one = type(value) == "table" and getmetatable(value) and value.count and value.all
  return is_one and value or arguments.refuse(value, "result of :inventory()", name)
end

---Checks that two inventories hold the same, in whichever slots, but for one stated change. Stacks
---of one item with different components are counted apart.
---@param before Stacks
---@param after Stacks
---@param options? ConservationOptions
function invariants.assert_conserved(before, after, options)
  local wanted = arguments.options(options, CONSERVATION_OPTIONS, "assert_conserved")
  ---@cast wanted ConservationOptions
  local item = wanted.item and qualified(wanted.item)
  local pickup = wanted.pickup and qualified(wanted.pickup)
  if not item and (wanted.delta or wanted.before or wanted.after or wanted.components) then
    errors.raise("misuse", "assert_conserved needs the item that its counts are about")
  elseif wanted.components and wanted.exact == false then
    errors.raise("misuse", "assert_conserved cannot compare components with exact = false")
  elseif item and item == pickup then
    errors.raise("misuse", "assert_conserved's item and pickup must differ")
  elseif rawequal(before, after) then
    errors.raise("misuse", "assert_conserved was given the same inventory twice")
  end
  local moments = { before = inventory(before, "before"), after = inventory(after, "after") }
  local variants = count_variants(moments, wanted.exact ~= false)
  local had, has, changed, picked_up = 0, 0, 0, 0
  for _, key in ipairs(text.sorted_keys(variants)) do
    local variant = variants[key]
    local id = variant.id
    if id == item then
      had, has = had + variant.before, has + variant.after
      changed = changed + (variant.before ~= variant.after and 1 or 0)
      local components = variant.components
      need_equal("the components of " .. id, wanted.components or components, components)
    elseif id == pickup then
      need_equal(("the count of %s before it was picked up"):format(id), 0, variant.before)
      picked_up = picked_up + variant.after
    else
      need_equal(
        ("the count or the components of %s changed"):format(id),
        variant.before,
        variant.after
      )
    end
  end
  if changed > 1 then
    checks.fail(("%d stacks of %s with different components changed"):format(changed, item))
  end
  need_equal(("the count of %s picked up"):format(pickup), pickup and 1 or 0, picked_up)
  need_equal(("the count of %s before"):format(item), wanted.before or had, had)
  need_equal(("the count of %s after"):format(item), wanted.after or has, has)
  need_equal(("the change in the count of %s"):format(item), wanted.delta or 0, has - had)
  checks.held()
end

---@class ImpulseOptions
---@field type string of the entity; there must be exactly one
---@field min number its least speed afterwards, in blocks per tick
---@field max number
---@field distance? number from the player

local IMPULSE_OPTIONS = { type = "string", min = "number", max = "number", distance = "number" }

---@param seen Surroundings
---@param kind string
---@param moment string
---@return Entity
local function only_entity(seen, kind, moment)
  if type(seen) ~= "table" or not seen.entities then
    arguments.refuse(seen, "result of :surroundings()", moment)
  end
  local found = {}
  for _, entity in ipairs(seen.entities) do
    found[#found + 1] = entity.type == kind and entity or nil
  end
  need_equal(("the number of %s %s"):format(kind, moment), 1, #found)
  if found[1].dead then
    checks.fail(("the %s is dying %s"):format(kind, moment))
  elseif not found[1].velocity then
    errors.raise(
      "unsupported",
      "the driver tells no velocity of %s; the bot and mcrun's agent do",
      kind
    )
  end
  return found[1]
end

---@param message string
---@param expected Point
---@param actual Point
local function need_same_place(message, expected, actual)
  if space.distance(expected, actual) ~= 0 then
    checks.fail(message, checks.show(expected), checks.show(actual))
  end
end

---Checks that a living entity that was at rest, and is held in place as one without AI is, has been
---given a speed away from the player and taken no harm. With `min = 0` the direction is free.
---@param before Surroundings
---@param after Surroundings
---@param options ImpulseOptions
function invariants.assert_impulse(before, after, options)
  arguments.options(options, IMPULSE_OPTIONS, "assert_impulse")
  if not (options and options.type and options.min and options.max) then
    errors.raise("misuse", "assert_impulse needs a type, a min and a max")
  end
  local kind = qualified(options.type)
  local was, is = only_entity(before, kind, "before"), only_entity(after, kind, "after")
  if before == after or before.tick and before.tick >= after.tick then
    checks.fail("no time has passed between the two observations")
  end
  need_equal("the dimension changed", before.dimension, after.dimension)
  need_same_place("the player moved", before.position, after.position)
  need_equal(("it is another %s"):format(kind), was.uuid or was.id, is.uuid or is.id)
  if not was.health then
    checks.fail(("the %s has no health to be seen unharmed by"):format(kind))
  end
  need_equal(("the health of the %s"):format(kind), was.health, is.health)
  need_same_place(("the %s moved"):format(kind), was.position, is.position)
  local at_first, speed = space.distance(was.velocity, ORIGIN), space.distance(is.velocity, ORIGIN)
  local apart, outward = space.distance(is.position, after.position), 0
  for axis in pairs(ORIGIN) do
    outward = outward + is.velocity[axis] * (is.position[axis] - after.position[axis])
  end
  if at_first > TOLERANCE then
    checks.fail(("the %s was not at rest"):format(kind), "0", tostring(at_first))
  elseif options.distance and math.abs(apart - options.distance) > TOLERANCE then
    checks.fail("the distance of the " .. kind, tostring(options.distance), tostring(apart))
  elseif speed < options.min or speed > options.max then
    local range = ("%s to %s"):format(options.min, options.max)
    checks.fail("the speed of the " .. kind, range, tostring(speed))
  elseif options.min > 0 and outward <= 0 then
    checks.fail(("the %s was not pushed away from the player"):format(kind))
  end
  checks.held()
end

---Waits until a player's screen is of this class.
---@param class string|false as in "InventoryScreen"; false for none
---@param options? {side?: string|SideHandle, timeout?: number}
function invariants.assert_screen(class, options)
  if class ~= false then
    arguments.check(class, "string", "a screen's class")
  end
  options =
    arguments.options(options, { side = "string|table", timeout = "seconds" }, "assert_screen")
  local side, seen = sides.find(options.side or "client"), "no answer"
  local timeout = options.timeout or waits.DEFAULT_TIMEOUT
  local is_shown = waits.poll(timeout, function()
    local screen = calls.get(side, "/ui/snapshot").screen
    screen = type(screen) == "string" and screen
    seen = screen or "none"
    return screen == class
  end)
  if not is_shown then
    local message = ("timed out after %s: the screen of %s"):format(text.duration(timeout), side.id)
    checks.fail(message, class or "none", seen)
  end
  checks.held()
end

return invariants
