-- From what an author holds, a handle or a name, to a running side; and what all sides can do.
local Attempt = require "mcrun.test.attempt"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local text = require "mcrun.core.text"

local sides = {}

---What authors hold. It names a side, so it stays good when the game is restarted.
---@class SideHandle
---@field id string
---@field side? Side for a side that the test made itself

---@param handle SideHandle
---@return Side
function sides.resolve(handle)
  if type(handle) ~= "table" or not rawget(handle, "id") then
    local wanted = "side (are you calling a method with '.' instead of ':'?)"
    arguments.refuse(handle, wanted, "the first argument")
  end
  return rawget(handle, "side") or Attempt.current.game:side(handle.id)
end

---Looks up a method. A name that does not exist raises, since nil would compare and pass.
---@param methods table
---@param key any
---@return any
function sides.member(methods, key)
  if methods[key] == nil then
    errors.raise("misuse", "a %s has no '%s'%s", methods.__name, key, text.suggestion(key, methods))
  end
  return methods[key]
end

---@param target string|SideHandle a side, its name, or a probe's base URL
---@return Side
function sides.find(target)
  if type(target) ~= "string" then
    return sides.resolve(target)
  end
  local game = Attempt.current.game
  return text.contains(target, "://") and game:probe_at(target) or game:side(target)
end

---@class Block
---@field name string with its namespace
---@field properties table<string, string>

---A console knows a mod's block by name alone, and `not block.properties.lit` must not hold for that.
local UNKNOWN_PROPERTIES = {
  __index = function(block, key)
    if key == "properties" then
      errors.raise(
        "unsupported",
        "a console cannot tell the properties of %s; a probe can",
        block.name
      )
    end
  end,
}

---@param side Side
---@param x number
---@param y number
---@param z number
---@param dimension? string
---@return Block
function sides.block(side, x, y, z, dimension)
  local query = arguments.cell(x, y, z)
  query.dim = dimension
  local data = calls.get(side, "/world/block", query)
  local properties = data.properties
  if not properties and not data.state then
    return setmetatable({ name = data.block }, UNKNOWN_PROPERTIES)
  elseif not properties then
    properties = {}
    for name, value in (tostring(data.state):match("%[(.*)%]") or ""):gmatch("([^,=]+)=([^,]*)") do
      properties[name] = value
    end
  end
  return { name = data.block, properties = properties }
end

return sides
