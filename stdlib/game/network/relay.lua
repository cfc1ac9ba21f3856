-- The relay: a process of mcrun's own through which the members of a network reach each other, so
-- that a test can delay or cut any link. It is apart from the run, as a warm game outlives that,
-- and a busy script must not stall the network.
local Signal = require "mcrun.core.signal"
local json = require "mcrun.core.json"
local socket = require "mcrun.core.socket"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"

local CONNECT_SECONDS = 5
local TOKEN_SECONDS = 5
---A link that holds more than this back drops the connection, as a real one would in the end.
local MOST_HELD = 64 * 1024 * 1024

---@class Fault
---@field delay? number seconds, each way
---@field cut? "reset"|"silent"

---@class RelayLink
---@field target integer the port behind it
---@field listener Listener
---@field fault Fault
---@field changed Signal

---Carries one direction of a connection until that ends.
---@param link RelayLink
---@param from Connection
---@param to Connection
local function carry(link, from, to)
  local held, first, last, size = {}, 1, 0, 0
  from:listen(function(bytes)
    if first > last and not next(link.fault) then
      return to:write(bytes)
    end
    last, size = last + 1, size + #bytes
    held[last] = { bytes = bytes, at = system.now() }
    link.changed:notify()
  end, function()
    link.changed:notify()
  end)
  while link.fault.cut ~= "reset" and size <= MOST_HELD do
    local piece = held[first]
    local early = piece and piece.at + (link.fault.delay or 0) - system.now()
    if link.fault.cut or not piece and not from.ended then
      link.changed:wait()
    elseif not piece then
      return to:finish()
    elseif early > 0 then
      link.changed:wait(early)
    else
      to:write(piece.bytes)
      held[first], first, size = nil, first + 1, size - #piece.bytes
    end
  end
  from:close()
  to:close()
  link.changed:notify()
end

---@param link RelayLink
---@param caller Connection
local function serve(link, caller)
  local _ <close> = caller
  local callee <close> = link.fault.cut ~= "reset"
      and socket.connect("127.0.0.1", link.target, CONNECT_SECONDS)
    or nil
  if callee then
    local back = task.spawn(carry, link, callee, caller)
    carry(link, caller, callee)
    back:finish()
  end
end

---Takes a run's orders, a line of JSON each. Its faults end with its connection.
---@param links table<string, RelayLink>
---@param token string
---@param run Connection
local function obey(links, token, run)
  local _ <close> = run
  local function set(link, fault)
    link.fault = fault
    link.changed:notify()
  end
  if run:read_line(TOKEN_SECONDS) ~= token then
    return
  end
  local line = run:read_line()
  while line do
    local order = json.decode(line)
    set(links[order.link], order.fault)
    -- So that a link is cut by the time that the run hears so.
    task.sleep(0)
    run:write("done\n")
    line = run:read_line()
  end
  for _, link in pairs(links) do
    set(link, {})
  end
end

---Prints the ports, and never returns.
---@param targets table<string, integer> ports, by the name of the link
---@param token string
return function(targets, token)
  local links, ports = {}, {}
  for name, target in pairs(targets) do
    local link = { target = target, fault = {}, changed = Signal.new() }
    link.listener = socket.listen(function(caller)
      task.spawn(serve, link, caller)
    end)
    links[name], ports[name] = link, link.listener.port
  end
  local control <close> = socket.listen(function(run)
    task.spawn(obey, links, token, run)
  end)
  io.write(json.encode { control = control.port, ports = ports }, "\n")
  io.flush()
  while true do
    task.park()
  end
end
