-- Jobs that take a player several steps: it finds the thing, walks there and deals with it.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local qualified = require("mcrun.game.locator").qualified
local re = require "mcrun.core.re"
local reach = require "mcrun.api.player.reach"
local sides = require "mcrun.api.sides"
local space = require "mcrun.game.space"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

local FIND_OPTIONS = { radius = "number", limit = "number" }
local COLLECT_OPTIONS = { count = "number", item = "string|table", radius = "number" }
local FIGHT_OPTIONS = { item = "string|table", timeout = "seconds" }
local FIND_SECONDS, FIGHT_SECONDS = 2, 60
local DROP_SECONDS, PICKUP_SECONDS = 0.5, 3
---How far from its block a drop may have landed, on the map.
local DROP_SPREAD = 2
local MOST_MISSES = 4
local LARGEST_BUILDING = 512
local STRIKING_DISTANCE = 2.5
local NEIGHBOURS = {
  { face = "up", 0, -1, 0 },
  { face = "east", -1, 0, 0 },
  { face = "west", 1, 0, 0 },
  { face = "south", 0, 0, -1 },
  { face = "north", 0, 0, 1 },
  { face = "down", 0, 1, 0 },
}
---What a placed block takes the place of.
local GIVES_WAY =
  re.compile [[(?x) ^minecraft: (?: (?:cave_|void_)?air | water | lava | (?:soul_)?fire
  | (?:short_|tall_)?(?:dry_)?(?:sea)?grass | (?:large_)?fern | (?:dead_)?bush | snow | vine | leaf_litter ) $]]

---@class FoundBlock: Point
---@field name string with its namespace
---@field distance number

---@class PlayerErrands: SideHandle
local Player = {}

---The blocks of a kind that have an uncovered face, nearest first, within 32 blocks or `radius`.
---Without a name, the nearest of each kind.
---@param name? string
---@param options? {radius?: integer, limit?: integer}
---@return FoundBlock[]
function Player:find_blocks(name, options)
  options = arguments.options(options, FIND_OPTIONS, "find_blocks")
  local query = { r = options.radius, limit = options.limit }
  query.block = name ~= nil and arguments.check(name, "string", "a block's name") or nil
  return calls.get(sides.resolve(self), "/world/find", query).blocks
end

---@param player Player
---@param name string
---@param radius? integer
---@param is_wanted? fun(block: FoundBlock): boolean
---@return FoundBlock?
local function nearest_block(player, name, radius, is_wanted)
  return waits.poll(FIND_SECONDS, function()
    for _, block in ipairs(player:find_blocks(name, { radius = radius })) do
      if not is_wanted or is_wanted(block) then
        return block
      end
    end
    return nil
  end)
end

