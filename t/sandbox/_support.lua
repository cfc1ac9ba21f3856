-- What the sandbox's tests share.
local support = {}

function support.state(name)
  return probe.get(server, "/player/state", { query = { player = name } }).data
end

function support.act(name, body)
  return probe.post(server, "/action/" .. name, body).data
end

function support.inventory(op, body)
  body = body or {}
  body.op = op
  return support.act("inventory", body)
end

---How many items of a kind the players hold.
function support.held(item)
  return server:try(("clear @a %s 0"):format(item)).result
end

function support.block(x, y, z, dimension)
  local query = { x = x, y = y, z = z, dim = dimension }
  return probe.get(server, "/world/block", { query = query }).data
end

function support.count(selector)
  return server:try("execute if entity " .. selector).result
end

---An empty-handed survival player at spawn, with nothing built around it.
function support.reset()
  server:command "execute in overworld run tp @a 0.5 40 8.5 180 0"
  server:command "gamemode survival @a"
  server:command "fill -4 40 -4 48 46 7 air"
  server:command "execute in the_nether run fill -4 40 -4 8 46 7 air"
  server:command "kill @e[type=!player]"
  support.inventory "close"
  server:command "clear @a"
  support.inventory("set-selected", { slot = 0 })
end

return support
