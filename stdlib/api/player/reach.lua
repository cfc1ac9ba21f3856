-- Where a player must stand to work on a block.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local mishaps = require "mcrun.game.mishaps"
local sides = require "mcrun.api.sides"
local space = require "mcrun.game.space"

local reach = {}

local BODY_HEIGHT, HALF_WIDTH = 1.8, 0.3
---From the eyes to a block's middle. The game allows 4.5 to its nearest point.
local ARM = 4.5
local WORKING_DISTANCE = 2.5
local WALK_MS = 30000

---@class Box
---@field low Point
---@field high Point

---Calls a method that the game may turn down.
---@param method function
---@param ... any
---@return Failure? refusal
function reach.try(method, ...)
  local went_well, failure = xpcall(method, errors.catch, ...)
  if not went_well and (failure.fatal or failure.kind == "misuse" or mishaps.unexpected()) then
    error(failure)
  end
  return not went_well and failure or nil
end

---@param corner number[]
---@param opposite number[]
---@return Box
function reach.box(corner, opposite)
  local one = arguments.point(table.unpack(arguments.check(corner, "table", "a place"), 1, 3))
  local other = arguments.point(table.unpack(arguments.check(opposite, "table", "a place"), 1, 3))
  local box = { low = {}, high = {} }
  for index, axis in ipairs(space.AXES) do
    box.low[axis] = math.floor(math.min(one[index], other[index]))
    box.high[axis] = math.floor(math.max(one[index], other[index]))
  end
  return box
end

---@param box Box
---@param most integer
---@return Point[] cells from the bottom up
function reach.cells(box, most)
  local low, high, cells = box.low, box.high, {}
  for y = low.y, high.y do
    for z = low.z, high.z do
      for x = low.x, high.x do
        cells[#cells + 1] = { x = x, y = y, z = z }
        if #cells > most then
          errors.raise("misuse", "that box has more than %d blocks", most)
        end
      end
    end
  end
  return cells
end

---@param feet Point
---@param block Point
---@return boolean
local function can_touch(feet, block)
  local x, y, z =
    block.x + 0.5 - feet.x, block.y + 0.5 - feet.y - space.EYE_HEIGHT, block.z + 0.5 - feet.z
  return x ^ 2 + y ^ 2 + z ^ 2 <= ARM ^ 2
end

---Walks until the block is within arm's length, or raises.
---@param player Player
---@param block Point
function reach.approach(player, block)
  local feet = player:position()
  if can_touch(feet, block) then
    return
  end
  -- The ground beside it is most likely as high as the ground here, if that is high enough.
  local below_it = { x = block.x + 0.5 + WORKING_DISTANCE, y = feet.y, z = block.z + 0.5 }
  local body = json.encode {
    mode = "walk",
    to = { block.x + 0.5, can_touch(below_it, block) and feet.y or block.y, block.z + 0.5 },
    reach = WORKING_DISTANCE,
    findPath = true,
    durationMs = WALK_MS,
  }
  local request = { method = "POST", path = "/action/move", body = body }
  local no_way = calls.send(sides.resolve(player), request).data.noWay
  if no_way and can_touch(no_way.nearest, block) then
    player:walk_to(no_way.nearest.x, no_way.nearest.y, no_way.nearest.z)
  elseif not can_touch(player:position(), block) then
    local reason = no_way and ": " .. no_way.reason or ""
    errors.raise(
      "script",
      "%s cannot get within reach of %s%s",
      player.id,
      space.words(block),
      reason
    )
  end
end

---Leaves a box that is being filled, if the player is in the way of a cell.
---@param player Player
---@param cell Point
---@param box Box
function reach.step_out(player, cell, box)
  local feet = player:position()
  local is_in_the_way = math.abs(feet.x - cell.x - 0.5) < 0.5 + HALF_WIDTH
    and math.abs(feet.z - cell.z - 0.5) < 0.5 + HALF_WIDTH
    and feet.y < cell.y + 1
    and feet.y + BODY_HEIGHT > cell.y
  if not is_in_the_way then
    return
  end
  local x, z = cell.x + 0.5, cell.z + 0.5
  local spots = {
    { box.low.x - 0.5, z },
    { box.high.x + 1.5, z },
    { x, box.low.z - 0.5 },
    { x, box.high.z + 1.5 },
    -- In the middle of a wide box, the next cell will do.
    { x + 1, z },
  }
  for _, spot in ipairs(spots) do
    if
      can_touch({ x = spot[1], y = feet.y, z = spot[2] }, cell)
      and not reach.try(player.walk_to, player, spot[1], feet.y, spot[2], { reach = 0.15 })
    then
      return
    end
  end
  errors.raise("script", "%s stands at %s and cannot step aside", player.id, space.words(cell))
end

return reach
