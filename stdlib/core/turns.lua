-- Lets tasks at something one at a time, in the order of their coming.
local Signal = require "mcrun.core.signal"

---@class Turns
---@field private queue table[]
---@field private changed Signal
local Turns = {}
Turns.__index = Turns

---@return Turns
function Turns.new()
  return setmetatable({ queue = {}, changed = Signal.new() }, Turns)
end

---Runs `body` when those before it have ended or given up.
---@param body fun(): ...
---@return any ...
function Turns:take(body)
  local queue = self.queue
  local ticket <close> = setmetatable({}, {
    __close = function(leaving)
      for position, waiting in ipairs(queue) do
        if waiting == leaving then
          table.remove(queue, position)
        end
      end
      self.changed:notify()
    end,
  })
  queue[#queue + 1] = ticket
  self.changed:await(function()
    return queue[1] == ticket
  end)
  return body()
end

return Turns
