-- How values are compared by their content.
local inspect = require "mcrun.core.inspect"

local compare = {}

---@param value table
---@return boolean
function compare.is_list(value)
  return value[1] ~= nil or next(value) == nil
end

---@param actual any
---@param expected any
---@param seen table<table, table> pairs of tables under comparison, so that cycles end
---@return any[]? keys that lead to a difference, innermost first
---@return any actual_part, any expected_part
local function differ(actual, expected, seen)
  if
    actual == expected or type(actual) == "table" and seen[actual] and seen[actual] == expected
  then
    return nil
  elseif type(actual) ~= "table" or type(expected) ~= "table" then
    return {}, actual, expected
  end
  seen[actual] = expected
  for key, value in pairs(expected) do
    local keys, actual_part, expected_part = differ(actual[key], value, seen)
    if keys then
      keys[#keys + 1] = key
      return keys, actual_part, expected_part
    end
  end
  for key, value in pairs(actual) do
    if expected[key] == nil then
      return { key }, value, nil
    end
  end
  return nil
end

---@param actual any
---@param expected any
---@return string? path of a difference: "" for the values themselves, nil when they are equal
---@return any actual_part, any expected_part
function compare.difference(actual, expected)
  if actual == expected then
    return nil
  end
  local keys, actual_part, expected_part = differ(actual, expected, {})
  local path = keys and ""
  for _, key in ipairs(keys or {}) do
    local is_name = type(key) == "string" and key:find("^[%a_][%w_]*$")
    path = (is_name and "." .. key or "[" .. inspect(key) .. "]") .. path
  end
  return path and (path:gsub("^%.", "")), actual_part, expected_part
end

local has_element

---Whether `value` has at least what `part` has. In a list, order and position do not matter.
---@param value any
---@param part any
---@return boolean
local function covers(value, part)
  if type(value) ~= "table" or type(part) ~= "table" then
    return value == part
  elseif next(part) == nil then
    return next(value) == nil
  end
  for key, wanted in pairs(part) do
    local is_element = math.type(key) == "integer" and part[1] ~= nil
    if
      not (
        is_element and has_element(value, wanted) or not is_element and covers(value[key], wanted)
      )
    then
      return false
    end
  end
  return true
end

---@param list table
---@param part any
---@return boolean
function has_element(list, part)
  for _, element in ipairs(list) do
    if covers(element, part) then
      return true
    end
  end
  return false
end

---@param haystack table
---@param needle any an element, or a part of the table or of one of its elements
---@return boolean
function compare.holds(haystack, needle)
  return has_element(haystack, needle) or covers(haystack, needle)
end

---@param actual any
---@param expected any
---@param tolerance number
---@return boolean
function compare.is_near(actual, expected, tolerance)
  if type(expected) == "table" and type(actual) == "table" then
    for key, value in pairs(expected) do
      if not compare.is_near(actual[key], value, tolerance) then
        return false
      end
    end
    return next(expected) ~= nil
  end
  return type(actual) == "number"
    and type(expected) == "number"
    and math.abs(actual + 0.0 - expected) <= tolerance
end

return compare
