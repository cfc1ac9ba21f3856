-- Puts what happens side by side into one order. The oldest turn is heard as it happens, and the
-- others wait, so the output and the reports read as if the files had run one after another.
local timeline = require "mcrun.core.timeline"

---@class Turn
---@field package events Event[] not yet heard
---@field package is_over? boolean

---@class JobTurns
---@field private queue Turn[]
local Turns = {}
Turns.__index = Turns

---@return JobTurns
function Turns.new()
  return setmetatable({ queue = {} }, Turns)
end

---@return Turn
function Turns:begin()
  local turn = { events = {} }
  table.insert(self.queue, turn)
  return turn
end

---@param turn Turn
---@param event Event
function Turns:add(turn, event)
  if turn == self.queue[1] then
    timeline.relay(event)
  else
    table.insert(turn.events, event)
  end
end

---@param turn Turn
function Turns:finish(turn)
  local queue = self.queue
  turn.is_over = true
  while queue[1] and queue[1].is_over do
    table.remove(queue, 1)
    for _, event in ipairs(queue[1] and queue[1].events or {}) do
      timeline.relay(event)
    end
  end
end

return Turns
