-- The run's end of the relay: where each link listens, and its faults.
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local secrets = require "mcrun.core.secrets"
local socket = require "mcrun.core.socket"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local ANSWER_SECONDS = 10

---@class Links
---@field private game Game
---@field private ports table<string, integer> by the link's name
---@field private used table<string, true> those that somebody was told about
---@field private program Program
---@field private control? Connection
---@field private orders integer
---@field private answers integer
local Links = {}
Links.__index = Links

---@param from string
---@param to string
---@return string
local function name_of(from, to)
  return from .. " to " .. to
end

---@param game Game
---@return Launch
local function launch_for(game)
  local targets = {}
  for _, to in ipairs(game.members) do
    for _, from in ipairs { { id = "client" }, table.unpack(game.members) } do
      local is_ours = from ~= to and not from.is_attached and not to.is_attached
      targets[name_of(from.id, to.id)] = is_ours and to.port or nil
    end
  end
  local environment =
    { MCRUN_RELAY = json.encode(targets), MCRUN_RELAY_TOKEN = secrets.new_token() }
  return {
    command = { system.binary(), "_relay" },
    environment = environment,
    folder = "/",
    ready = "^{.*}$",
    used = {},
  }
end

---@param game Game
---@return Links
function Links.new(game)
  local self = setmetatable({ game = game, orders = 0, answers = 0 }, Links)
  self.program = game.programs:start("links", function()
    return launch_for(game)
  end, function(message, log)
    game.on_crash(errors.new("environment", message, { log = log, frames = {} }))
  end)
  -- In the launch, which a warm game keeps.
  self.used = (self.program.launch --[[@as {used: table}]]).used
  self.ports = json.decode(self.program.ready --[[@as string]]).ports
  return self
end

---@param from string
---@param to string
---@return integer
function Links:port(from, to)
  self.used[name_of(from, to)] = true
  return self.ports[name_of(from, to)]
end

---A link that nobody uses is refused: a fault in it would change nothing, and the test would pass.
---@param one string
---@param other? string without it, anyone
---@return string[] names of the links between them, in either direction
function Links:between(one, other)
  local names = {}
  for _, name in ipairs(text.sorted_keys(self.used)) do
    local from, to = name:match("^(%S+) to (%S+)$")
    local is_meant = from == one and to == (other or to) or to == one and from == (other or from)
    names[#names + 1] = is_meant and name or nil
  end
  if not names[1] then
    local message = "there is no link between %s and %s; these exist: %s"
    errors.raise(
      "misuse",
      message,
      one,
      other or "anyone",
      table.concat(text.sorted_keys(self.used), ", ")
    )
  end
  return names
end

---@private
---@return Connection
function Links:connect()
  local port = json.decode(self.program.ready --[[@as string]]).control
  local control = errors.need("reach the relay", socket.connect("127.0.0.1", port, ANSWER_SECONDS))
  control:write(self.program.launch.environment.MCRUN_RELAY_TOKEN .. "\n")
  control:listen(function(bytes)
    self.answers = self.answers + select(2, bytes:gsub("\n", ""))
  end)
  self.game:at_end(function()
    control:close()
  end)
  return control
end

---Returns when the fault is in force.
---@param name string
---@param fault Fault
function Links:set(name, fault)
  local control = self.control or self:connect()
  self.control, self.orders = control, self.orders + 1
  local order = self.orders
  control:write(json.encode { link = name, fault = fault } .. "\n")
  local is_done = control.changed:await(function()
    return self.answers >= order
  end, ANSWER_SECONDS)
  errors.need("change the link " .. name, is_done, control.ended or "the relay does not answer")
  local what = fault.cut and "cut"
    or fault.delay and "delay " .. text.duration(fault.delay)
    or "restore"
  timeline.emit { kind = "fault", link = name, fault = what }
end

return Links
