-- A process that belongs to the game: started until it is ready, and stopped gently first.
local Link = require "mcrun.drivers.probe.link"
local Output = require "mcrun.core.output"
local Process = require "mcrun.core.process"
local diagnose = require "mcrun.game.diagnose"
local errors = require "mcrun.core.errors"
local re = require "mcrun.core.re"
local socket = require "mcrun.core.socket"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local START_SECONDS = 240
local STOP_SECONDS = 30
local SIGTERM_SECONDS = 5
local DIAGNOSED_LINES = 5000
---Enough to explain a start or a crash. Tests read the side's log, which has a store of its own.
local KEPT_BYTES = 32 * 1024 * 1024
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
---@field listens? boolean and only when something listens on its `port`
---@field port? integer
---@field too_late? {pattern: string, problem: string} after such a line, a probe must be there
---@field stop? "input"|"quit" how to ask it: "stop" on its input, or its probe's /quit
---@field stop_line? string in place of "stop"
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
---@field private ready_line integer the position in its output at which it got ready
---@field private is_late? boolean
---@field private sentence? string why mcrun killed it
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

---Java takes the encoding of paths from the locale, and in the default one cannot open a CJK name.
---@param changes table<string, string|false>
---@return table<string, string|false>
local function with_unicode_paths(changes)
  local locale = changes.LC_ALL or os.getenv("LC_ALL") or os.getenv("LC_CTYPE") or os.getenv("LANG")
  if not (locale or ""):lower():find("utf%-?8") then
    changes.LC_ALL = "C.UTF-8"
  end
  return changes
end

---Adds the cause, where its output shows one.
---@private
---@param problem string
---@return string message
function Program:explain(problem)
  local lines, message = self.output.lines, ("the %s %s"):format(self.name, problem)
  local finding = not self.sentence
    and diagnose(lines:after(math.max(self.ready_line, lines.last - DIAGNOSED_LINES)))
  if finding then
    return ("%s: %s. To fix it, %s"):format(message, finding.problem, finding.fix)
  end
  return self.sentence and ("the %s was killed: %s"):format(self.name, self.sentence) or message
end

---@private
---@param on_exit? OnExit
function Program:spawn(on_exit)
  local launch, output = self.launch, Output.new(self.name, KEPT_BYTES)
  self.output, self.ready_line, self.sentence = output, 0, nil
  self.process = Process.new {
    name = self.name,
    command = launch.command,
    environment = with_unicode_paths(launch.environment or {}),
    folder = launch.folder,
    scratch = launch.scratch,
    stops_itself = true,
    start = self.start_process,
    on_output = function(bytes)
      output:write(bytes)
    end,
    on_exit = function(process)
      local was_running = self.is_running
      self.is_running = false
      if was_running and on_exit then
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
  local too_late = self.launch.too_late
  self.ready, self.announced_after, self.is_late = nil, nil, nil
  self.output:listen(function(line)
    if self.is_running then
      return
    end
    self.is_late = self.is_late or too_late and re.find(line, too_late.pattern) ~= nil
    if pattern and self.ready == nil then
      self.ready = re.match(text.plain(line), pattern)
      self.announced_after = self.ready and system.now() - began or nil
    elseif not self.announced_after and text.contains(line, PROBE_ANNOUNCEMENT) then
      self.announced_after = system.now() - began
    end
  end)
end

---@private
---@param problem string
function Program:fail_start(problem)
  error(errors.new("environment", self:explain(problem), { log = self.output:tail() }))
end

---@private
---@param deadline number
---@return boolean
function Program:is_ready(deadline)
  local probe = self.launch.probe
  if self.launch.ready and self.ready == nil then
    return false
  elseif self.launch.listens then
    local connection <close> =
      socket.connect("127.0.0.1", self.launch.port, deadline - system.now())
    return connection ~= nil
  elseif not probe then
    return true
  end
  local is_late = self.is_late
  local answer = Link.new(probe.url, probe.token):get("/status", deadline - system.now())
  if is_late and not answer and not self.process.code then
    self:fail_start(self.launch.too_late.problem)
  end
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
  local timeout = "was not ready within " .. text.duration(limit)
  self:fail_start(process.code and process:describe_exit() .. " while starting" or timeout)
end

---Returns when it is ready.
---@param on_exit? OnExit called if it ends by itself after that
function Program:start(on_exit)
  self.is_warm = nil
  self:spawn(on_exit)
  self:listen_for_readiness()
  local is_started, problem = self.process:started()
  if not is_started then
    errors.raise("environment", "%s: %s", self.name, problem)
  end
  self:await_readiness()
  self.is_running, self.ready_line = true, self.output.lines.last
end

---Takes over one that an earlier run has started.
---@param ready? string
---@param on_exit? OnExit
function Program:adopt(ready, on_exit)
  self.is_warm, self.is_running, self.ready = true, true, ready
  self:spawn(on_exit)
  errors.need("reach the warm " .. self.name, self.process:started())
end

---Leaves it running after this run.
function Program:release()
  self.is_running = false
  self.process:release()
  self.output:close()
end

---Kills it, which then counts as its crash.
---@param reason string
function Program:condemn(reason)
  self.sentence = reason
  task.spawn(self.process.kill, self.process)
end

---@private
---@return boolean asked
function Program:ask_to_stop()
  local how, probe = self.launch.stop, self.launch.probe
  if how == "input" then
    self.process:write((self.launch.stop_line or "stop") .. "\n")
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
  process:resume()
  if was_running and self:ask_to_stop() then
    local limit = self.launch.stop_seconds or STOP_SECONDS
    local code = process:wait(limit)
    if not code then
      local message = "the %s did not stop within %s, and was ended by force"
      timeline.note(message, self.name, text.duration(limit))
      grace = SIGTERM_SECONDS
    elseif code ~= 0 then
      local message = self:explain(process:describe_exit() .. " when it was asked to stop")
      crash = errors.new("crash", message, { log = self.output:tail() })
    end
  elseif was_running then
    grace = self.launch.stop_seconds or SIGTERM_SECONDS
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
