-- The mcruns that this one starts, and the passing on of its signals to them.
local Process = require "mcrun.core.process"
local errors = require "mcrun.core.errors"
local scheduler = require "mcrun.host.scheduler"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"

---How long an interrupted child has to stop its game and write its evidence.
local GRACE_SECONDS = 60

---A child gets the signal that we got, since its evidence names it.
local SIGNAL_NAMES = { [1] = "HUP", [2] = "INT" }

---@class Children
---@field signal? integer the first that this process got
---@field package processes table<Process, true> those that have something left running
local Children = {}
Children.__index = Children

---@param on_signal? fun() must not block
---@return Children
function Children.new(on_signal)
  local self = setmetatable({ processes = {} }, Children)
  scheduler.on_stop(function(signal)
    for process in pairs(self.processes) do
      if self.signal or not process.code then
        task.spawn(process.stop, process, self.signal and 0 or GRACE_SECONDS, SIGNAL_NAMES[signal])
      end
    end
    self.signal = self.signal or signal
    if on_signal then
      on_signal()
    end
  end)
  return self
end

---@class ChildOptions
---@field name string
---@field words string[] its arguments
---@field environment? table<string, string|false> changes to ours
---@field input? string all of its standard input
---@field on_output fun(bytes: string)
---@field on_exit? fun()
---@field inherit_stderr? boolean

---@param options ChildOptions
---@return Process
function Children:start(options)
  local process
  process = Process.new {
    name = options.name,
    command = { system.binary(), table.unpack(options.words) },
    environment = options.environment,
    inherit_stderr = options.inherit_stderr,
    on_output = options.on_output,
    on_exit = options.on_exit,
    on_gone = function()
      self.processes[process] = nil
    end,
  }
  self.processes[process] = true
  errors.need("run " .. options.name, process:started())
  process:write(options.input or "")
  process:end_input()
  return process
end

---Ends what they have left running, such as a warm game.
function Children:stop()
  local stops = {}
  for process in pairs(self.processes) do
    stops[#stops + 1] = function()
      process:stop(GRACE_SECONDS)
    end
  end
  task.all(stops)
end

return Children
