-- An instance's server, run in a disposable copy of its folder with the probe agent attached.
local Link = require "mcrun.drivers.probe.link"
local Output = require "mcrun.core.output"
local Process = require "mcrun.core.process"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local host_files = require "mcrun.host.files"
local instances = require "mcrun.game.instance"
local java = require "mcrun.game.java"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local START_SECONDS = 240
local STOP_SECONDS = 30
local SIGTERM_SECONDS = 5
local POLL_SECONDS = 0.1
local TOKEN_BYTES = 16
local ANNOUNCEMENT = "probe listening on"
local LINKED_FILES = { ".jar", ".jsa" }
local LOADERS_WITH_AGENT = { minestom = true }

local JAVA_OPTIONS = {
  "-Dfile.encoding=UTF-8",
  "-Dstdout.encoding=UTF-8",
  "-Dstderr.encoding=UTF-8",
  "-Dsun.net.httpserver.nodelay=true",
}

-- Appended to the user's own, since the last value of a property wins.
local PROPERTIES = [[


server-ip=127.0.0.1
server-port=%d
online-mode=false
white-list=false
enable-rcon=false
enable-query=false
]]

---@class LocalServer
---@field port integer
---@field probe {url: string, token: string}
---@field process? Process
---@field announced_after? number seconds that the game itself took to start
---@field private instance Instance
---@field private probe_port integer
---@field private folder? string
---@field private output Output
---@field private is_ready boolean
local LocalServer = {}
LocalServer.__index = LocalServer

---@generic T
---@param what string
---@param value? T
---@param problem? string
---@return T
local function needed(what, value, problem)
  return value or error(errors.new("environment", ("cannot %s: %s"):format(what, problem)))
end

---@param instance Instance
---@return LocalServer
function LocalServer.new(instance)
  if not LOADERS_WITH_AGENT[(instance.loader or ""):lower()] then
    local message = "%s: mcrun can start servers whose loader is 'minestom', not '%s'; "
      .. "start this one yourself and attach with --probe or --address"
    errors.raise("unsupported", message, instance.name, instance.loader)
  end
  local self = setmetatable({ instance = instance }, LocalServer)
  self.port = needed("find a free port", system.free_port())
  repeat
    self.probe_port = needed("find a free port", system.free_port())
  until self.probe_port ~= self.port
  local token = text.to_hex(system.random_bytes(TOKEN_BYTES))
  self.probe = { url = "http://127.0.0.1:" .. self.probe_port, token = token }
  return self
end

---@private
function LocalServer:copy_folder()
  local prefix = files.join(system.temporary_folder(), "mcrun-")
  self.folder = needed("make a temporary folder", host_files.make_unique_folder(prefix))
  local problem =
    files.copy_tree { from = self.instance.dir, to = self.folder, link = LINKED_FILES }
  needed("copy " .. self.instance.dir, not problem, problem)
  local path = files.join(self.folder, "server.properties")
  needed(
    "set the port",
    files.write(path, (files.read(path) or "") .. PROPERTIES:format(self.port))
  )
end

---@private
---@return string[]
function LocalServer:command()
  local instance = self.instance
  local agent = files.join(instances.share_folder(), "mcrun-probe.jar")
  needed("find " .. agent, files.kind(agent), "'make sandbox' builds it")
  local command = { instance.javaExe or java.find(instance.javaVersion), "-javaagent:" .. agent }
  for _, list in ipairs { JAVA_OPTIONS, instance.args } do
    table.move(list, 1, #list, #command + 1, command)
  end
  return command
end

---@private
---@return table<string, string>
function LocalServer:environment()
  local variables =
    { MCRUN_PROBE_PORT = tostring(self.probe_port), MCRUN_PROBE_TOKEN = self.probe.token }
  for _, variable in ipairs(self.instance.env or {}) do
    variables[variable.key] = variables[variable.key] or variable.value
  end
  return variables
end

---Asks the probe whenever the server prints something: the agent announces itself.
---@private
---@param link ProbeLink
function LocalServer:await_probe(link)
  local process = self.process --[[@as Process]]
  local limit = self.instance.startTimeoutSec or START_SECONDS
  local deadline = system.now() + limit
  while not process.code and system.now() < deadline do
    local printed = self.output.lines.last
    local answer = link:get("/status", deadline - system.now())
    if answer and answer.status == 200 then
      return
    elseif printed == self.output.lines.last and not process.code then
      process.changed:wait(POLL_SECONDS)
    end
  end
  local problem = process.code and process:describe_exit() .. " while starting"
    or "was not ready within " .. text.duration(limit)
  error(errors.new("environment", "the server " .. problem, { log = self.output:tail() }))
end

---Starts the server, or starts it again on the same world, and returns when it takes players.
---@param on_exit fun(message: string, log: string?) called if it ends once it was ready
function LocalServer:start(on_exit)
  local link = Link.new(self.probe.url, self.probe.token)
  if self.process then
    self:halt()
  else
    self:copy_folder()
  end
  local output, began = Output.new("server"), system.now()
  self.output, self.is_ready = output, false
  self.process = Process.new {
    name = "server",
    command = self:command(),
    environment = self:environment(),
    folder = self.folder,
    scratch = self.folder,
    stops_itself = true,
    on_output = function(bytes)
      output:write(bytes)
      if not self.is_ready and text.contains(bytes, ANNOUNCEMENT) then
        self.announced_after = system.now() - began
      end
    end,
    on_exit = function(process)
      if self.is_ready then
        self.is_ready = false
        on_exit("the server " .. process:describe_exit(), output:tail())
      end
    end,
    on_gone = function()
      output:close()
    end,
  }
  needed("start the server", self.process:started())
  self:await_probe(link)
  self.is_ready = true
end

---Stops the server as its console would, then by force.
---@private
---@return Failure? crash if it ended badly before any force was used
function LocalServer:halt()
  local process, crash, grace = self.process, nil, nil
  if not process then
    return nil
  elseif self.is_ready then
    self.is_ready = false
    process:write("stop\n")
    local code = process:wait(STOP_SECONDS)
    if not code then
      local message = "the server did not stop within %d s, and was ended by force"
      timeline.emit { kind = "note", message = message:format(STOP_SECONDS) }
      grace = SIGTERM_SECONDS
    elseif code ~= 0 then
      local message = ("the server %s after the last test"):format(process:describe_exit())
      crash = errors.new("crash", message, { log = self.output:tail() })
    end
  end
  process:stop(grace)
  return crash
end

---Stops the server and removes the copy.
---@return Failure? crash
function LocalServer:dispose()
  local crash = self:halt()
  local problem = self.folder and files.remove_tree(self.folder)
  if problem then
    timeline.emit { kind = "note", message = ("cannot remove %s: %s"):format(self.folder, problem) }
  end
  return crash
end

return LocalServer
