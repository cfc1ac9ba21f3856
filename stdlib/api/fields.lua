-- Fields of a reply, found and turned into text as MCModsDevBridge's PowerShell does.
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"

local fields = {}

fields.MISSING = "<missing>"

-- Whole runs at once, so that the halves of a surrogate pair stay together.
local ESCAPES = [=[(?:\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt]))++]=]

---@param content string
---@return integer length in UTF-16 units
local function length_of(content)
  local _, characters = content:gsub("[^\x80-\xBF]", "")
  local _, astral = content:gsub("[\xF0-\xF4]", "")
  return characters + astral
end

---@param value any
---@param name string
---@return any
local function member(value, name)
  if type(value) == "string" then
    return name:lower() == "length" and length_of(value) or nil
  elseif type(value) ~= "table" then
    return nil
  elseif value[name] ~= nil then
    return value[name]
  end
  local lower = name:lower()
  if json.is_array(value) then
    local index = name:find("^-?%d+$") and math.tointeger(tonumber(name))
    if index then
      return value[index < 0 and #value + index + 1 or index + 1]
    end
    return (lower == "count" or lower == "length") and #value or nil
  end
  for _, key in ipairs(json.keys(value)) do
    if key:lower() == lower then
      return value[key]
    end
  end
end

---@type table<string, string[]>
local names_by_path = setmetatable({}, { __mode = "v" })

---@param path string
---@return string[]
local function names_in(path)
  local names = {}
  local dotted = path:gsub("%[(-?%d+)%]", ".%1"):gsub("^%.(-?%d)", "%1")
  for name in (dotted .. "."):gmatch("([^.]*)%.") do
    names[#names + 1] = name
  end
  names_by_path[path] = names
  return names
end

---@param root any
---@param path string names and indexes from 0: `data.lines.0` or `data.lines[-1]`
---@return any value nil when it is missing
function fields.find(root, path)
  local value = root
  for _, name in ipairs(names_by_path[path] or names_in(path)) do
    value = member(value, name)
  end
  return value
end

---@param value any
---@param depth integer
---@return string
local function cast(value, depth)
  if value == nil or value == json.null then
    return ""
  elseif type(value) == "boolean" then
    return value and "True" or "False"
  elseif math.type(value) == "float" then
    return ("%.15G"):format(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  elseif depth > 0 then
    return json.is_array(value) and "System.Object[]" or ""
  end
  local parts = {}
  if json.is_array(value) then
    for index, element in ipairs(value) do
      parts[index] = cast(element, #value == 1 and 0 or 1)
    end
    return table.concat(parts, " ")
  end
  for index, key in ipairs(json.keys(value)) do
    parts[index] = key .. "=" .. cast(value[key], 1)
  end
  return parts[1] and "@{" .. table.concat(parts, "; ") .. "}" or ""
end

---PowerShell's string cast.
---@param value any
---@return string
function fields.text(value)
  return cast(value, 0)
end

---Whether PowerShell would see no value at all.
---@param value any
---@return boolean
function fields.is_blank(value)
  if json.is_array(value) and #value <= 1 then
    value = value[1]
  end
  return value == nil or value == json.null
end

---Every way to read a value as text: PowerShell's first.
---@param value any
---@return string[]
function fields.readings(value)
  local readings = { cast(value, 0) }
  if type(value) == "table" then
    readings[2] = json.encode(value)
    readings[3] = fields.unescape(readings[2])
  elseif type(value) == "string" then
    local year, month, day, time = value:match("^(%d%d%d%d)-(%d%d)-(%d%d)T(%d%d:%d%d:%d%d)")
    readings[2] = year and ("%s/%s/%s %s"):format(month, day, year, time)
  end
  return readings
end

---JSON text with its escapes turned into the characters they stand for.
---@param source string
---@return string
function fields.unescape(source)
  return re.replace(source, ESCAPES, function(run)
    return json.parse('"' .. run .. '"') or run
  end)
end

return fields
