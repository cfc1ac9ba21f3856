-- Starts and stops games through BeDD.exe.
local Process = require "mcrun.core.process"
local artifacts = require "mcrun.core.artifacts"
local discovery = require "mcrun.game.bedrock.discovery"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local secrets = require "mcrun.core.secrets"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local DEFAULT_START_SECONDS = 240
---Beyond the limits that BeDD.exe is given, so that its own reason arrives first.
local GRACE_SECONDS = 60
local DRAIN_SECONDS = 1
local LONGEST_QUOTE = 2000
local HAS_ENDED = { ERR_NOT_RUNNING = true, ERR_NOT_BEDD = true }
local FIND_PROGRAM = "put BeDD.exe in PATH, or set the instance's bedrock.exe"

---One game that mcrun starts. It is made first, so that a start which is cut short can be undone.
---@class BedrockLaunch
---@field endpoint? BeddEndpoint
---@field private id string its side's
---@field private instance? Instance
---@field private start_seconds integer
---@field private log Log
---@field private starter? BeddCommand
---@field private server? string its name, while it is ours
local Launch = {}
Launch.__index = Launch

---@class BeddCommand
---@field process Process
---@field words string
---@field printed string its notices and its result, mixed

---@param id string
---@param instance? Instance
---@return BedrockLaunch
function Launch.new(id, instance)
  local self = { id = id, instance = instance, log = artifacts.log("BeDD " .. id) }
  self.start_seconds = math.ceil(Launch.seconds_for(instance))
  return setmetatable(self, Launch)
end

---@param instance? Instance
---@return number seconds that a start may take
function Launch.seconds_for(instance)
  return instance and instance.startTimeoutSec or DEFAULT_START_SECONDS
end

---@param instance? Instance
---@return string
local function program_of(instance)
  return instance and instance.bedrock.exe or "BeDD.exe"
end

---@param instance Instance
---@return Finding[]
function Launch.problems(instance)
  local program = program_of(instance)
  local missing = { problem = "there is no " .. program, fix = FIND_PROGRAM, is_fatal = true }
  return { not files.find_programs(program)[1] and missing or nil }
end

---@private
---@param words string[]
---@return BeddCommand
function Launch:begin(words)
  local command = { words = table.concat(words, " "), printed = "" }
  command.process = Process.new {
    name = "BeDD.exe",
    command = tables.joined({ program_of(self.instance) }, words, { "--json" }),
    folder = self.instance and self.instance.root,
    environment = discovery.environment(self.instance),
    stops_itself = true,
    on_output = function(bytes)
      command.printed = command.printed .. bytes
    end,
  }
  local has_started, problem = command.process:started()
  if not has_started then
    errors.raise("environment", "%s; %s", problem, FIND_PROGRAM)
  end
  command.process:end_input()
  return command
end

---The result is indented, so only its own brackets begin a line.
---@param printed string
---@return any
local function result_in(printed)
  local lines = "\n" .. printed
  return json.parse(lines:match("^.*\n([{[]\r?\n.-\n[]}])") or lines:match("\n(%[%])") or "")
end

---@private
---@param command BeddCommand
---@param seconds number
---@return table? result, string? problem, string? code
function Launch:finish(command, seconds)
  local process = command.process
  local code = process:wait(seconds)
  local result = process.changed:await(function()
    return result_in(command.printed)
  end, DRAIN_SECONDS)
  for token in command.printed:gmatch('"token":%s*"(%w+)"') do
    secrets.add(token)
  end
  self.log:write(("> %s\n%s"):format(command.words, command.printed))
  if code == 0 and result then
    return result
  end
  local said = result and result.error or {}
  local problem = said.message and said.message .. (said.hint and "; try " .. said.hint or "")
    or ("it %s, and printed: %s"):format(
      code and process:describe_exit() or "did not end within " .. text.duration(seconds),
      text.shorten(secrets.hide(command.printed), LONGEST_QUOTE)
    )
  return nil, ("BeDD.exe %s: %s"):format(command.words, problem), said.code
end

---@private
---@param words string[]
---@return table? result, string? problem, string? code
function Launch:run(words)
  local command = self:begin(words)
  local result, problem, code = self:finish(command, GRACE_SECONDS)
  command.process:stop()
  return result, problem, code
end

---Its process is kept, since the game is its descendant and so cannot outlive mcrun.
---@private
---@param kind "client"|"server"
---@param words string[]
function Launch:start(kind, words)
  self.starter = self:begin(words)
  local result, problem, code = self:finish(self.starter, 2 * self.start_seconds + GRACE_SECONDS)
  if code == "ERR_ALREADY_RUNNING" then
    problem = ("BeDD.exe %s: that game runs already, and mcrun stops only what it started; "):format(
      self.starter.words
    ) .. "attach with --bedd client, or take another slot"
  end
  self.endpoint = discovery.endpoint(result, kind)
  if not self.endpoint then
    errors.raise("environment", "%s", problem or "BeDD.exe gave no address and token for the game")
  end
end

---@param client BedrockClient
function Launch:start_client(client)
  local limit, settings = self.start_seconds .. "s", self.instance and self.instance.bedrock or {}
  self:start(
    "client",
    tables.joined(
      { "launch" },
      client.instance and { client.instance } or { "--slot", tostring(client.slot or 1) },
      -- The manager window is shared, and closes everyone's games when it ends.
      { "--no-manager", "--label", "mcrun-" .. self.id },
      { "--timeout", limit, "--lock-timeout", limit },
      { settings.exclusiveSignaling and "--exclusive-signaling" or nil }
    )
  )
end

---@private
---@param name string
---@return integer? pid if that server runs
function Launch:pid_of_server(name)
  local servers, problem = self:run { "server", "list" }
  for _, server in ipairs(servers or error(errors.new("environment", problem or ""))) do
    if server.name:lower() == name:lower() and server.running then
      return server.pid
    end
  end
end

---`server start` succeeds on a server that runs already, which must not then be taken for ours.
---@private
---@return boolean
function Launch:has_met_stranger()
  return self.starter ~= nil and text.contains(self.starter.printed, "is already running")
end

---@param name string
function Launch:start_server(name)
  if not self:pid_of_server(name) then
    self.server = name
    self:start("server", { "server", "start", name, "--timeout", tostring(self.start_seconds) })
  end
  if not self.server or self:has_met_stranger() then
    local message = "the server %s runs already, and mcrun stops only what it started; "
      .. "attach with --bedd server=%s"
    errors.raise("environment", message, name, name)
  end
end

---@private
---@param starter BeddCommand
---@return string[]? words that stop the game, if it is ours and may still run
function Launch:stop_words(starter)
  local endpoint = self.endpoint
  if self.server then
    local pid = not self:has_met_stranger() and self:pid_of_server(self.server)
    local is_ours = pid and (not endpoint or pid == endpoint.pid)
    return is_ours and { "server", "stop", self.server } or nil
  elseif endpoint and discovery.is_superseded(endpoint, self.instance) then
    return nil
  end
  -- A game that came too late for BeDD.exe runs on, and only its notice names it.
  local pid = endpoint and endpoint.pid
    or ("\n" .. starter.printed):match("\nstarted .- %(pid (%d+)")
  return pid and { "stop", "--pid", tostring(pid) }
end

function Launch:stop()
  local starter = self.starter
  local _ <close> = task.on_exit(function()
    self.log:close()
    if starter then
      starter.process:stop()
    end
  end)
  local words = starter and self:stop_words(starter)
  if words then
    local _, problem, code = self:run(words)
    errors.need("stop the " .. self.id, not problem or HAS_ENDED[code], problem)
  end
end

return Launch
