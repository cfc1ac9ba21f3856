-- mcrun mcp: a Model Context Protocol server on standard input and output.
local Pipe = require "mcrun.repl.pipe"
local Process = require "mcrun.core.process"
local Project = require "mcrun.mcp.project"
local Protocol = require "mcrun.mcp.protocol"
local command_line = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local new_service = require "mcrun.mcp.service"
local scheduler = require "mcrun.host.scheduler"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"

local command = { options = { ["--allow-host"] = command_line.flag } }

command.help = [[
Usage: mcrun mcp [--allow-host] [options] [DIR]

A Model Context Protocol server on standard input and output, for the project in DIR. A coding
agent can run its scenarios, play a live game, and save what worked as a scenario. The game ends
when the client goes away. The options that choose a game are a run's; their paths start at DIR.

  --allow-host        the model's Lua may use files, processes and any address; without this it
                      reaches only the game, and so do the scenarios that it saves
  --timeout SECONDS   the limit for each call and each test (default 300)
  --evidence DIR      where each game and run gets a folder; default mcrun-results/
]]

---Options of a run that make no sense here, and why.
local REFUSED = {
  ["--format"] = "standard output holds the protocol",
  ["--keep-running"] = "the game ends with the client",
  ["--pause-on-fail"] = "standard input holds the protocol",
  ["--live"] = "nobody would see the page's address",
  ["--update-screenshots"] = "every run would replace the baselines",
}

---@param options Options
local function check_options(options)
  for _, option in ipairs(options.given) do
    if REFUSED[option.name] then
      errors.raise("usage", "mcp cannot go with %s: %s", option.name, REFUSED[option.name])
    end
  end
end

---@param grace number
local function stop_children(grace)
  local stops = {}
  for index, process in ipairs(Process.all()) do
    stops[index] = function()
      process:stop(grace)
    end
  end
  task.all(stops)
end

---@param options Options
---@return integer, table
function command.run(options)
  check_options(options)
  local project = Project.new(options)
  local reading ---@type Task
  if system.is_terminal(io.stdin) then
    io.stderr:write("mcrun: this waits for an MCP client; --help says more, and Ctrl-D leaves\n")
  end
  local protocol = Protocol.new(new_service(project), function(message)
    if not (io.stdout:write(json.encode(message), "\n") and io.stdout:flush()) then
      reading:cancel()
    end
  end)
  reading = task.spawn(function()
    local input = Pipe.new(io.stdout, false)
    for line in input.read, input, "" do
      protocol:receive(line)
    end
  end)
  scheduler.on_stop(function()
    reading:cancel()
  end)
  reading:finish()
  protocol:close()
  stop_children(Project.GRACE_SECONDS)
  local went_well, failure = table.unpack(reading.results)
  if not went_well and failure.kind ~= "cancelled" then
    error(failure)
  end
  return 0, { schema = 1 }
end

return command
