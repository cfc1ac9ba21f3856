-- A process that belongs to the game: started until it is ready, and stopped gently first.
local Link = require "mcrun.drivers.probe.link"
local Output = require "mcrun.core.output"
local Process = require "mcrun.core.process"
local errors = require "mcrun.core.errors"
local re = require "mcrun.core.re"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local START_SECONDS = 240
local STOP_SECONDS = 30
local SIGTERM_SECONDS = 5
local POLL_SECONDS = 0.1
local PROBE_ANNOUNCEMENT = "robe listening on"

---Plain data, so that a warm game can keep it. Its maker may add fields of its own.
---@class Launch
---@field command string[]
---@field environment? table<string, string|false>
---@field folder string
---@field scratch? string a folder that is removed afterwards, even after SIGKILL
---@field probe? {url: string, token: string} it is ready only when this answers
---@field ready? string and only when it has printed a line that matches this
---@field stop? "input"|"quit" how to ask it: "stop" on its input, or its probe's /quit
---@field start_seconds? number
---@field stop_seconds? number

---@alias OnExit fun(message: string, log: string?)

---@class Program
---@field name string
---@field launch Launch
---@field process Process
---@field output Output
---@field ready? string|false what the launch's pattern captured first, or its whole match
---@field announced_after? number seconds that the game itself took to start
---@field is_warm? boolean an earlier run started it
---@field is_running? boolean it got ready, and nobody has asked it to stop
---@field private start_process? function
local Program = {}
Program.__index = Program

---@param name string
---@param launch Launch
---@param start_process? function in place of the host's
---@return Program
function Program.new(name, launch, start_process)
  return setmetatable({ name = name, launch = launch, start_process = start_process }, Program)
end

---@private
---@param problem string
---@return string message
function Program:explain(problem)
  return ("the %s %s"):format(self.name, problem)
end

---@private
---@param on_exit? OnExit
function Program:spawn(on_exit)
  local launch, output = self.launch, Output.new(self.name)
  self.output = output
  self.process = Process.new {
    name = self.name,
    command = launch.command,
    environment = launch.environment,
    folder = launch.folder,
    scratch = launch.scratch,
    stops_itself = true,
    start = self.start_process,
    on_output = function(bytes)
      output:write(bytes)
    end,
    on_exit = function(process)
      if self.is_running and on_exit then
        self.is_running = false
        on_exit(self:explain(process:describe_exit()), output:tail())
      end
    end,
    on_gone = function()
      output:close()
    end,
  }
end

---Watches the output for the launch's pattern, and for the moment at which the game says it is up.
---@private
function Program:listen_for_readiness()
  local began, pattern = system.now(), self.launch.ready and re.compile(self.launch.ready)
  self.ready, self.announced_after = nil, nil
  self.output:listen(function(line)
    if pattern and self.ready == nil then
      self.ready = re.match(text.plain(line), pattern)
      self.announced_after = self.ready and system.now() - began or nil
    elseif not self.announced_after and text.contains(line, PROBE_ANNOUNCEMENT) then
      self.announced_after = system.now() - began
    end
  end)
end

---@private
---@param deadline number
---@return boolean
function Program:is_ready(deadline)
  local probe = self.launch.probe
  if self.launch.ready and self.ready == nil then
    return false
  elseif not probe then
    return true
  end
  local answer = Link.new(probe.url, probe.token):get("/status", deadline - system.now())
  return answer ~= nil and answer.status == 200
end

---Looks again whenever the program prints something, since a probe announces itself.
---@private
function Program:await_readiness()
  local process, limit = self.process, self.launch.start_seconds or START_SECONDS
  local deadline = system.now() + limit
  while not process.code and system.now() < deadline do
    local printed = self.output.lines.last
    if self:is_ready(deadline) and not process.code then
      return
    elseif printed == self.output.lines.last and not process.code then
      process.changed:wait(POLL_SECONDS)
    end
  end
  local problem = process.code and process:describe_exit() .. " while starting"
    or "was not ready within " .. text.duration(limit)
  error(errors.new("environment", self:explain(problem), { log = self.output:tail() }))
end

---Returns when it is ready.
---@param on_exit? OnExit called if it ends by itself after that
function Program:start(on_exit)
  self.is_warm = nil
  self:spawn(on_exit)
  self:listen_for_readiness()
  errors.need("start the " .. self.name, self.process:started())
  self:await_readiness()
  self.is_running = true
end

---@private
---@return boolean asked
function Program:ask_to_stop()
  local how, probe = self.launch.stop, self.launch.probe
  if how == "input" then
    self.process:write("stop\n")
  elseif how == "quit" and probe then
    Link.new(probe.url, probe.token):get("/quit", SIGTERM_SECONDS)
  end
  return how ~= nil
end

---Stops it as its user would, then by force.
---@return Failure? crash if it ended badly before any force was used
function Program:halt()
  local process, was_running, crash, grace = self.process, self.is_running, nil, nil
  self.is_running = false
  if was_running and self:ask_to_stop() then
    local limit = self.launch.stop_seconds or STOP_SECONDS
    local code = process:wait(limit)
    if not code then
      local message = ("the %s did not stop within %s, and was ended by force"):format(
        self.name,
        text.duration(limit)
      )
      timeline.emit { kind = "note", message = message }
      grace = SIGTERM_SECONDS
    elseif code ~= 0 then
      local message = self:explain(process:describe_exit() .. " when it was asked to stop")
      crash = errors.new("crash", message, { log = self.output:tail() })
    end
  end
  process:stop(grace)
  return crash
end

---Ends it with no chance to save.
function Program:kill()
  self.is_running = false
  self.process:kill()
end

return Program
