-- The driver of a proxy or a service: its log, and its input.
local Stream = require "mcrun.core.stream"
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local socket = require "mcrun.core.socket"

local driver = { name = "service", routes = {}, has_own_commands = true }

local CONNECT_SECONDS = 5
local MOST_LINES = 1000

---@class ServiceOptions
---@field address Address
---@field password? string
---@field process? Process nil when it is attached
---@field output? Output

---@class ServiceState: ServiceOptions
---@field side Side
---@field stop_listening? fun()

---@param side Side
---@param options ServiceOptions
---@return ServiceState? state, string? problem
function driver.open(side, options)
  local state = setmetatable({ side = side }, { __index = options }) --[[@as ServiceState]]
  if options.output then
    side.log = side.log or Stream.new()
    state.stop_listening = options.output:listen(function(line)
      side:logged { message = line }
    end)
    return state
  end
  local host, port = options.address.host, options.address.port
  local connection <close>, problem = socket.connect(host, port, CONNECT_SECONDS)
  return connection and state,
    problem and ("nothing answers at %s:%d: %s"):format(host, port, problem)
end

---@param state ServiceState
function driver.close(state)
  if state.stop_listening then
    state.stop_listening()
  end
end

function driver.sync() end

---@param state ServiceState
local function need_process(state)
  if not state.process then
    route.refuse(
      501,
      "UNSUPPORTED",
      "mcrun did not start it, and so has neither its input nor its log"
    )
  end
end

driver.routes["/status"] = function(state)
  local host, port = state.address.host, state.address.port
  return {
    side = "service",
    address = ("%s:%d"):format(host, port),
    port = port,
    pid = state.process and state.process.pid,
  }
end

driver.routes["/input"] = function(state, input)
  need_process(state)
  state.process:write(read.text(input, "line") .. "\n")
  return {}
end

driver.routes["/command"] = function()
  route.refuse(
    501,
    "UNSUPPORTED",
    "its replies cannot be told from its log; use :send() and :wait_log()"
  )
end

driver.routes["/log/tail"] = function(state, input)
  need_process(state)
  local lines, log = json.array(), state.side.log
  for index, line in
    ipairs(log:after(log.last - read.query_integer(input, "n", 1, MOST_LINES, 100)))
  do
    lines[index] = line.entry
  end
  return { lines = lines }
end

return driver
