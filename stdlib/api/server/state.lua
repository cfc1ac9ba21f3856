-- A server's ticks and data. They rest on vanilla's commands, so every driver has them.
local Owner = require "mcrun.test.owner"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local json = require "mcrun.core.json"
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"
local vanilla = require "mcrun.host.vanilla"
local waits = require "mcrun.api.waits"

---@class Server
local Server = {}

local USUAL_RATE = 20
local TIMEOUT_OPTION = { timeout = "seconds" }

---What a server that has the command would understand.
local HARMLESS = { tick = "tick query", data = "data get entity @p Health" }

---Where items that are worn or in the off hand stood in `Inventory` before 1.21.5.
local EQUIPMENT_SLOTS =
  { [100] = "feet", [101] = "legs", [102] = "chest", [103] = "head", [-106] = "offhand" }

---Runs one of vanilla's commands, which must exist and must not be refused.
---@param side Side
---@param command string
---@return string output
local function run(side, command)
  local result = calls.command(side, command)
  local verb = feedback.subject(command)
  if result.outcome == "invalid" and calls.command(side, HARMLESS[verb]).outcome == "invalid" then
    errors.raise("unsupported", "%s does not have vanilla's command '%s'", side.id, verb)
  elseif result.outcome == "invalid" or result.outcome == "failed" then
    errors.raise("script", "'%s' failed: %s", command, result.output)
  elseif not feedback.find(result.output, verb, "^commands%." .. verb) then
    errors.raise("unsupported", "'%s' is not vanilla's on %s: %s", verb, side.id, result.output)
  end
  return result.output
end

---Tests share the world, so each leaves the clock as it found it.
---@param side Side
---@param command string
local function afterwards(side, command)
  Owner.current().closers[
    function()
      if side.state and not side.broken then
        pcall(calls.command, side, command)
        -- Its feedback must not arrive in the next test's log.
        side:sync()
      end
    end
  ] =
    true
end

---Stops everything but the players, until `unfreeze` or the end of the test.
function Server:freeze()
  local side = sides.resolve(self)
  local was_frozen = calls.get(side, "/status").frozen
  run(side, "tick freeze")
  if not was_frozen then
    afterwards(side, "tick unfreeze")
  end
end

---Lets the world tick again after `freeze`.
function Server:unfreeze()
  run(sides.resolve(self), "tick unfreeze")
end

---Holds until the end of the test.
---@param rate number ticks a second
function Server:tick_rate(rate)
  local side = sides.resolve(self)
  run(side, "tick rate " .. arguments.check(rate, "number", "the tick rate"))
  afterwards(side, "tick rate " .. USUAL_RATE)
end

---The world's age.
---@return integer ticks that the world has run
function Server:game_time()
  local side = sides.resolve(self)
  return calls.get(side, "/status").gameTime
    or error(errors.new("unsupported", side.id .. " does not tell its game time"))
end

---@param server Server
---@param verb "step"|"sprint"
---@param ticks integer
---@param options? {timeout?: number}
local function advance(server, verb, ticks, options)
  options = arguments.options(options, TIMEOUT_OPTION, verb)
  local count = type(ticks) == "number" and math.tointeger(ticks)
  if not count or count < 1 then
    arguments.refuse(ticks, "whole number above 0", "the number of ticks")
  end
  local side, began = sides.resolve(server), server:game_time()
  run(side, ("tick %s %d"):format(verb, count))
  local seconds, passed = options.timeout or waits.DEFAULT_TIMEOUT + count / USUAL_RATE, 0
  local has_passed = waits.poll(seconds, function()
    passed = server:game_time() - began
    return passed >= count
  end)
  if not has_passed then
    pcall(calls.command, side, ("tick %s stop"):format(verb))
    errors.raise(
      "script",
      "only %d of %d ticks ran within %s",
      passed,
      count,
      text.duration(seconds)
    )
  end
end

---Runs exactly this many ticks of a frozen game, and returns after the last.
---@param ticks? integer 1 by default
---@param options? {timeout?: number}
function Server:step(ticks, options)
  advance(self, "step", ticks or 1, options)
end

---Runs this many ticks as fast as the server can, and returns after the last.
---@param ticks integer
---@param options? {timeout?: number}
function Server:sprint(ticks, options)
  advance(self, "sprint", ticks, options)
end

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
  return value_in(side, command, run(side, command))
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
  local output = calls.command(side, command).output
  local is_bare = feedback.find(output, "data", "nbtpath%.nothing_found$")
    or feedback.find(output, "data", "data%.get%.unknown$")
  local equipment = is_bare and {} or value_in(side, command, output)
  for _, slot in ipairs(text.sorted_keys(equipment)) do
    add(slot, equipment[slot])
  end
  return items
end

return Server
