-- /world/block. No command prints what a block is, so the console is asked whether it is each one.
local feedback = require "mcrun.drivers.feedback"
local locator = require "mcrun.game.locator"
local queries = require "mcrun.drivers.console.queries"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local space = require "mcrun.game.space"
local state_text = require "mcrun.drivers.state_text"
local text = require "mcrun.core.text"
local vanilla = require "mcrun.host.vanilla"

local blocks = {}

local MOST_SUSPECTS = 64
local ATTEMPTS = 3
local ID = "[%l%d_.-]+:[%l%d_./-]+"

---Puts a name first among those that are tried before all of vanilla's.
---@param state ConsoleState
---@param name string
local function suspect(state, name)
  local others = { name }
  for _, other in ipairs(state.suspects) do
    others[#others + 1] = other ~= name and #others < MOST_SUSPECTS and other or nil
  end
  state.suspects = others
end

---Notes the blocks that a command places. There is no other way to learn of a mod's.
---@param state ConsoleState
---@param command string
function blocks.note(state, command)
  local subject = feedback.subject(command)
  local name = (subject == "setblock" or subject == "fill")
    and command:match(".*[%d~^] (%l[%w_.:/-]*)")
  if name and name:lower() == name then
    suspect(state, locator.qualified(name))
  end
end

---@class BlockPlace
---@field state ConsoleState
---@field within string the start of a command that runs in its dimension
---@field at string

---@param place BlockPlace
---@param candidates string[] blocks as commands write them
---@param is_one_enough? boolean
---@return integer[] indexes of those that it is
local function matching(place, candidates, is_one_enough)
  local commands, found = {}, {}
  for index, candidate in ipairs(candidates) do
    local command = "%s if block %s %s run scoreboard players list mcrun.is.%d"
    commands[index] = command:format(place.within, place.at, candidate, index)
  end
  local answer = commands[1] and queries.ask(place.state, commands, is_one_enough) or ""
  -- A candidate that the game does not know is quoted in an error, with a mark behind the number.
  for index in answer:gmatch("mcrun%.is%.(%d+) ") do
    found[#found + 1] = math.tointeger(index)
  end
  return found
end

---@param place BlockPlace
---@param candidates string[]
---@return string?
local function identify(place, candidates)
  return candidates[matching(place, candidates, true)[1]]
end

---@param place BlockPlace
---@param name string
---@param choices table<string, table<string, true>>
---@return table<string, string>? properties nil if the block has changed meanwhile
local function properties_of(place, name, choices)
  local candidates, properties = {}, {}
  for property, values in pairs(choices) do
    for value in pairs(values) do
      candidates[#candidates + 1] = ("%s[%s=%s]"):format(name, property, value)
    end
  end
  for _, index in ipairs(matching(place, candidates)) do
    local property, value = candidates[index]:match("%[(.*)=(.*)%]")
    properties[property] = value
  end
  return #text.sorted_keys(properties) == #text.sorted_keys(choices) and properties or nil
end

---Inside a longer `execute` the game keeps its errors to itself, so the place is tried alone first.
---@param place BlockPlace
---@return boolean is_air, string? snbt of its block entity
local function glance(place)
  local answer = queries.ask(place.state, {
    ("%s if block %s minecraft:air"):format(place.within, place.at),
    ("%s run data get block %s"):format(place.within, place.at),
  })
  local _, key = feedback.find(answer, "execute", "^commands%.execute%.conditional")
  if key ~= "" then
    return text.contains(key, "pass"), feedback.data(answer)
  elseif feedback.find(answer, "execute", "^argument%.dimension") then
    read.refuse("%s", answer:match("[^\n]*"))
  elseif feedback.find(answer, "execute", "^argument%.pos") then
    local message = "%s: %s; 'forceload add' keeps a chunk loaded"
    route.refuse(404, "TARGET_NOT_FOUND", message:format(place.at, answer:match("[^\n]*")))
  end
  return queries.give_up("what a block is", answer)
end

---@param place BlockPlace
---@return table? description nil if the block has changed meanwhile
local function describe(place)
  local state = place.state
  local is_air, snbt = glance(place)
  local data = snbt and vanilla.parse_snbt(snbt)
  if type(data) == "table" and type(data.id) == "string" and data.id:find("^" .. ID .. "$") then
    suspect(state, data.id)
  end
  local name = is_air and "minecraft:air"
    or identify(place, state.suspects)
    or identify(place, vanilla.blocks(state.version))
  if not name then
    return nil
  end
  suspect(state, name)
  local choices = vanilla.properties(state.version, name)
  local properties = choices and properties_of(place, name, choices)
  if choices and not properties then
    return nil
  end
  local shown = properties and state_text(name, properties)
  return { block = name, state = shown, properties = properties, blockEntity = snbt }
end

---@param state ConsoleState
---@param input table
---@return table
function blocks.serve(state, input)
  local position, dimension = read.coordinates(input), read.text(input, "dim", "overworld")
  dimension = locator.qualified(dimension)
  if not dimension:find("^" .. ID .. "$") then
    read.refuse("unknown dimension: %s", dimension)
  end
  local at = space.words(position)
  for _ = 1, ATTEMPTS do
    local found = describe { state = state, within = "execute in " .. dimension, at = at }
    if found then
      found.dim, found.pos = dimension, at:gsub(" ", ",")
      return found
    end
  end
  local what = "what the block at %s is; for a mod's block, try 'execute if block %s MOD:NAME'"
  return queries.give_up(what:format(at, at), "it is none of vanilla's")
end

return blocks
