-- Talks to `mcrun mcp` line by line, as a client that is written from the specification.
local harness = require "../_harness"
local tables = require "mcrun.core.tables"

local Client = {}
Client.__index = Client

Client.META = {
  ["io.modelcontextprotocol/protocolVersion"] = "2026-07-28",
  ["io.modelcontextprotocol/clientCapabilities"] = {},
}

---Takes what `harness.start` does.
function Client.start(options)
  table.insert(options, 1, "mcp")
  local run = harness.start(options)
  return setmetatable({ run = run, process = run.process, count = 0, notes = {} }, Client)
end

---The next line, which must be JSON.
function Client:receive()
  return json.decode((self.process:expect("^.+$", { timeout = 60 })))
end

function Client:exchange(line)
  self.process:send(type(line) == "string" and line or json.encode(line))
  return self:receive()
end

---@return integer id
function Client:send(method, params)
  self.count = self.count + 1
  params = params or {}
  params._meta = params._meta or Client.META
  self.process:send(
    json.encode { jsonrpc = "2.0", id = self.count, method = method, params = params }
  )
  return self.count
end

---The next response, which must be to this request.
function Client:response(id)
  local message = self:receive()
  while message.method do
    table.insert(self.notes, message)
    message = self:receive()
  end
  assert_eq(message.id, id)
  return message
end

function Client:request(method, params)
  return self:response(self:send(method, params))
end

function Client:cancel(id)
  local params = { requestId = id }
  self.process:send(
    json.encode { jsonrpc = "2.0", method = "notifications/cancelled", params = params }
  )
end

---@return string text, table result
function Client:call(name, arguments)
  local response = self:request("tools/call", { name = name, arguments = arguments })
  assert_eq(response.error, nil)
  local said = response.result.content[1].text
  local is_green = said:find("^ok") or said:find("^pass")
  assert(name == "more" or response.result.isError == not is_green, said)
  return said, response.result
end

---Sends Lua, and returns when it runs.
---@return integer id
function Client:begin(code)
  local meta = tables.merge({ progressToken = 1 }, Client.META)
  local arguments = { code = "log 'begun'; " .. code }
  local id = self:send("tools/call", { name = "lua", arguments = arguments, _meta = meta })
  repeat
  until self:receive().params.message == "begun"
  return id
end

function Client:lua(code)
  return (self:call("lua", { code = code }))
end

---The processes that descend from one, by id, with their command lines.
function Client.descendants(pid, found)
  found = found or {}
  for child in (harness.read(("/proc/%d/task/%d/children"):format(pid, pid)) or ""):gmatch("%d+") do
    found[tonumber(child)] = harness.read("/proc/" .. child .. "/cmdline") or ""
    Client.descendants(tonumber(child), found)
  end
  return found
end

function Client.await_end(processes)
  assert(next(processes))
  wait_until(function()
    for pid, command in pairs(processes) do
      assert(not harness.is_alive(pid), command)
    end
  end, { timeout = 30 })
end

return Client
