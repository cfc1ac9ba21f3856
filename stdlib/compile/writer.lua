-- Lua source, a line at a time.

---@class Writer
---@field private lines string[]
---@field private indent string
local Writer = {}
Writer.__index = Writer

---@return Writer
function Writer.new()
  return setmetatable({ lines = {}, indent = "" }, Writer)
end

---@param format string
---@param ... any
function Writer:line(format, ...)
  self.lines[#self.lines + 1] = self.indent .. format:format(...)
end

---@param opening string
---@param closing string
---@param write_inside fun()
function Writer:block(opening, closing, write_inside)
  local outer = self.indent
  self:line("%s", opening)
  self.indent = outer .. "  "
  write_inside()
  self.indent = outer
  self:line("%s", closing)
end

---@return string
function Writer:text()
  return table.concat(self.lines, "\n") .. "\n"
end

return Writer
