-- What the probe's tests share.
local bots = require "../bot/_support"

local support = {}

support.root = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "../.."

function support.get(path, query)
  return probe.get(server, path, { query = query }).data
end

function support.act(name, body)
  return probe.post(server, "/action/" .. name, body).data
end

---Checks that a request, a POST if it has a body, is refused with this status and code.
function support.refused(status, code, path, body)
  return bots.refused(server, status, code, path, body)
end

function support.player_name()
  return support.get("/player/state").name
end

function support.block_at(x, y, z)
  return support.get("/world/block", { x = x, y = y, z = z })
end

---Summons an entity near the player and gives its id.
function support.summon(kind)
  server:command(("execute at @p run summon %s ~2 ~ ~"):format(kind))
  local found = support.get("/entity/list").entities[1]
  assert_eq(found.type, "entity.minecraft." .. kind)
  return found.id
end

---An empty-handed survival player at spawn, with nothing built around it.
function support.reset()
  server:command("execute in overworld run tp @a 0.5 40 8.5 180 0")
  server:command("gamemode survival @a")
  server:command("fill -8 40 -8 8 45 7 air")
  server:command("kill @e[type=!player]")
  server:command("clear @a")
  support.act("inventory", { op = "set-selected", slot = 0 })
end

return support
