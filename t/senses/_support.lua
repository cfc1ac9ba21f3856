-- What the tests of the player's senses share.
local bots = require "../bot/_support"
local items = require "../items/_support"

local support = { raises = items.refuses }

support.BRIEF = { timeout = 0.1 }

---Starts a server on Node, and gives its address for each release.
---@param script string
---@param releases string[]
---@return table<string, string> addresses
function support.node_server(script, releases)
  return (bots.node_server("../../senses/" .. script, releases))
end

---A survival player at the sandbox's spawn, facing north, alone on empty ground.
function support.reset()
  server:command("gamemode survival @a")
  server:command("tp @a 0.5 40 8.5 180 0")
  server:command("fill -4 40 2 4 43 12 air")
  server:command("kill @e[type=!player]")
  wait_until(function()
    return #client:entities() == 0
  end)
end

---Checks that a request, a POST if it has a body, is refused so, and gives the message.
---@return string
function support.refused(player, status, path, body)
  local options = { status = status }
  local reply = body and probe.post(player, path, body, options) or probe.get(player, path, options)
  assert_eq(reply.status, status)
  return reply.json.error.message
end

---@param list table[]
---@param field string
---@return any[] values
function support.pluck(list, field)
  local values = {}
  for index, item in ipairs(list) do
    values[index] = item[field]
  end
  return values
end

return support
