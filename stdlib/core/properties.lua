-- Java's properties files, such as server.properties.
local files = require "mcrun.core.files"
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

local properties = {}

local ENTRY = re.compile [[\A\s*+((?:\\.|[^\s:=#!\\])(?:\\.|[^\s:=\\])*+)\s*+[:=]?\s*+(.*)]]
local ESCAPE = re.compile [[(?i)\\ud[89ab]\w\w\\ud[c-f]\w\w|\\u[\da-f]{4}|\\.]]
local CONTROLS = { t = "\t", n = "\n", r = "\r", f = "\f" }
local HIGH_SURROGATE, LOW_SURROGATE, BEYOND_16_BITS = 0xD800, 0xDC00, 0x10000

---@param sequence string
---@return string
local function unescape_one(sequence)
  local unit, low = tonumber(sequence:sub(3, 6), 16), tonumber(sequence:sub(9), 16)
  if low then
    return utf8.char(BEYOND_16_BITS + (unit - HIGH_SURROGATE << 10) + low - LOW_SURROGATE)
  end
  return unit and utf8.char(unit) or CONTROLS[sequence:sub(2)] or sequence:sub(2)
end

---In ASCII, which old games and new ones read alike.
---@param plain string
---@return string
local function escape(plain)
  local escaped = text.valid(plain):gsub(utf8.charpattern, function(character)
    local code = utf8.codepoint(character)
    if code >= BEYOND_16_BITS then
      code = code - BEYOND_16_BITS
      return ("\\u%04x\\u%04x"):format(HIGH_SURROGATE + (code >> 10), LOW_SURROGATE + code % 1024)
    end
    return (code < 32 or code > 126) and ("\\u%04x"):format(code)
      or character:gsub("[\\ :=#!]", "\\%0")
  end)
  return escaped
end

---A file that is missing has no entries.
---@param path string
---@return table<string, string>
function properties.read(path)
  local entries, carried = {}, ""
  local content = (files.read(path) or ""):gsub("^\u{FEFF}", ""):gsub("\r\n?", "\n")
  for part in (content .. "\n\n"):gmatch("[ \t\f]*([^\n]*)\n") do
    local line = carried .. part
    local goes_on = #part:reverse():match("^\\*") % 2 == 1 and not line:find("^[#!]")
    carried = goes_on and line:sub(1, -2) or ""
    local key, value = re.match(goes_on and "" or line, ENTRY)
    if key and value then
      entries[re.replace(key, ESCAPE, unescape_one)] = re.replace(value, ESCAPE, unescape_one)
    end
  end
  return entries
end

---Appends to a file, since the last value of a key wins and the rest then stays as it was written.
---@param path string
---@param entries table<string, string|number|boolean>
---@return boolean? written, string? problem
function properties.set(path, entries)
  local lines = { (files.read(path) or ""):gsub("^\u{FEFF}", ""), "" }
  for _, key in ipairs(text.sorted_keys(entries)) do
    lines[#lines + 1] = escape(key) .. "=" .. escape(tostring(entries[key]))
  end
  return files.write(path, table.concat(lines, "\n") .. "\n")
end

return properties