---@param player Player
---@param places Point[]
---@return Entity[] drops nearest first
local function drops_near(player, places)
  local drops = {}
  for _, drop in ipairs(player:entities { type = "item" }) do
    local at = drop.position
    for _, place in ipairs(places) do
      if (at.x - place.x - 0.5) ^ 2 + (at.z - place.z - 0.5) ^ 2 <= DROP_SPREAD ^ 2 then
        drops[#drops + 1] = drop
        break
      end
    end
  end
  return drops
end

---Picks up what lies where blocks were mined. What it cannot get to, or has no room for, stays.
---@param player Player
---@param places Point[]
local function gather(player, places)
  waits.poll(DROP_SECONDS, function()
    return drops_near(player, { places[#places] })[1]
  end)
  for _, drop in ipairs(drops_near(player, places)) do
    waits.poll(PICKUP_SECONDS + drop.distance / 2, function()
      local lying = player:entities(drop)[1]
      if lying and lying.distance > 1 then
        local at = lying.position
        reach.try(player.walk_to, player, at.x, at.y, at.z, { reach = 0.7 })
      end
      return not lying
    end)
  end
end

---@param player Player
---@return table<string, integer> counts by id
local function holdings(player)
  local counts = {}
  for _, stack in ipairs(player:inventory()) do
    counts[stack.id] = (counts[stack.id] or 0) + stack.count
  end
  return counts
end

---Mines the nearest blocks of a kind, with `item` as the tool, and picks up what they drop. Raises
---if it cannot mine `count` of them. It never digs straight down.
---@param name string
---@param options? {count?: integer, item?: Locator|string, radius?: integer}
---@return table<string, integer> gained how many more it has of each item, by id
function Player:collect(name, options)
  ---@cast self Player
  arguments.check(name, "string", "the block to collect")
  options = arguments.options(options, COLLECT_OPTIONS, "collect")
  local count, mined, missed, misses = options.count or 1, {}, {}, 0
  local problem = "it sees no more of them" ---@type string|Failure
  if options.item then
    self:equip(options.item --[[@as string]])
  end
  local before = holdings(self)
  while #mined < count and misses < MOST_MISSES do
    local feet = self:position()
    local block = nearest_block(self, name, options.radius, function(at)
      local is_below = at.x == feet.x // 1 and at.z == feet.z // 1 and at.y < feet.y
      return not is_below and not missed[space.words(at)]
    end)
    if not block then
      break
    end
    local refusal = reach.try(function()
      reach.approach(self, block)
      -- Another player may have been quicker.
      if self:block(block.x, block.y, block.z).name == block.name then
        self:mine(block.x, block.y, block.z)
        mined[#mined + 1] = block
      end
    end)
    if refusal then
      missed[space.words(block)], misses, problem = true, misses + 1, refusal
    end
  end
  if mined[1] then
    gather(self, mined)
  end
  if #mined < count then
    errors.raise("script", "%s mined %d of %s %s: %s", self.id, #mined, count, name, problem)
  end
  local gained = {}
  for id, total in pairs(holdings(self)) do
    gained[id] = total > (before[id] or 0) and total - (before[id] or 0) or nil
  end
  return gained
end

---@param player Player
---@param x integer
---@param y integer
---@param z integer
---@return string? name of the block, unless a new one would replace it
local function occupant(player, x, y, z)
  local name = player:block(x, y, z).name
  return not GIVES_WAY:find(name) and name or nil
end

---@param player Player
---@param item string
---@param cell Point
---@param box Box
---@return boolean is_placed false while it has nothing to hold on to
local function place_at(player, item, cell, box)
  for _, offset in ipairs(NEIGHBOURS) do
    local x, y, z = cell.x + offset[1], cell.y + offset[2], cell.z + offset[3]
    if occupant(player, x, y, z) then
      reach.approach(player, cell)
      reach.step_out(player, cell, box)
      -- Or a click on a chest would open it.
      player:sneak()
      local refusal = reach.try(player.place, player, x, y, z, { item = item, face = offset.face })
      player:sneak(false)
      return not refusal or error(refusal)
    end
  end
  return false
end

---Places a block, or fills the box between two corners with it from the bottom up. It leaves the
---blocks that are there, and raises if it cannot fill the rest or other blocks leave no room.
---@param item string
---@param from integer[] x, y and z
---@param to? integer[]
---@return integer placed
function Player:build(item, from, to)
  ---@cast self Player
  arguments.check(item, "string", "the block to build with")
  local box = reach.box(from, to or from)
  local cells, obstacle = {}, nil
  for _, cell in ipairs(reach.cells(box, LARGEST_BUILDING)) do
    local name = occupant(self, cell.x, cell.y, cell.z)
    cells[#cells + 1] = not name and cell or nil
    obstacle = name and name ~= qualified(item) and name .. " at " .. space.words(cell) or obstacle
  end
  if obstacle and not cells[1] then
    errors.raise("script", "%s has no room to build: there is %s", self.id, obstacle)
  end
  local placed = #cells
  while cells[1] do
    local unsupported = {}
    for _, cell in ipairs(cells) do
      unsupported[#unsupported + 1] = not place_at(self, item, cell, box) and cell or nil
    end
    if #unsupported == #cells then
      errors.raise(
        "script",
        "%s has nothing to build against at %s",
        self.id,
        space.words(cells[1])
      )
    end
    cells = unsupported
  end
  return placed
end

---Walks to the nearest block of a kind, or to the one at a place, and opens its window.
---@param block string|integer[] such as "chest", or x, y and z
---@return Window
function Player:open(block)
  ---@cast self Player
  local at ---@type Point?
  if type(arguments.check(block, "string|table", "what to open")) == "table" then
    at = reach.box(block --[[@as table]], block --[[@as table]]).low
  else
    at = nearest_block(self, block --[[@as string]])
      or error(errors.new("script", ("%s sees no %s"):format(self.id, block)))
  end
  reach.approach(self, at)
  self:use(at.x, at.y, at.z)
  return self:window()
end

---Goes after the nearest entity that matches and strikes it, with `item` in hand, until it is dead.
---Raises if it gets away or outlasts the timeout, 60 s by default.
---@param target EntityLocator|Entity
---@param options? {item?: Locator|string, timeout?: number}
---@return integer blows
function Player:fight(target, options)
  ---@cast self Player
  arguments.check(target, "table", "what to fight")
  options = arguments.options(options, FIGHT_OPTIONS, "fight")
  local foe = waits.poll(FIND_SECONDS, function()
    return self:entities(target)[1]
  end) or error(errors.new("script", ("%s sees no %s"):format(self.id, checks.show(target))))
  if options.item then
    self:equip(options.item --[[@as string]])
  end
  local timeout, blows, harmless = options.timeout or FIGHT_SECONDS, 0, 0
  local is_over = task.within(timeout, function()
    repeat
      self:follow(foe, { distance = STRIKING_DISTANCE })
      local blow = self:attack(foe, { harmless = true })
      blows, harmless = blows + 1, blow.damaged and 0 or harmless + 1
      if harmless > MOST_MISSES then
        errors.raise("script", "the blows of %s do %s no harm", self.id, foe.type)
      end
    until blow.removed or (blow.healthAfter or 1) <= 0
  end)
  if not is_over then
    errors.raise(
      "script",
      "%s has not beaten %s after %s",
      self.id,
      foe.type,
      text.duration(timeout)
    )
  end
  return blows
end

return Player
