-- What the bot's tests share.
local sides = require "mcrun.api.sides"
local timeline = require "mcrun.core.timeline"

local support = {}

local NODE_SERVERS = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "../servers/node/"

support.NODE_SERVERS = NODE_SERVERS

---All of a matrix during a soak, else its sample.
---@generic T
---@param all T[]
---@param sample T[]
---@return T[]
function support.matrix(all, sample)
  return os.getenv("MCRUN_SOAK") and all or sample
end

---Starts a server of t/servers/node, and gives its address for each version.
---@param script string
---@param versions string[]
---@return table<string, string> addresses, Child process
function support.node_server(script, versions)
  local command = { "node", NODE_SERVERS .. script, table.unpack(versions) }
  command.ready = "READY ([0-9 ]+)$"
  local process = spawn(command)
  local next_port = process.ready:gmatch("%d+")
  local addresses = {}
  for _, version in ipairs(versions) do
    addresses[version] = "127.0.0.1:" .. next_port()
  end
  return addresses, process
end

---@param hex string spaces are passed over
---@return string bytes
function support.unhex(hex)
  return (
    hex:gsub("%s*(%x%x)%s*", function(digits)
      return string.char(tonumber(digits, 16))
    end)
  )
end

---The binding behind a player, for what would wait or take too long as a request.
function support.host_player(player)
  return sides.resolve(player).state.link.player
end

---Gives a list that fills with the timeline's events of one kind until the test ends.
---@param kind string
---@return table[]
function support.watch(kind)
  local events, is_watching = {}, true
  timeline.listen(function(event)
    events[#events + 1] = is_watching and event.kind == kind and event or nil
  end)
  defer(function()
    is_watching = false
  end)
  return events
end

---Checks that a request, a POST if it has a body, is refused so, and gives the message.
---@return string
function support.refused(player, status, code, path, body)
  local options = { status = status }
  local reply = body and probe.post(player, path, body, options) or probe.get(player, path, options)
  assert_eq({ reply.status, reply.json.error.code }, { status, code })
  return reply.json.error.message
end

function support.walk(player, body)
  body.mode = "walk"
  return probe.post(player, "/action/move", body).data
end

---A survival player at the sandbox's spawn, facing north, with nothing built around it.
function support.reset()
  server:command("gamemode survival @a")
  server:command("execute in overworld run tp @a 0.5 40 8.5 180 0")
  server:command("fill -8 40 0 8 50 12 air")
end

return support
