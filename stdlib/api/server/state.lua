-- A server's state as values. It rests on vanilla's commands, so every driver has it.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local commands = require "mcrun.game.commands"
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local json = require "mcrun.core.json"
local rules = require "mcrun.game.rules"
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"
local vanilla = require "mcrun.host.vanilla"

---@class Server
local Server = {}

---Where items that are worn or in the off hand stood in `Inventory` before 1.21.5.
local EQUIPMENT_SLOTS =
  { [100] = "feet", [101] = "legs", [102] = "chest", [103] = "head", [-106] = "offhand" }

---@alias DataTarget string|number[]|Point|{dimension?: string}|{storage: string}

---@param target DataTarget
---@return string command
local function data_command(target)
  if type(arguments.check(target, "string|table", "the target")) == "string" then
    return "data get entity " .. target
  elseif target.storage then
    return "data get storage " .. arguments.check(target.storage, "string", "a storage's name")
  end
  local point = arguments.point(target[1] or target.x, target[2] or target.y, target[3] or target.z)
  local command = ("data get block %d %d %d"):format(point[1] // 1, point[2] // 1, point[3] // 1)
  return target.dimension and ("execute in %s run %s"):format(target.dimension, command) or command
end

---@param side Side
---@param command string
---@param output string
---@return any
local function value_in(side, command, output)
  local snbt = feedback.data(output)
  if not snbt then
    errors.raise("unsupported", "%s printed no data for '%s': %s", side.id, command, output)
  end
  local value, problem = vanilla.parse_snbt(snbt --[[@as string]])
  if problem then
    errors.raise(
      "script",
      "cannot read what '%s' printed: %s; ask for a narrower path",
      command,
      problem
    )
  end
  return value
end

---The NBT of an entity, a block or a storage. Raises if there is none at the path.
---@param target DataTarget a player's name or a selector, a position, or `{ storage = ID }`
---@param path? string such as `Items[0].id`
---@return any value compounds and lists are tables, and true is 1
function Server:data(target, path)
  local side = sides.resolve(self)
  local command = data_command(target)
    .. (path and " " .. arguments.check(path, "string", "the path") or "")
  return value_in(side, command, commands.ask(side, command))
end

---A score. Raises if there is no such objective.
---@param holder string a name, or a selector for one entity
---@param objective string
---@return integer? score nil if none is set
function Server:score(holder, objective)
  local side = sides.resolve(self)
  local command = ("scoreboard players get %s %s"):format(
    arguments.check(holder, "string", "a score's holder"),
    arguments.check(objective, "string", "an objective")
  )
  local result = commands.try(side, command)
  local score = result.output:match(" has (%-?%d+) %[")
  if score or feedback.find(result.output, "scoreboard", "players%.get%.null$") then
    return score and math.tointeger(score)
  elseif commands.is_refused(result) then
    commands.raise(side, command, result)
  end
  error(errors.new("unsupported", ("%s printed no score: %s"):format(side.id, result.output)))
end

---Reads a game rule, or sets it until the end of the test.
---@param name string as before 1.21.11 or since, whichever the game is
---@param value? boolean|integer
---@return boolean|integer before what it was
function Server:gamerule(name, value)
  local side, is_inverted = sides.resolve(self), false
  local query = "gamerule " .. arguments.check(name, "string", "a game rule")
  arguments.check(value, "nil|boolean|number", "a game rule's value")
  local written, output = rules.read(side, query)
  if not written then
    local other
    other, is_inverted = rules.other_name(name)
    query = "gamerule " .. other
    written = rules.read(side, query)
      or errors.raise("script", "%s has no game rule '%s': %s", side.id, name, output)
  end
  if is_inverted and type(value) == "boolean" then
    value = not value
  end
  if value ~= nil then
    commands.run(side, ("%s %s"):format(query, value))
  end
  return math.tointeger(written) or (written == "true") ~= is_inverted
end

---Who is online.
---@return string[] names of the players who are online
function Server:players()
  local side = sides.resolve(self)
  -- On Bukkit the plain name may be a plugin's.
  for _, command in ipairs { "list uuids", "minecraft:list uuids" } do
    local names = feedback.players(calls.command(side, command).output)
    if names then
      return json.array(names)
    end
  end
  error(errors.new("unsupported", side.id .. " does not answer 'list' as vanilla does"))
end

---A player as the server sees it.
---@param name? string the first who is online by default
---@return table state the data of /player/state
function Server:player(name)
  local query = { player = name and arguments.check(name, "string", "a player's name") }
  return calls.get(sides.resolve(self), "/player/state", query)
end

---@class CarriedItem
---@field slot integer|string 0 to 35, or "head", "chest", "legs", "feet" or "offhand"
---@field item string
---@field count integer
---@field data? table its components, or before 1.20.5 its tag

---What the server holds for a player, whatever the client shows.
---@param name string
---@return CarriedItem[]
function Server:inventory(name)
  local side, items = sides.resolve(self), json.array()
  local function add(slot, stack)
    local count, data = stack.count or stack.Count or 1, stack.components or stack.tag
    items[#items + 1] = { slot = slot, item = stack.id, count = count, data = data }
  end
  arguments.check(name, "string", "a player's name")
  for _, stack in ipairs(self:data(name, "Inventory")) do
    add(EQUIPMENT_SLOTS[stack.Slot] or stack.Slot, stack)
  end
  local command = data_command(name) .. " equipment"
  local output = commands.try(side, command).output
  local is_bare = feedback.find(output, "data", "nbtpath%.nothing_found$")
    or feedback.find(output, "data", "data%.get%.unknown$")
  local equipment = is_bare and {} or value_in(side, command, output)
  for _, slot in ipairs(text.sorted_keys(equipment)) do
    add(slot, equipment[slot])
  end
  return items
end

return Server
