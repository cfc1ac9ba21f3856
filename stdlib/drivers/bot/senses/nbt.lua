-- Writes the little NBT that books and dialogs send. Lua has fewer types than NBT, so a boolean
-- becomes a byte, a whole number an int or a long, and any other number a float.
local text = require "mcrun.core.text"

local nbt = {}

local END, BYTE, INT, LONG, FLOAT, STRING, LIST, COMPOUND = 0, 1, 3, 4, 5, 8, 9, 10

---Java writes U+0000 as two bytes, and a character past U+FFFF as two surrogates.
---@param value string
---@return string
local function java_text(value)
  local converted = value:gsub("\0", "\xC0\x80"):gsub("[\xF0-\xF4]...", function(character)
    local code = utf8.codepoint(character) - 0x10000
    return utf8.char(0xD800 + (code >> 10), 0xDC00 + (code & 0x3FF))
  end)
  return string.pack(">s2", converted)
end

---@param value any
---@return integer tag, string payload
local function encode(value)
  if type(value) == "boolean" then
    return BYTE, value and "\1" or "\0"
  elseif type(value) == "string" then
    return STRING, java_text(text.valid(value))
  elseif math.type(value) == "float" then
    return FLOAT, string.pack(">f", value)
  elseif math.type(value) == "integer" then
    local is_int = value >= -(1 << 31) and value < 1 << 31
    return is_int and INT or LONG, string.pack(is_int and ">i4" or ">i8", value)
  end
  local parts, tag = {}, END
  for index, item in ipairs(value) do
    tag, parts[index] = encode(item)
  end
  if parts[1] then
    return LIST, string.pack(">Bi4", tag, #parts) .. table.concat(parts)
  end
  for index, key in ipairs(text.sorted_keys(value)) do
    local field_tag, payload = encode(value[key])
    parts[index] = string.char(field_tag) .. java_text(key) .. payload
  end
  return COMPOUND, table.concat(parts) .. string.char(END)
end

---@param value? any
---@return string bytes a root without a name
function nbt.encode(value)
  if value == nil then
    return string.char(END)
  end
  local tag, payload = encode(value)
  return string.char(tag) .. payload
end

---@param value table
---@return string bytes a root with the empty name that it had before 1.20.2
function nbt.encode_named(value)
  local tag, payload = encode(value)
  return string.char(tag) .. java_text("") .. payload
end

return nbt
