-- Calls a player's methods and writes down each call, so that a replay cannot differ from what ran.
local inspect = require "mcrun.core.inspect"
local task = require "mcrun.core.task"

---@class Deeds
---@field lines string[] the calls that worked
---@field unfinished? string the call that has not returned
---@field player Player
---@field private variable string
local Deeds = {}
Deeds.__index = Deeds

---@param player? Player none for a tool that does nothing in the game
---@param variable string what the lines call the player
---@return Deeds
function Deeds.new(player, variable)
  return setmetatable({ player = player, variable = variable, lines = {} }, Deeds)
end

---@private
---@param callee string
---@param body fun(...): any
---@param ... any plain data
---@return any
function Deeds:perform(callee, body, ...)
  local given, shown = { ... }, {}
  local last = given[#given]
  if type(last) == "table" and next(last) == nil then
    given[#given] = nil
  end
  for index, value in ipairs(given) do
    shown[index] = inspect(value)
  end
  local is_lone_table = #given == 1 and type(given[1]) == "table"
  self.unfinished = (is_lone_table and "%s %s" or "%s(%s)"):format(
    callee,
    table.concat(shown, ", ")
  )
  local result = body(table.unpack(given))
  self.lines[#self.lines + 1], self.unfinished = self.unfinished, nil
  return result
end

---Calls a method of the player.
---@param method string
---@param ... any
---@return any
function Deeds:act(method, ...)
  return self:perform(self.variable .. ":" .. method, function(...)
    return self.player[method](self.player, ...)
  end, ...)
end

---Calls a method of its open window.
---@param method string
---@param ... any
---@return any
function Deeds:in_window(method, ...)
  return self:perform(self.variable .. ":window():" .. method, function(...)
    local window = self.player:window()
    return window[method](window, ...)
  end, ...)
end

---@param seconds number
function Deeds:sleep(seconds)
  self:perform("sleep", task.sleep, seconds)
end

return Deeds
