-- Reads the parameters of a route for the drivers that run in process.
--
-- Each function takes the route's input, a field's name and perhaps a default. A field that is
-- absent or null takes the default, or is refused if there is none. A malformed one is always
-- refused.
local inspect = require "mcrun.core.inspect"
local json = require "mcrun.core.json"
local route = require "mcrun.game.route"
local space = require "mcrun.game.space"

local read = {}

---@param format string
---@param ... any
function read.refuse(format, ...)
  route.refuse(400, "BAD_REQUEST", format:format(...))
end

---@param input table
---@param name string
---@return boolean
function read.has(input, name)
  return input[name] ~= nil and input[name] ~= json.null
end

---@param input table
---@param name string
---@param default any
---@param expected string what the field must be, in words
---@param convert fun(value: any): any gives nil for a malformed value
---@return any
local function field(input, name, default, expected, convert)
  if not read.has(input, name) then
    if default == nil then
      read.refuse("%s is missing; it must be %s", name, expected)
    end
    return default
  end
  local value = convert(input[name])
  if value == nil then
    read.refuse("%s must be %s, not %s", name, expected, inspect(input[name]))
  end
  return value
end

---@param value any
---@param low number
---@param high number
---@return number?
local function within(value, low, high)
  return type(value) == "number" and value >= low and value <= high and value or nil
end

---@param input table
---@param name string
---@param low number
---@param high number
---@param default? number
---@return number
function read.number(input, name, low, high, default)
  return field(input, name, default, ("a number from %s to %s"):format(low, high), function(value)
    return within(value, low, high)
  end)
end

---@param input table
---@param name string
---@param low integer
---@param high integer
---@param default? integer
---@return integer
function read.integer(input, name, low, high, default)
  return field(input, name, default, ("an integer from %d to %d"):format(low, high), function(value)
    return within(value, low, high) and math.tointeger(value)
  end)
end

---An integer that may also come as text, as everything in a query does.
---@param input table
---@param name string
---@param low integer
---@param high integer
---@param default? integer
---@return integer
function read.query_integer(input, name, low, high, default)
  local value = input[name]
  if type(value) == "string" and value:match("^-?%d+$") then
    value = tonumber(value)
  end
  return read.integer({ [name] = value }, name, low, high, default)
end

---Any number, which may also come as text.
---@param input table
---@param name string
---@return number
function read.query_number(input, name)
  return field(input, name, nil, "a number", tonumber)
end

---@param input table
---@param name string
---@param default? boolean
---@return boolean
function read.boolean(input, name, default)
  return field(input, name, default, "true or false", function(value)
    if type(value) == "boolean" then
      return value
    end
  end)
end

---@param input table
---@param name string
---@param default? string
---@return string
function read.text(input, name, default)
  return field(input, name, default, "text that is not blank", function(value)
    return type(value) == "string" and value:find("%S") and value or nil
  end)
end

---One of the words, in any case.
---@param input table
---@param name string
---@param words string[]
---@param default? string
---@return string
function read.choice(input, name, words, default)
  return field(input, name, default, "one of " .. table.concat(words, ", "), function(value)
    for _, word in ipairs(words) do
      if type(value) == "string" and value:lower() == word then
        return word
      end
    end
  end)
end

---Numbers under these keys, from a table that has the keys or from a list in their order.
---@param value any
---@param keys string[]
---@return table<string, number>?
local function numbers(value, keys)
  if type(value) ~= "table" or #value ~= 0 and #value ~= #keys then
    return nil
  end
  local result = {}
  for index, key in ipairs(keys) do
    result[key] = within(value[index] or value[key], -space.WORLD_BORDER, space.WORLD_BORDER)
    if not result[key] then
      return nil
    end
  end
  return result
end

---@param input table
---@param name string
---@return Point
function read.point(input, name)
  return field(input, name, nil, "[x, y, z] or {x, y, z} within the world", function(value)
    return numbers(value, { "x", "y", "z" })
  end)
end

---The block that holds a point.
---@param input table
---@param name string
---@return Point
function read.block_position(input, name)
  local point = read.point(input, name)
  return { x = math.floor(point.x), y = math.floor(point.y), z = math.floor(point.z) }
end

---A block's position from the three fields x, y and z.
---@param input table
---@return Point
function read.coordinates(input)
  local position = {}
  for _, axis in ipairs { "x", "y", "z" } do
    position[axis] = read.query_integer(input, axis, -space.WORLD_BORDER, space.WORLD_BORDER)
  end
  return position
end

---@param input table
---@param name string
---@return { yaw: number, pitch: number }
function read.look(input, name)
  local expected = "[yaw, pitch] or {yaw, pitch}, with a pitch from -90 to 90"
  return field(input, name, nil, expected, function(value)
    local look = numbers(value, { "yaw", "pitch" })
    return look and within(look.pitch, -90, 90) and look
  end)
end

return read
