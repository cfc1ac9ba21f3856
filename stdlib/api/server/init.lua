-- What a scenario can do with a server.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local sides = require "mcrun.api.sides"
local streams = require "mcrun.api.streams"

---@class Server: SideHandle
local Server = { __name = "server", bedd = require("mcrun.api.bedrock").op }

for _, subject in ipairs { "state", "ticks", "entities", "reload", "inside", "faults" } do
  for name, method in pairs(require("mcrun.api.server." .. subject)) do
    Server[name] = method
  end
end

function Server.__index(_, key)
  return sides.member(Server, key)
end

---@param id string
---@return Server
function Server.new(id)
  return setmetatable({ id = id }, Server)
end

---@param line string
---@param result CommandResult
local function raise_outcome(line, result)
  local what = result.outcome == "invalid" and "is not a valid command" or "failed"
  errors.raise("script", "'%s' %s: %s", line, what, result.output)
end

---Runs a command on the console. Raises only if it does not parse.
---@param line string
---@return CommandResult
function Server:try(line)
  local side = sides.resolve(self)
  local result = calls.command(side, arguments.check(line, "string", "a command"))
  if result.outcome == "invalid" then
    raise_outcome(line, result)
  end
  return result
end

---Runs a command on the console. Raises if it does not parse or fails.
---@param line string
---@return string output
function Server:command(line)
  local result = Server.try(self, line)
  if result.outcome == "failed" then
    raise_outcome(line, result)
  end
  return result.output
end

---The block at a position, as the server has it.
---@param x number
---@param y number
---@param z number
---@param options? {dimension?: string}
---@return Block
function Server:block(x, y, z, options)
  options = arguments.options(options, { dimension = "string" }, "block")
  return sides.block(sides.resolve(self), x, y, z, options.dimension)
end

---What this side is and can do.
---@return table status the data of /status
function Server:status()
  return calls.get(sides.resolve(self), "/status")
end

---The mods and plugins that are loaded.
---@return {id: string, version: string, name: string}[]
function Server:mods()
  return calls.get(sides.resolve(self), "/mods").mods
end

---The log as one text.
---@param options? StreamOptions
---@return string lines all that was logged since the test began
function Server:log(options)
  return streams.read(sides.resolve(self), "log", options)
end

---Waits for a line of the log that no other wait has matched. Counts as a check.
---@param needle string|Regex
---@param options? StreamOptions
---@return string line
function Server:wait_log(needle, options)
  return streams.wait(sides.resolve(self), "log", needle, options)
end

---Writes a line to the input of a proxy or a service.
---@param line string
function Server:send(line)
  calls.post(sides.resolve(self), "/input", { line = arguments.check(line, "string", "a line") })
end

---As the global `mark`, once this side has started.
---@return Mark
function Server:mark()
  sides.resolve(self)
  return streams.mark()
end

return Server
