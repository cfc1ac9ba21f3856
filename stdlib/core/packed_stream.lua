-- A Stream that keeps its items as bytes in C, and makes an item anew each time it is read.
-- A million lines then cost their text, and nothing for the collector to walk.
local Stream = require "mcrun.core.stream"
local lines = require "mcrun.host.lines"

local KEPT_BYTES = 256 * 1024 * 1024

---@class PackedStream: Stream
---@field store HostLines
---@field private pack? fun(item: any): string
local PackedStream = setmetatable({}, { __index = Stream })
PackedStream.__index = PackedStream

---@class Packing
---@field pack fun(item: any): string
---@field unpack fun(record: string, position: integer): any

---@param packing? Packing without it, the items are the lines of a text
---@param kept_bytes? integer
---@return PackedStream
function PackedStream.new(packing, kept_bytes)
  local self, store = setmetatable(Stream.new(), PackedStream), lines.new(kept_bytes or KEPT_BYTES)
  ---@cast self PackedStream
  self.store, self.pack = store, packing and packing.pack
  self.items = setmetatable({}, {
    __index = function(_, position)
      if not packing then
        return store:line(position)
      end
      local record = store:record(position)
      return record and packing.unpack(record, position)
    end,
  })
  return self
end

---@private
---@param first integer
---@param last integer
function PackedStream:holds(first, last)
  if first > self.first then
    self.gap = math.max(self.gap, first - 1)
  end
  self.first, self.last = first, last
end

---@param item any
function PackedStream:add(item)
  self:holds(self.store:add(self.pack(item)))
end

---Takes any piece of a text.
---@param bytes string
---@return string ended the lines that this piece completed
---@return string open the line that has no end yet
function PackedStream:write(bytes)
  local ended, open, first, last = self.store:write(bytes)
  self:holds(first, last)
  return ended, open
end

function PackedStream:restart()
  self.store:clear()
  self.first, self.gap = self.last + 1, 0
end

return PackedStream
