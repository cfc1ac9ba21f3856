-- The routes of a Bedrock Dedicated Server.
local read = require "mcrun.drivers.input"
local text = require "mcrun.core.text"

---@type BeddRoutes
local routes = {}

---Be.D.D. tells only success from failure. These beginnings, in English, tell failures apart.
local INVALID = { "Unknown command", "Syntax error" }
local UNCHANGED = { setblock = "The block couldn't be placed", kill = "No targets matched" }

---@param command string
---@param output string of a failure
---@return string outcome
local function outcome_of(command, output)
  for _, beginning in ipairs(INVALID) do
    if text.starts_with(output, beginning) then
      return "invalid"
    end
  end
  local harmless = UNCHANGED[command:match("^/?(%S*)")]
  return harmless and text.starts_with(output, harmless) and "unchanged" or "failed"
end

routes["/command"] = function(state, input)
  local command = read.text(input, "cmd")
  local ran = state.link:call { op = "command", command = command }
  local output = text.plain(table.concat(ran.output, "\n"))
  return {
    cmd = command,
    outcome = ran.success == true and "ok" or outcome_of(command, output),
    result = ran.successCount,
    output = output,
  }
end

routes["/status"] = function(state)
  local server = state.link:call { op = "server" }
  return {
    tick = server.tick,
    frozen = server.paused,
    players = #server.players,
    port = server.port,
  }
end

return routes
