-- The commands of an instance file: `prepare`, `build`, `up` and `down`.
local Output = require "mcrun.core.output"
local Process = require "mcrun.core.process"
local errors = require "mcrun.core.errors"
local platform = require "mcrun.core.platform"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local user_command = {}

local COMMAND_SECONDS = 3600
local PROXY_VARIABLES = { "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy" }

---@class UserCommand
---@field process Process
---@field private output Output
---@field private label string
local UserCommand = {}
UserCommand.__index = UserCommand

---@param instance Instance
---@return table<string, string|false>
local function proxy_variables(instance)
  local variables = {}
  for _, name in ipairs((instance.proxy or instance.noProxy) and PROXY_VARIABLES or {}) do
    variables[name] = not instance.noProxy and instance.proxy
  end
  return variables
end

---@param instance Instance
---@param key string
---@param command string[]
---@return UserCommand
local function start(instance, key, command)
  local output = Output.new(key)
  local process = Process.new {
    name = key,
    command = command,
    folder = instance.root,
    environment = proxy_variables(instance),
    stops_itself = key == "down",
    on_output = function(bytes)
      output:write(bytes)
    end,
    on_gone = function()
      output:close()
    end,
  }
  local label = ("%s's '%s' command"):format(instance.name, key)
  return setmetatable({ process = process, output = output, label = label }, UserCommand)
end

---Waits for its end, which must be a success. What it has started runs on.
function UserCommand:finish()
  local process, began = self.process, system.now()
  timeline.emit { kind = "starting", side = process.name }
  errors.need("run " .. self.label, process:started())
  process:end_input()
  if process:wait(COMMAND_SECONDS) ~= 0 then
    local problem = process.code and process:describe_exit()
      or "did not end within " .. text.duration(COMMAND_SECONDS)
    error(errors.new("environment", self.label .. " " .. problem, { log = self.output:tail() }))
  end
  timeline.ready({ id = process.name }, began)
end

---Runs one to its end, and then ends what it left running, such as a build tool's daemon.
---@param instance Instance
---@param key "prepare"|"build"
function user_command.run(instance, key)
  local command = start(instance, key, instance[key])
  local _ <close> = task.on_exit(function()
    task.spawn(command.process.stop, command.process)
  end)
  command:finish()
  command.process:stop()
end

---Runs `up`, and sees to it that `down` follows: at the game's end, or when mcrun is killed.
---@param game Game
function user_command.bring_up(game)
  local instance = game.plan.instance --[[@as Instance]]
  local down, up ---@type UserCommand?, UserCommand?
  game:at_end(function()
    local _ <close> = task.on_exit(function()
      for _, command in pairs { up, down } do
        command.process:stop()
      end
    end)
    if up and not up.process.code then
      up.process:stop()
    end
    if down then
      down.process:write("\n")
      down:finish()
    end
  end)
  if instance.down then
    down = start(instance, "down", platform.on_cue(instance.down))
    errors.need("run " .. instance.name .. "'s 'down' command", down.process:started())
    down.process:linger()
  end
  if instance.up then
    up = start(instance, "up", instance.up)
    up:finish()
  end
end

return user_command
