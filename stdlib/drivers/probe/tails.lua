-- Follows a probe that has no feed, such as the mcdev_probe mod, by comparing its tails.
local Stream = require "mcrun.core.stream"
local text = require "mcrun.core.text"

---All that the mod and the game keep. The chat's order is not to be relied on, so a line is new
---when the window holds more of its kind than it did before.
local WINDOWS = { log = 1000, chat = 100 }

---@class Tail
---@field name "log"|"chat"
---@field counts? table<string, integer> the lines of the last window

---@class ProbeTails: ProbeFollower
---@field private side Side
---@field private link ProbeLink
---@field private tails Tail[]
local Tails = {}
Tails.__index = Tails

---@private
---@param name "log"|"chat"
---@param line any
function Tails:deliver(name, line)
  local side = self.side
  if name == "log" then
    side:logged(type(line) == "table" and line or { message = line })
  else
    local own_prefix = ("<%s> "):format(side.player)
    side:heard(
      tostring(line),
      { echo = text.starts_with(text.plain(tostring(line)), own_prefix) or nil }
    )
  end
end

---@private
---@param tail Tail
---@param lines any[]
function Tails:compare(tail, lines)
  local before, counts, fresh = tail.counts, {}, {}
  for _, line in ipairs(lines) do
    local key = type(line) == "table" and ("%s %s"):format(line.time, line.message) or line
    counts[key] = (counts[key] or 0) + 1
    if before and counts[key] > (before[key] or 0) then
      fresh[#fresh + 1] = line
    end
  end
  tail.counts = counts
  if #fresh >= WINDOWS[tail.name] then
    self.side[tail.name]:miss()
  end
  for _, line in ipairs(fresh) do
    self:deliver(tail.name, line)
  end
end

---@private
---@param tail Tail
---@return any[]? lines, string? problem with the transport
function Tails:fetch(tail)
  local answer, problem = self.link:get(("/%s/tail?n=%d"):format(tail.name, WINDOWS[tail.name]))
  local data = answer and answer.status == 200 and answer.data
  return type(data) == "table" and type(data.lines) == "table" and data.lines or nil, problem
end

---@param side Side
---@param link ProbeLink
---@param has_chat boolean
---@return ProbeTails
function Tails.new(side, link, has_chat)
  local self = setmetatable({ side = side, link = link, tails = {} }, Tails)
  side.polled = true
  for _, name in ipairs { "log", has_chat and "chat" or nil } do
    local tail = { name = name }
    local lines = self:fetch(tail)
    if lines then
      side[name] = side[name] or Stream.new()
      self:compare(tail, lines)
      table.insert(self.tails, tail)
    end
  end
  return self
end

function Tails:sync()
  local _, problem
  if #self.tails == 0 then
    _, problem = self.link:get("/status")
  end
  for _, tail in ipairs(self.tails) do
    local lines
    lines, problem = self:fetch(tail)
    if lines then
      self:compare(tail, lines)
    elseif problem then
      break
    else
      self.side[tail.name]:miss()
    end
  end
  if problem then
    self.side:unreachable(problem)
  end
end

function Tails.close() end

return Tails
