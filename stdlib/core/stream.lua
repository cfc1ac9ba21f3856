-- Lines as they arrive, numbered for ever. Readers keep positions; old lines are let go.
local CAPACITY = 1000000

---@class Stream<T>
---@field first integer the oldest position that is still held
---@field last integer
---@field gap integer lines up to this position may be missing, and nobody asked for that
---@field items table<integer, any>
local Stream = {}
Stream.__index = Stream

---@return Stream
function Stream.new()
  return setmetatable({ first = 1, last = 0, gap = 0, items = {} }, Stream)
end

---@param item any
function Stream:add(item)
  local last = self.last + 1
  self.last = last
  self.items[last] = item
  local first = self.first
  if last - first >= CAPACITY then
    self.items[first], self.gap, self.first = nil, math.max(self.gap, first), first + 1
  end
end

---Notes that lines were lost before the next one.
function Stream:miss()
  self.gap = self.last + 1
end

---Lets go of every line so far.
function Stream:restart()
  self.items = {}
  self.first = self.last + 1
  self.gap = 0
end

---@param position integer
---@return any[] items after it
function Stream:after(position)
  return table.move(self.items, math.max(position + 1, self.first), self.last, 1, {})
end

---As `after`, for ipairs alone: it fetches each item when asked, so none is held for long.
---@param position integer
---@return any[] items
function Stream:view(position)
  local items, before, last = self.items, math.max(position, self.first - 1), self.last
  return setmetatable({}, {
    __index = function(_, index)
      return before + index <= last and items[before + index] or nil
    end,
  })
end

return Stream
