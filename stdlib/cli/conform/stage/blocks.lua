-- What a check builds, high in the air.
---@class Stage
local Stage = require "mcrun.cli.conform.stage.commands"
local Subject = require "mcrun.cli.conform.subject"
local errors = require "mcrun.core.errors"
local space = require "mcrun.game.space"
local text = require "mcrun.core.text"

local cannot_check = Subject.cannot_check

local ORIGIN = { x = 0, z = 0 }
local CHUNK_EDGE = 16
---Heights that every version and dimension has.
local FLOORS = { 200, 224, 248 }
local LENGTH, HEIGHT = Stage.LENGTH, 4

---A position as a query gives it.
---@param cell Point
---@return table
function Stage:query(cell)
  local dim = self.dimension ~= Stage.OVERWORLD and self.dimension or nil
  return { x = cell.x, y = cell.y, z = cell.z, dim = dim }
end

---Asks the game itself where it can, so that a faulty route is not its own witness.
---@param cell Point
---@param block string
---@return boolean
function Stage:holds(cell, block)
  if self.server then
    local outcome = self:try("execute if block %s %s", space.words(cell), block).outcome
    if not self.server.is_mod and (outcome == "ok" or outcome == "failed") then
      return outcome == "ok"
    end
  end
  local data = self:witness("/world/block"):call("/world/block", self:query(cell))
  local name, property = block:match("^([%w_]+)%[?(.-)%]?$")
  return data.block == "minecraft:" .. name and text.contains(data.state or "", property)
end

---@private
---@param site Point
---@return boolean
function Stage:is_empty(site)
  for index = 0, LENGTH * HEIGHT - 1 do
    local cell = { x = site.x + index % LENGTH, y = site.y + index // LENGTH, z = site.z }
    if not self:holds(cell, "air") then
      return false
    end
  end
  return true
end

---Where the player is, if it stays here: a player keeps its chunk loaded.
---@private
---@return {x: number, z: number, dimension?: string}
function Stage:find_anchor()
  local anchor = ORIGIN
  local _, failure = xpcall(function()
    anchor = self.player and not self.is_fake and self:look_at_player() or ORIGIN
  end, errors.catch)
  if failure and failure.kind ~= "skip" then
    error(failure)
  end
  return anchor
end

---@private
function Stage:load_origin()
  local result = self:try("forceload add 0 0")
  if result.outcome == "ok" or text.starts_with(result.output, "Marked") then
    Stage.finally(function()
      self:put_back("forceload remove 0 0")
    end)
  end
end

---@private
---@param near {x: number, z: number}
---@return Point
function Stage:find_site(near)
  -- No two coordinates are alike, so that a mix-up shows.
  local x = math.floor(near.x / CHUNK_EDGE) * CHUNK_EDGE + 3
  local z = math.floor(near.z / CHUNK_EDGE) * CHUNK_EDGE + 9
  for _, y in ipairs(FLOORS) do
    if self:is_empty { x = x, y = y, z = z } then
      return { x = x, y = y, z = z }
    end
  end
  return cannot_check("there is no empty space above %d %d", x, z) --[[@as Point]]
end

---A place that was empty.
---@param east integer
---@param up integer 0 is the floor
---@return Point
function Stage:cell(east, up)
  self.anchor = self.anchor or self:find_anchor()
  self.dimension = self.anchor.dimension or Stage.OVERWORLD
  if self.anchor == ORIGIN and self:first_time("forceload") then
    self:load_origin()
  end
  self.site = self.site or self:find_site(self.anchor)
  return { x = self.site.x + east, y = self.site.y + up, z = self.site.z }
end

---Sets a block until the check ends. It never replaces one.
---@param east integer
---@param up integer
---@param block string
---@return Point cell, CommandResult result
function Stage:put(east, up, block)
  local cell = self:cell(east, up)
  local setblock = ("setblock %s "):format(space.words(cell))
  local result = self:change(setblock .. block .. " keep", setblock .. "air", true)
  if result.outcome == "unchanged" then
    cannot_check("something has been built at %s", space.words(cell))
  end
  return cell, result
end

---Sets a chest with three gold blocks in its fifth slot.
---@return Point cell
function Stage:put_chest()
  local cell = self:put(2, 1, 'chest{Items:[{Slot:4b,id:"minecraft:gold_block",count:3,Count:3b}]}')
  -- Some versions spill a container that a command replaces.
  Stage.finally(function()
    self:try("data remove block %s Items", space.words(cell))
  end)
  return cell
end

---Summons an entity until the check ends.
---@param east integer
---@param kind string
---@param data string SNBT, without the braces
---@return Point position
function Stage:summon(east, kind, data)
  local cell, tag = self:cell(east, 1), Stage.marker()
  local at = { x = cell.x + 0.5, y = cell.y, z = cell.z + 0.5 }
  local harmless = 'NoGravity:1b,NoAI:1b,DeathLootTable:"minecraft:empty"'
  local summon = 'summon %s %s %s %s {Tags:["%s"],%s,%s}'
  self:change(
    summon:format(kind, at.x, at.y, at.z, tag, harmless, data),
    ("kill @e[tag=%s]"):format(tag)
  )
  return at
end

---Removes, when the check ends, what a block that it breaks may drop.
---@param cell Point
function Stage:sweep_up(cell)
  Stage.finally(function()
    self:try("kill @e[type=item,x=%d,y=%d,z=%d,distance=..3]", cell.x, cell.y, cell.z)
  end)
end
