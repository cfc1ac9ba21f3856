-- Keeps replies short: what does not fit is held back, and the tool `more` gives it page by page.
local errors = require "mcrun.core.errors"

local FIRST_PAGE, LATER_PAGE, MOST_KEPT = 3000, 8000, 32

---@class Pages
---@field private kept table<integer, string> whole replies, by number
---@field private count integer
local Pages = {}
Pages.__index = Pages

---@return Pages
function Pages.new()
  return setmetatable({ kept = {}, count = 0 }, Pages)
end

---A page ends with a line if one ends in its second half, and never inside a character.
---@param whole string UTF-8
---@param first integer
---@param size integer
---@return integer last
local function end_of_page(whole, first, size)
  if #whole - first < size then
    return #whole
  end
  local line_end = whole:sub(first, first + size - 1):match("^.*()\n")
  return line_end and line_end > size // 2 and first + line_end - 1
    or utf8.offset(whole, 0, first + size) - 1
end

---@private
---@param number integer
---@param first integer
---@param size integer
---@return string
function Pages:page(number, first, size)
  local whole = self.kept[number]
  local last = end_of_page(whole, first, size)
  local rest = ('\n[%d more bytes: call more with cursor "%d.%d"]'):format(
    #whole - last,
    number,
    last + 1
  )
  return whole:sub(first, last) .. (last < #whole and rest or "")
end

---@private
---@param whole string
function Pages:keep(whole)
  self.count = self.count + 1
  self.kept[self.count], self.kept[self.count - MOST_KEPT] = whole, nil
end

---Keeps a text back altogether.
---@param whole string UTF-8
---@return string hint
function Pages:hold(whole)
  self:keep(whole)
  return ('[the whole output: call more with cursor "%d.1"]'):format(self.count)
end

---@param whole string UTF-8
---@return string page
function Pages:first(whole)
  if #whole <= FIRST_PAGE then
    return whole
  end
  self:keep(whole)
  return self:page(self.count, 1, FIRST_PAGE)
end

---@param cursor string
---@return string page
function Pages:at(cursor)
  local number, first = cursor:match("^(%d+)%.(%d+)$")
  number, first = math.tointeger(tonumber(number)), math.tointeger(tonumber(first))
  local whole = self.kept[number]
  if not whole or not first or first < 1 or first > #whole or not utf8.len(whole, first, first) then
    errors.raise("usage", "no page has that cursor; the last %d long replies are kept", MOST_KEPT)
  end
  return self:page(number --[[@as integer]], first --[[@as integer]], LATER_PAGE)
end

return Pages
