-- The entities that a selector finds, as values.
local arguments = require "mcrun.core.arguments"
local commands = require "mcrun.game.commands"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"
local re = require "mcrun.core.re"
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"
local vanilla = require "mcrun.host.vanilla"

---@class Server
local Server = {}

---@class ServerEntity
---@field type string with its namespace
---@field name string as the game shows it
---@field uuid string
---@field pos Point
---@field data table its NBT

---RCON puts nothing between two messages, so one ends where its braces close.
local REPORT = re.compile [[(?xs) \s* ([^\n]*?) \ has\ the\ following\ entity\ data:\x20
  ( \{ (?: [^{}"']++ | "(?:[^"\\]++|\\.)*+" | '(?:[^'\\]++|\\.)*+' | (?2) )*+ \} )]]
local UUID = "%[I; *(%-?%d+), *(%-?%d+), *(%-?%d+), *(%-?%d+)%]"

---No command prints an entity's type, and a mod's cannot be guessed.
local UNKNOWN_TYPE = {
  __index = function(entity, key)
    if key == "type" then
      local message = "commands cannot tell the type of %s; name it in the selector, as type=ID"
      errors.raise("unsupported", message, entity.name)
    end
  end,
}

---@param words any[] four numbers
---@return string
local function uuid_of(words)
  local hex = ""
  for _, word in ipairs(words) do
    hex = hex .. ("%08x"):format(math.tointeger(word) & 0xFFFFFFFF)
  end
  return (hex:gsub("^(........)(....)(....)(....)", "%1-%2-%3-%4-"))
end

---@param side Side
---@param name string
---@param snbt string
---@return ServerEntity
local function entity_from(side, name, snbt)
  local data, problem = vanilla.parse_snbt(snbt)
  if problem then
    errors.raise("script", "cannot read the data of %s: %s; use server:data", name, problem)
  elseif type(data.UUID) ~= "table" then
    errors.raise("unsupported", "listing entities needs Minecraft 1.16, and %s is older", side.id)
  end
  local pos = { x = data.Pos[1], y = data.Pos[2], z = data.Pos[3] }
  local kind = data.playerGameType and "minecraft:player" or data.id
  return { type = kind, name = name, uuid = uuid_of(data.UUID), pos = pos, data = data }
end

---The types to ask about, those that the selector or a name suggests first.
---@param selector string
---@param untyped table<string, ServerEntity>
---@return string[]
local function candidates(selector, untyped)
  local names, likely, others = vanilla.entity_names(), {}, {}
  local is_shown, named = {}, selector:match("[%[,] *type *= *([%w_.:/-]+)")
  for _, entity in pairs(untyped) do
    is_shown[entity.name] = true
    is_shown.Item = is_shown.Item or entity.data.Item ~= nil
  end
  likely[1] = named and locator.qualified(named)
  for _, id in ipairs(text.sorted_keys(names)) do
    table.insert(is_shown[names[id]] and likely or others, "minecraft:" .. id)
  end
  return table.move(others, 1, #others, #likely + 1, likely)
end

---@param side Side
---@param selector string
---@param untyped table<string, ServerEntity> by UUID; each leaves when it has its type
local function find_types(side, selector, untyped)
  for _, kind in ipairs(next(untyped) and candidates(selector, untyped) or {}) do
    local question = "execute as %s if entity @s[type=%s] run data get entity @s UUID"
    local answer = commands.try_all(side, { question:format(selector, kind) })
    for first, second, third, fourth in answer:gmatch(UUID) do
      local uuid = uuid_of { first, second, third, fourth }
      if untyped[uuid] then
        untyped[uuid].type, untyped[uuid] = kind, nil
      end
    end
    if not next(untyped) then
      return
    end
  end
  for _, entity in pairs(untyped) do
    setmetatable(entity, UNKNOWN_TYPE)
  end
end

---The entities that a selector finds, with their NBT.
---@param selector? string "@e" by default
---@return ServerEntity[]
function Server:entities(selector)
  local side, entities, untyped = sides.resolve(self), json.array(), {}
  selector = arguments.check(selector or "@e", "string", "a selector")
  local result = commands.run(side, ("execute as %s run data get entity @s"):format(selector))
  local _, last, name, snbt = REPORT:find(result.output)
  while last do
    local entity = entity_from(side, name --[[@as string]], snbt --[[@as string]])
    entities[#entities + 1], untyped[entity.uuid] = entity, not entity.type and entity or nil
    _, last, name, snbt = REPORT:find(result.output, last + 1)
  end
  -- "There are none" must not rest on an answer that was not understood.
  if #entities < (result.result or 0) or not entities[1] and result.output:find("{") then
    errors.raise("unsupported", "%s did not print its entities: %s", side.id, result.output)
  end
  find_types(side, selector, untyped)
  return entities
end

return Server
