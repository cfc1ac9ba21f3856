-- The driver of a Redis: a service that takes commands, as redis-cli sends them.
local errors = require "mcrun.core.errors"
local read = require "mcrun.drivers.input"
local service = require "mcrun.drivers.service"
local socket = require "mcrun.core.socket"
local text = require "mcrun.core.text"

local driver = { name = "redis", routes = {}, has_own_commands = true }
driver.close, driver.sync = service.close, service.sync
for path, handler in pairs(service.routes) do
  driver.routes[path] = handler
end

local ANSWER_SECONDS = 30
local DEEPEST = 32

---@param connection Connection
---@return string line with its "\r"
local function next_line(connection)
  local line, problem = connection:read_line(ANSWER_SECONDS)
  return line or error(errors.new("script", "Redis did not answer: " .. problem))
end

---Reads one reply into a flat list of its values.
---@param connection Connection
---@param values string[]
---@param depth integer
---@return string kind the reply's first character
local function read_reply(connection, values, depth)
  local kind, rest = next_line(connection):match("^([-+:$*])(.*)\r$")
  local count = math.tointeger(tonumber(rest))
  if not kind or depth > DEEPEST or (kind == "$" or kind == "*") and not count then
    errors.raise("script", "what answered is no Redis")
  elseif kind == "*" then
    for _ = 1, count do
      read_reply(connection, values, depth + 1)
    end
  elseif kind == "$" then
    local lines, length = {}, -1
    while count >= 0 and length <= count do
      lines[#lines + 1] = next_line(connection)
      length = length + #lines[#lines] + 1
    end
    values[#values + 1] = table.concat(lines, "\n"):sub(1, count)
  else
    values[#values + 1] = rest
  end
  return kind
end

---On a connection of its own, so that a restart or a cancelled call leaves nothing out of step.
---@param state ServiceOptions
---@param line string
---@return string kind, string[] values
local function ask(state, line)
  local connection <close>, problem =
    socket.connect(state.address.host, state.address.port, ANSWER_SECONDS)
  if not connection then
    error(errors.new("script", "Redis does not answer: " .. problem))
  end
  local values = {}
  if state.password then
    connection:write(("*2\r\n$4\r\nAUTH\r\n$%d\r\n%s\r\n"):format(#state.password, state.password))
    if read_reply(connection, values, 0) == "-" then
      errors.raise("script", "Redis refused the password: %s", values[1])
    end
  end
  values = {}
  connection:write(line .. "\r\n")
  return read_reply(connection, values, 0), values
end

---@param side Side
---@param options ServiceOptions
---@return ServiceState? state, string? problem
function driver.open(side, options)
  local answered, kind, values = xpcall(ask, errors.catch, options, "PING")
  if not answered and errors.is_fatal(kind) then
    error(kind)
  elseif not answered or kind == "-" then
    return nil, answered and values[1] or tostring(kind)
  end
  return service.open(side, options)
end

driver.routes["/command"] = function(state, input)
  local line = read.text(input, "cmd")
  if line:find("[\r\n]") or not line:find("^%s*%a") then
    read.refuse("a Redis command is one line, and begins with its name")
  end
  local kind, values = ask(state, line)
  local output = text.valid(table.concat(values, "\n"))
  local is_invalid = output:find("^ERR unknown")
    or output:find("^ERR wrong number")
    or output:find("^ERR Protocol")
  return {
    outcome = kind ~= "-" and "ok" or is_invalid and "invalid" or "failed",
    result = kind == ":" and math.tointeger(tonumber(output)) or nil,
    output = output,
  }
end

return driver
