-- Points in the game's world, and the measures that every driver agrees on.
local space = {}

---@class Point
---@field x number
---@field y number
---@field z number

space.AXES = { "x", "y", "z" }
space.WORLD_BORDER = 30000000
---Above the feet of a player who stands.
space.EYE_HEIGHT = 1.62

---@param from Point
---@param to Point
---@return number
function space.distance(from, to)
  return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2 + (to.z - from.z) ^ 2)
end

---@param from Point
---@param to Point
---@return number distance whatever their heights
function space.distance_on_map(from, to)
  return math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
end

---@param point Point
---@return string words for the block that holds it, as a command takes them
function space.words(point)
  return ("%d %d %d"):format(point.x // 1, point.y // 1, point.z // 1)
end

return space
