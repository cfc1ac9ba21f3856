-- Checks on what authors pass, so that a slip is an error and never a silent default.
local errors = require "mcrun.core.errors"
local inspect = require "mcrun.core.inspect"
local text = require "mcrun.core.text"

local arguments = {}

local NONE = {}

---@param value any
---@param kinds string Lua types and "seconds", joined by "|"
---@return boolean
local function is_kind(value, kinds)
  local kind = type(value)
  if kinds == "seconds" then
    return kind == "number" and value >= 0
  end
  return kinds == kind or kinds:find(kind, 1, true) ~= nil
end

---@param value any
---@param wanted string
---@param name string
---@return any # nothing: it raises
function arguments.refuse(value, wanted, name)
  error(errors.new("misuse", ("%s must be a %s, not %s"):format(name, wanted, inspect(value))))
end

---@generic T
---@param value T
---@param kinds string
---@param name string
---@return T
function arguments.check(value, kinds, name)
  if type(value) ~= kinds and not is_kind(value, kinds) then
    arguments.refuse(
      value,
      kinds == "seconds" and "number of seconds" or kinds:gsub("|", " or "),
      name
    )
  end
  return value
end

---@param x number
---@param y number
---@param z number
---@return number[]
function arguments.point(x, y, z)
  return {
    arguments.check(x, "number", "x"),
    arguments.check(y, "number", "y"),
    arguments.check(z, "number", "z"),
  }
end

---@param x number
---@param y number
---@param z number
---@return table cell the `x`, `y` and `z` of the block that holds the point
function arguments.cell(x, y, z)
  arguments.point(x, y, z)
  return { x = math.floor(x), y = math.floor(y), z = math.floor(z) }
end

---Checks a table of named options, which may be left out.
---@generic T
---@param options? T
---@param kinds table<string, string> by option
---@param caller string
---@param has_list? boolean whether it also holds positional values
---@return T
function arguments.options(options, kinds, caller, has_list)
  if options == nil then
    return NONE
  elseif type(options) ~= "table" then
    errors.raise("misuse", "the options of %s must be a table, not %s", caller, inspect(options))
  end
  for key, value in pairs(options) do
    if kinds[key] and not is_kind(value, kinds[key]) then
      arguments.check(value, kinds[key], ("%s's option '%s'"):format(caller, key))
    elseif not kinds[key] and not (has_list and math.type(key) == "integer") then
      errors.raise("misuse", "%s has no option '%s'%s", caller, key, text.suggestion(key, kinds))
    end
  end
  return options
end

return arguments
