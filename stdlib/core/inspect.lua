-- Any value on one line, always the same way, for messages.
local json = require "mcrun.host.json"

local DEEPEST = 8
local MOST_ENTRIES = 100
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

local show

---@param value table
---@param open table<table, true> the tables being shown, to notice cycles
---@param depth integer
---@return string
local function show_table(value, open, depth)
  if open[value] or depth > DEEPEST then
    return "{...}"
  end
  open[value] = true
  local keys, parts = {}, {}
  for key in next, value do
    keys[#keys + 1] = key
  end
  table.sort(keys, key_order)
  for index = 1, math.min(#keys, MOST_ENTRIES) do
    local key, label = keys[index], ""
    if type(key) == "string" and key:match("^[%a_][%w_]*$") then
      label = key .. " = "
    elseif key ~= index then
      label = ("[%s] = "):format(show(key, open, depth + 1))
    end
    parts[index] = label .. show(rawget(value, key), open, depth + 1)
  end
  if #keys > MOST_ENTRIES then
    parts[#parts + 1] = ("... %d more"):format(#keys - MOST_ENTRIES)
  end
  open[value] = nil
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param value any
---@param open table<table, true>
---@param depth integer
---@return string
function show(value, open, depth)
  local metatable = getmetatable(value)
  if type(value) == "string" then
    return '"' .. value:gsub('["\\\n\r\t]', ESCAPES) .. '"'
  elseif type(value) == "number" then
    return show_number(value)
  elseif value == json.null then
    return "json.null"
  elseif type(value) == "table" and not (type(metatable) == "table" and metatable.__tostring) then
    return show_table(value, open, depth)
  end
  return tostring(value)
end

---@param value any
---@return string
return function(value)
  return show(value, {}, 1)
end
