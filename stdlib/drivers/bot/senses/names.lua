-- What the ids of entities, sounds, particles and effects mean in a player's version.
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"

local names = {}

---@class EntityKind
---@field width number
---@field height number
---@field keys (string|false)[] of its metadata, from index 0

---@class EntityKinds
---@field kinds table<string, EntityKind> by name
---@field types table<string, string> names by id
---@field objects table<string, string> the same, where a version numbers its objects apart

---@type table<string, table>
local loaded = {}

---@param player HostBot
---@param subject "entities"|"sounds"|"effects"
---@param protocol? integer
---@return table
local function load(player, subject, protocol)
  protocol = protocol or assert(player:link().protocol)
  local key = subject .. protocol
  loaded[key] = loaded[key] or json.decode(player:game_data(subject, protocol))
  return loaded[key]
end

---@param name? string
---@return string?
local function qualified(name)
  return name and locator.qualified(name)
end

---@param player HostBot
---@return EntityKinds
function names.entities(player)
  return load(player, "entities")
end

---@param player HostBot
---@param id integer
---@return string?
function names.sound(player, id)
  local data = load(player, "sounds")
  if not data.list then
    data.list = {}
    for _, item in ipairs(data.sounds) do
      if type(item) == "string" then
        table.insert(data.list, item)
      else
        local first, count = item[1] + 1, item[2]
        local others = load(player, "sounds", data.runsOf).sounds
        table.move(others, first, first + count - 1, #data.list + 1, data.list)
      end
    end
  end
  return qualified(data.list[id + 1])
end

---@param player HostBot
---@param id integer
---@return string?
function names.particle(player, id)
  return qualified(load(player, "effects").particles[id + 1])
end

---@param player HostBot
---@param id integer
---@return string?
function names.effect(player, id)
  return qualified(load(player, "effects").effects[tostring(id)])
end

return names
