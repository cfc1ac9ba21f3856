-- Reads TOML 1.0. Dates and times stay strings.
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"

local toml = {}

local DEEPEST_NESTING = 100
local ESCAPES = { b = "\b", t = "\t", n = "\n", f = "\f", r = "\r", ['"'] = '"', ["\\"] = "\\" }
local CODE_POINTS = { u = "^%x%x%x%x", U = "^%x%x%x%x%x%x%x%x" }
local WORDS = { ["true"] = true, ["false"] = false }
local BASES = { ["0x"] = 16, ["0o"] = 8, ["0b"] = 2 }

local TIME = [[(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?]]
local DATE = [[\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])]]
local OFFSET = [[(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)]]
local MOMENT = re.compile(("^(?:%s(?:[Tt ]%s%s?)?|%s)$"):format(DATE, TIME, OFFSET, TIME))
local DECIMAL = re.compile [[^[+-]?(?:0|[1-9](?:_?\d)*+)(\.\d(?:_?\d)*+)?([eE][+-]?\d(?:_?\d)*+)?$]]
local PREFIXED =
  re.compile [=[^0(?:x[[:xdigit:]](?:_?[[:xdigit:]])*+|o[0-7](?:_?[0-7])*+|b[01](?:_?[01])*+)$]=]

---How a table came to be, which decides what may add to it later. One that has none is a value.
---@alias TableOrigin "implied"|"header"|"dotted"|"list"

---@class TomlReader
---@field source string
---@field at integer
---@field origins table<table, TableOrigin>
local Reader = {}
Reader.__index = Reader

---@param format string
---@param ... any
---@return any # nothing: it raises
function Reader:fail(format, ...)
  local _, newlines = self.source:sub(1, self.at - 1):gsub("\n", "")
  error { problem = ("line %d: %s"):format(newlines + 1, format:format(...)) }
end

---@param pattern string anchored, without captures
---@return string? taken
function Reader:take(pattern)
  local taken = self.source:match(pattern, self.at)
  self.at = self.at + #(taken or "")
  return taken
end

function Reader:skip_to_line_end()
  self:take("^[ \t]*")
  self:take("^#[^\0-\8\10-\31\127]*")
end

function Reader:skip_blank_lines()
  repeat
    self:skip_to_line_end()
  until not self:take("^\n")
end

---What follows a backslash.
---@param is_long boolean
---@return string
function Reader:escape(is_long)
  if is_long and self:take("^[ \t]*\n[ \t\n]*") then
    return ""
  end
  local letter = self:take("^.") or ""
  local digits = CODE_POINTS[letter] and self:take(CODE_POINTS[letter])
  local code = digits and tonumber(digits, 16)
  if code and (code < 0xD800 or code > 0xDFFF and code <= 0x10FFFF) then
    return utf8.char(code)
  end
  return ESCAPES[letter] or self:fail("a string has an unknown escape")
end

