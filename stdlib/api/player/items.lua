-- What a player does with its hands.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local sides = require "mcrun.api.sides"

local BLOCK_OPTIONS = { face = "string", hand = "string" }

---@class PlayerItems: SideHandle
local Player = {}

---@param route string
---@param target? string
---@return fun(self: PlayerItems, x: number, y: number, z: number, options?: {face?: string, hand?: string}): table
local function block_action(route, target)
  return function(self, x, y, z, options)
    options = arguments.options(options, BLOCK_OPTIONS, route:match("%l+$"))
    local side, pos = sides.resolve(self), arguments.point(x, y, z)
    for axis, value in ipairs(pos) do
      pos[axis] = math.floor(value)
    end
    return calls.post(
      side,
      route,
      { target = target, pos = pos, face = options.face, hand = options.hand }
    )
  end
end

---Right-clicks a block.
Player.use = block_action("/action/use", "block")
---Breaks a block.
Player.mine = block_action("/action/mine")
---Places the held block against this one.
Player.place = block_action("/action/place")

---@return table[] slots
function Player:inventory()
  return calls.get(sides.resolve(self), "/player/inventory").slots
end

return Player
