-- Tests share the world, so the game rules and the clock are put back as each found them. Whatever
-- command a test sends, by any side or route, is seen here first.
local Attempt = require "mcrun.test.attempt"
local calls = require "mcrun.game.calls"
local commands = require "mcrun.game.commands"
local json = require "mcrun.core.json"
local rules = require "mcrun.game.rules"
local task = require "mcrun.core.task"

local undo = {}

local USUAL_RATE = "20"

---@class Task
---@field is_undoing? boolean

---What each owner has changed already.
---@type table<Owner, table<string, true>>
local changed = setmetatable({}, { __mode = "k" })

---@param server Side
---@return string ticks a second, as `tick rate` takes them
function undo.tick_rate(server)
  local rate = commands.try_all(server, { "tick query" }):match("Target tick rate: (%d+[.,]?%d*)")
  return rate and rate:gsub(",", ".") or USUAL_RATE
end

---@param server Side
---@return string[]?
local function rate_as_it_is(server)
  return { "tick rate " .. undo.tick_rate(server) }
end

---@param server Side
---@return string[]?
local function freeze_as_it_is(server)
  -- A freeze also ends a sprint or steps that are left over.
  return { "tick freeze", not calls.get(server, "/status").frozen and "tick unfreeze" or nil }
end

---@param line string
---@return string? setting that the command changes
---@return (fun(server: Side): string[]?)? snapshot gives the commands that would bring it back
local function change_in(line)
  local command = line:match("^%s*/?(.*)"):gsub("^minecraft:", "")
  -- Bukkit has rules for each world.
  local world = ""
  while command:find("^execute .-%f[%S]run ") do
    local clauses, rest = command:match("^execute( .-)%f[%S]run +(.*)")
    local dimension = clauses:match(".* in (%S+)")
    world = dimension and ("execute in %s run "):format(dimension) or world
    command = rest:gsub("^minecraft:", "")
  end
  local rule = command:match("^gamerule +([%w_.:/-]+) +%S")
  local verb = command:match("^tick +(%l+)")
  if rule then
    local query = ("%sgamerule %s"):format(world, rule:gsub("^minecraft:", ""))
    return query,
      function(server)
        local value = rules.read(server, query)
        return value and { query .. " " .. value }
      end
  elseif verb == "rate" then
    return "rate", rate_as_it_is
  elseif verb and verb ~= "query" then
    return "freeze", freeze_as_it_is
  end
end

---@param game Game
---@param owner Owner
---@param server Side
---@param list string[]
local function at_end(game, owner, server, list)
  local function put_back()
    local running = task.current()
    running.is_undoing = true
    -- A server that refused the test's command refuses these too.
    commands.try_all(server, list)
    running.is_undoing = nil
  end
  owner.closers[function()
    game:once_up(server, put_back)
  end] = true
end

---@param game Game
---@param sender Side
---@return Side[] servers of Java Edition that a side's command may reach
local function reached_by(game, sender)
  local servers = {}
  for _, server in ipairs(game:servers()) do
    if server == sender then
      servers = { server }
      break
    end
    servers[#servers + 1] = game.sides[sender.id] and not game:member(sender.id) and server or nil
  end
  local name = servers[1] and servers[1].driver.name
  return (name == "probe" or name == "console") and servers or {}
end

---Notes how things stand that a request is about to change.
---@param sender Side
---@param body string of a request that carries a command
function undo.foresee(sender, body)
  local running, attempt = task.current(), Attempt.current
  local owner = attempt and not running.is_undoing and running.context.owner
  local fields = owner and (body:find("gamerule") or body:find("tick ")) and json.parse(body)
  local line = type(fields) == "table" and (fields.cmd or tostring(fields.message):match("^/.*"))
  local setting, snapshot = change_in(type(line) == "string" and line or "")
  if not snapshot or not owner then
    return
  end
  changed[owner] = changed[owner] or {}
  for _, server in ipairs(reached_by(attempt.game, sender)) do
    local key = server.id .. " " .. setting
    local list = not changed[owner][key] and snapshot(server)
    -- Another task may have come first meanwhile.
    if list and not changed[owner][key] then
      changed[owner][key] = true
      at_end(attempt.game, owner, server, list)
    end
  end
end

return undo
