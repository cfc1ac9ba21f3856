-- Any value as text, always the same way: on one line for messages, or laid out for reading.
local json = require "mcrun.host.json"

local DEEPEST = 8
local MOST_ENTRIES = 100
local MOST_ENTRIES_ON_LINES = 2000
local INDENT = "  "
---Objects whose fields are mcrun's own business.
local HANDLES = {
  player = true,
  server = true,
  task = true,
  process = true,
  mark = true,
  screen = true,
  rcon = true,
}
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

---@param left any
---@param right any
---@return boolean
local function key_order(left, right)
  if type(left) ~= type(right) then
    return type(left) < type(right)
  elseif type(left) == "number" then
    return left < right
  end
  return tostring(left) < tostring(right)
end

---@param number number
---@return string
local function show_number(number)
  local short = tostring(number)
  return (tonumber(short) == number or number ~= number) and short or ("%.17g"):format(number)
end

---@class Inspection
---@field open table<table, true> the tables being shown, to notice cycles
---@field width? integer
---@field entries_left number

---@param parts string[]
---@param width? integer
---@param depth integer
---@return string
local function enclose(parts, width, depth)
  local line = #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
  if not width or #line + depth * #INDENT <= width and not line:find("\n") then
    return line
  end
  local margin = "\n" .. INDENT:rep(depth - 1)
  return "{"
    .. margin
    .. INDENT
    .. table.concat(parts, "," .. margin .. INDENT)
    .. ","
    .. margin
    .. "}"
end

---@param value table
---@return table
local function entries_of(value)
  local entries = {}
  for key, entry in pairs(value) do
    entries[key] = entry
  end
  return entries
end

local show

---@param value table
---@param state Inspection
---@param depth integer
---@return string
local function show_table(value, state, depth)
  if state.open[value] or depth > DEEPEST or state.entries_left <= 0 then
    return "{...}"
  end
  state.open[value] = true
  local keys, parts = {}, {}
  for key in next, value do
    keys[#keys + 1] = key
  end
  table.sort(keys, key_order)
  state.entries_left = state.entries_left - math.min(#keys, MOST_ENTRIES)
  for index = 1, math.min(#keys, MOST_ENTRIES) do
    local key, label = keys[index], ""
    if type(key) == "string" and key:match("^[%a_][%w_]*$") then
      label = key .. " = "
    elseif key ~= index then
      label = ("[%s] = "):format(show(key, state, depth + 1))
    end
    parts[index] = label .. show(rawget(value, key), state, depth + 1)
  end
  if #keys > MOST_ENTRIES then
    parts[#parts + 1] = ("... %d more"):format(#keys - MOST_ENTRIES)
  end
  state.open[value] = nil
  return enclose(parts, state.width, depth)
end

---@param value any
---@param state Inspection
---@param depth integer
---@return string
function show(value, state, depth)
  local metatable = getmetatable(value)
  local class = type(metatable) == "table" and metatable or {}
  if type(value) == "string" then
    return '"' .. value:gsub('["\\\n\r\t]', ESCAPES) .. '"'
  elseif type(value) == "number" then
    return show_number(value)
  elseif value == json.null then
    return "json.null"
  elseif type(value) ~= "table" or class.__tostring then
    return tostring(value)
  elseif state.width and HANDLES[rawget(class, "__name")] then
    return ("<%s>"):format(table.concat({ class.__name, rawget(value, "id") }, " "))
  elseif state.width and class.__pairs then
    return show_table(entries_of(value), state, depth)
  end
  return show_table(value, state, depth)
end

---@param value any
---@param width? integer tables that are wider take a line for each entry
---@return string
return function(value, width)
  local entries = width and MOST_ENTRIES_ON_LINES or math.huge
  return show(value, { open = {}, width = width, entries_left = entries }, 1)
end
