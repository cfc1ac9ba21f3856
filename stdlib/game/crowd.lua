-- What the players of a swarm hear together. A line for each of them would make the timeline grow
-- with the square of their number.
local system = require "mcrun.host.system"

local MEMORY_SECONDS = 1

---@class Crowd
---@field private first_to_hear table<string, Side> by line
---@field private forgets_at number
local Crowd = {}
Crowd.__index = Crowd

---@return Crowd
function Crowd.new()
  return setmetatable({ first_to_hear = {}, forgets_at = 0 }, Crowd)
end

---Whether another of its players has just heard the same.
---@param side Side
---@param line string
---@return boolean
function Crowd:has_heard(side, line)
  local now = system.now()
  if now >= self.forgets_at then
    self.first_to_hear, self.forgets_at = {}, now + MEMORY_SECONDS
  end
  local first = self.first_to_hear[line] or side
  self.first_to_hear[line] = first
  return first ~= side
end

return Crowd
