-- A supervised child process, and everything that it starts.
local Signal = require "mcrun.core.signal"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local host = require "mcrun.host.process"
local platform = require "mcrun.core.platform"
local system = require "mcrun.host.system"
local timeline = require "mcrun.core.timeline"

local GRACE_SECONDS = 1
local KILL_SECONDS = 5

---@class ProcessOptions
---@field command string[]
---@field name string for messages
---@field folder? string
---@field environment? table<string, string|false> changes to ours; false removes
---@field scratch? string a folder that is removed if mcrun is killed
---@field inherit_stderr? boolean
---@field stops_itself? boolean its owner ends it gently, even when the run is interrupted
---@field start? fun(options: HostProcessOptions, notify: function): HostChild?, string? instead of ours
---@field on_output fun(bytes: string)
---@field on_exit? fun(process: Process)
---@field on_gone? fun()

---@class Process
---@field name string
---@field pid? integer
---@field code? integer once it has exited; 128 plus the number after a signal
---@field signal? integer
---@field gone boolean whether all its descendants have ended too
---@field changed Signal
---@field stops_itself? boolean
---@field private options ProcessOptions
---@field private is_paused? boolean
---@field private problem? string
---@field private child HostChild
local Process = {}
Process.__index = Process

---@type table<Process, true>
local live = {}

---@param changes table<string, string|false>
---@return string[]
local function environment_with(changes)
  local variables = {}
  for _, values in ipairs { system.environment(), changes } do
    for name, value in pairs(values) do
      variables[platform.variable_name(name)] = value and name .. "=" .. tostring(value) or nil
    end
  end
  local list = {}
  for _, variable in pairs(variables) do
    list[#list + 1] = variable
  end
  return list
end

---@package
---@param event string
---@param value any
function Process:handle(event, value)
  local options = self.options
  if event == "output" then
    options.on_output(value)
  elseif event == "started" then
    self.pid = value
    local command = table.concat(options.command, " ")
    timeline.emit { kind = "spawn", name = self.name, pid = value, command = command }
  elseif event == "failed" then
    self.problem = value
  elseif event == "paused" then
    self.is_paused = true
  elseif event == "gone" then
    self.gone = true
    live[self] = nil
    if options.on_gone then
      options.on_gone()
    end
  else
    self.signal = event == "signaled" and value or nil
    self.code = self.signal and errors.SIGNAL_EXIT_BASE + value or value
    timeline.emit { kind = "exit", name = self.name, pid = self.pid, code = self.code }
    if options.on_exit then
      options.on_exit(self)
    end
  end
  self.changed:notify()
  timeline.activity:notify()
end

---Begins to start a process. `started` waits for the outcome.
---@param options ProcessOptions
---@return Process
function Process.new(options)
  local self = setmetatable({ name = options.name, options = options, gone = false }, Process)
  self.changed, self.stops_itself = Signal.new(), options.stops_itself
  local child, problem = nil, ("there is no folder %s"):format(options.folder) ---@type any, string?
  if not options.folder or files.kind(options.folder) == "folder" then
    child, problem = (options.start or host.start)({
      command = options.command,
      environment = environment_with(options.environment or {}),
      folder = options.folder,
      scratch = options.scratch,
      inherit_stderr = options.inherit_stderr,
    }, function(event, value)
      self:handle(event, value)
    end)
  end
  self.child, self.problem, self.gone = child, problem, not child
  live[self] = child and true
  return self
end

---@return boolean? started, string? problem
function Process:started()
  self.changed:await(function()
    return self.pid or self.problem or self.gone
  end)
  if self.pid then
    return true
  end
  local problem = platform.START_PROBLEMS[self.problem] or self.problem or "its guardian ended"
  return nil, ("cannot start %s: %s"):format(self.options.command[1], problem)
end

---@param bytes string
function Process:write(bytes)
  self.child:write(bytes)
end

---Suspends it and its descendants.
function Process:pause()
  self.child:signal("STOP")
  self.changed:await(function()
    return self.is_paused or self.code
  end, KILL_SECONDS)
end

function Process:resume()
  if self.is_paused then
    self.is_paused = nil
    self.child:signal("CONT")
  end
end

---Gives it a minute to end by itself if mcrun dies, which it learns from the end of its input.
function Process:linger()
  self.child:linger()
end

function Process:end_input()
  self.child:end_input()
end

---@param seconds? number
---@return integer? code nil if it still runs
function Process:wait(seconds)
  return self.changed:await(function()
    return self.code
  end, seconds)
end

---@return string
function Process:describe_exit()
  if self.signal then
    return ("was killed by signal %d (exit code %d)"):format(self.signal, self.code)
  end
  return ("exited with code %d"):format(self.code)
end

---@private
---@param seconds number
---@return boolean? gone
function Process:await_end(seconds)
  return self.changed:await(function()
    return self.gone
  end, seconds)
end

---Ends it and its descendants at once.
function Process:kill()
  if not self.gone then
    self.child:signal("KILL")
  end
  self:await_end(KILL_SECONDS)
end

---Ends it and its descendants: SIGTERM, and SIGKILL for what is left after `grace` seconds.
---@param grace? number
---@param signal? "INT"|"HUP" instead of SIGTERM
function Process:stop(grace, signal)
  if not self.gone then
    self.child:signal(signal or "TERM")
  end
  if not self:await_end(grace or GRACE_SECONDS) then
    self:kill()
  end
end

---Leaves it to whoever else holds it.
function Process:release()
  live[self] = nil
end

---@return Process[] processes that are not gone
function Process.all()
  local list = {}
  for process in pairs(live) do
    list[#list + 1] = process
  end
  return list
end

return Process