---The rest of a string whose opening quotes are taken.
---@param quote string
---@param is_long boolean
---@return string
function Reader:string(quote, is_long)
  local has_escapes = quote == '"'
  local plain = ("^[^\0-\8\10-\31\127%s%s]*"):format(quote, has_escapes and "\\" or "")
  local parts = {}
  while true do
    parts[#parts + 1] = self:take(plain)
    local quotes = self:take("^" .. quote .. (is_long and "+" or ""))
    if quotes and not is_long then
      return table.concat(parts)
    elseif quotes and #quotes >= 3 then
      return #quotes <= 5 and table.concat(parts) .. quotes:sub(4) or self:fail("too many quotes")
    end
    parts[#parts + 1] = quotes
      or is_long and self:take("^\n")
      or has_escapes and self:take("^\\") and self:escape(is_long)
      or self:fail("a string is not closed, or holds a control character")
  end
end

---@return string[] parts of a dotted key
function Reader:key()
  local parts = {}
  repeat
    self:take("^[ \t]*")
    local quote = self:take("^[\"']")
    parts[#parts + 1] = quote and self:string(quote, false)
      or self:take("^[A-Za-z0-9_-]+")
      or self:fail("expected a key")
    self:take("^[ \t]*")
  until not self:take("^%.")
  return parts
end

---@param word string
---@return number?
local function number_of(word)
  local digits, base = word:gsub("_", ""), BASES[word:sub(1, 2)]
  if PREFIXED:find(word) then
    local value = 0
    for digit in digits:gmatch(".", 3) do
      if value > math.maxinteger // base then
        return nil
      end
      value = value * base + tonumber(digit, base)
    end
    return value
  elseif word:find("^[+-]?inf$") then
    return word == "-inf" and -math.huge or math.huge
  elseif word:find("^[+-]?nan$") then
    return 0 / 0
  end
  return DECIMAL:find(word) and tonumber(digits) or nil
end

---@return boolean|number|string
function Reader:scalar()
  local word = self:take("^%d%d%d%d%-%d%d%-%d%d %d[%w:.+-]*") or self:take("^[%w_:.+-]*") or ""
  if WORDS[word] ~= nil then
    return WORDS[word]
  end
  return MOMENT:find(word) and word or number_of(word) or self:fail("expected a value")
end

---@param depth integer
---@return table
function Reader:array(depth)
  local list = json.array()
  repeat
    self:skip_blank_lines()
    if self:take("^%]") then
      return list
    end
    list[#list + 1] = self:value(depth)
    self:skip_blank_lines()
  until not self:take("^,")
  return self:take("^%]") and list or self:fail("expected , or ]")
end

---@param depth integer
---@return table
function Reader:inline_table(depth)
  local inline = {}
  if self:take("^[ \t]*}") then
    return inline
  end
  repeat
    self:assignment(inline, depth)
  until not self:take("^[ \t]*,")
  return self:take("^[ \t]*}") and inline or self:fail("expected , or }")
end

---@param depth integer
---@return any
function Reader:value(depth)
  if depth > DEEPEST_NESTING then
    self:fail("nested more than %d deep", DEEPEST_NESTING)
  end
  local quotes = self:take('^"""\n?') or self:take("^'''\n?") or self:take("^[\"']")
  if quotes then
    return self:string(quotes:sub(1, 1), #quotes > 1)
  elseif self:take("^%[") then
    return self:array(depth + 1)
  elseif self:take("^{") then
    return self:inline_table(depth + 1)
  end
  return self:scalar()
end

---The table under a key, made if it is new.
---@param parent table
---@param key string
---@param origin TableOrigin of a new one
---@param allowed table<TableOrigin, true> origins of an old one
---@return table
function Reader:enter(parent, key, origin, allowed)
  if parent[key] == nil then
    parent[key] = origin == "list" and json.array() or {}
    self.origins[parent[key]] = origin
  elseif not allowed[self.origins[parent[key]]] then
    self:fail("'%s' is defined twice", key)
  end
  return parent[key]
end

---@param target table
---@param depth integer
function Reader:assignment(target, depth)
  local parts = self:key()
  local last = table.remove(parts)
  for _, key in ipairs(parts) do
    target = self:enter(target, key, "dotted", { dotted = true, implied = true })
    self.origins[target] = "dotted"
  end
  if target[last] ~= nil then
    self:fail("'%s' is defined twice", last)
  elseif not self:take("^=[ \t]*") then
    self:fail("expected = after '%s'", last)
  end
  target[last] = self:value(depth)
end

---The rest of a [table] or [[list]] line.
---@param root table
---@param is_list boolean
---@return table section
function Reader:header(root, is_list)
  local parts, parent = self:key(), root
  local last = table.remove(parts)
  if not self:take(is_list and "^%]%]" or "^%]") then
    self:fail("a table's name is not closed")
  end
  for _, key in ipairs(parts) do
    local open = { implied = true, header = true, dotted = true, list = true }
    parent = self:enter(parent, key, "implied", open)
    parent = self.origins[parent] == "list" and parent[#parent] or parent
  end
  local section = {}
  if is_list then
    table.insert(self:enter(parent, last, "list", { list = true }), section)
  else
    section = self:enter(parent, last, "header", { implied = true })
  end
  self.origins[section] = "header"
  return section
end

---@return table
function Reader:document()
  local root = {}
  local section = root
  self:skip_blank_lines()
  while self.at <= #self.source do
    local opening = self:take("^%[%[?")
    if opening then
      section = self:header(root, #opening == 2)
    else
      self:assignment(section, 0)
    end
    self:skip_to_line_end()
    if self.at <= #self.source and not self:take("^\n") then
      self:fail("expected the end of the line")
    end
    self:skip_blank_lines()
  end
  return root
end

---@param source string
---@return table? document, string? problem
function toml.parse(source)
  local reader = setmetatable({ source = source:gsub("\r\n", "\n"), at = 1, origins = {} }, Reader)
  local is_read, outcome = pcall(reader.document, reader)
  if is_read then
    return outcome
  end
  return nil, type(outcome) == "table" and outcome.problem or error(outcome, 0)
end

return toml
