-- A test's `requires`: what the game must have, or the test is skipped.
local calls = require "mcrun.game.calls"
local commands = require "mcrun.game.commands"
local errors = require "mcrun.core.errors"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local versions = require "mcrun.game.versions"

local needs = {}

---Those that a side's /status can list. A misspelt one would skip its test for ever.
local CAPABILITIES = [[action block_extra chat chat_read client_ui command core craft dialog entity
  events heard hud inventory net packets player player_action png world]]

---@param game Game
---@param has fun(side: Side): any
---@return boolean
local function any_side(game, has)
  game:ensure()
  for _, id in ipairs { game.server_id, "client" } do
    if game.sides[id] and has(game.sides[id]) then
      return true
    end
  end
  return false
end

---@param game Game
---@return Side?
local function server_of(game)
  game:ensure()
  return game.sides[game.server_id]
end

---@alias Need fun(game: Game): string? gives what is lacking

---@param name string
---@return Need
local function capability(name)
  return function(game)
    local is_there = any_side(game, function(side)
      return tables.lists(calls.get(side, "/status").capabilities, name)
    end)
    return not is_there and "no side has this capability" or nil
  end
end

---@param path string
---@return Need
local function route(path)
  return function(game)
    local is_there = any_side(game, function(side)
      local listed, own = calls.get(side, "/status").routes, side.driver.routes
      -- A probe that lists none may have any, and the test will show.
      return tables.lists(listed, path) or not listed and (not own or own[path])
    end)
    return not is_there and "no side has this route" or nil
  end
end

---@param id string
---@return Need
local function mod(id)
  return function(game)
    local is_there = any_side(game, function(side)
      for _, loaded in ipairs(side.driver.name ~= "bot" and calls.get(side, "/mods").mods or {}) do
        if loaded.id:lower() == id:lower() then
          return true
        end
      end
    end)
    return not is_there and "it is not loaded" or nil
  end
end

---@param has fun(server: Side): any
---@return Need
local function of_server(has)
  return function(game)
    local server = server_of(game)
    if not server then
      return "this run has no server"
    end
    return not has(server) and "the server lacks it" or nil
  end
end

---@param name string
---@return Need
local function command(name)
  return of_server(function(server)
    -- Without a `help` there is no telling, and the test will show.
    return commands.try(server, "help " .. name).outcome ~= "failed"
      or server.is_bukkit
        and text.contains(calls.command(server, "bukkit:help " .. name).output, "Help: /" .. name)
  end)
end

---@param least string
---@return Need
local function release(least)
  return function(game)
    local own
    any_side(game, function(side)
      own = calls.get(side, "/status").version
      return own
    end)
    return own and versions.is_at_least(own, least) == false and "the game is " .. own or nil
  end
end

---@type table<string, Need>
local NAMED = {
  bot = function(game)
    return game.plan.client_mode ~= "bot" and "the client is not the bot" or nil
  end,
  real_client = function(game)
    local plan = game.plan
    local is_real = plan.has_real_client or plan.probes.client or (plan.bedrock or {}).client
    return not is_real and "this run has none" or nil
  end,
  log = of_server(function(server)
    return server.log ~= nil
  end),
  ticks = of_server(function(server)
    return commands.try(server, "tick query").outcome ~= "invalid"
  end),
}
for name in CAPABILITIES:gmatch("%S+") do
  NAMED[name] = capability(name)
end

local FORMS = {
  ["^(/%S*)$"] = route,
  ["^mod:(%S+)$"] = mod,
  ["^command:(%S+)$"] = command,
  ["^minecraft *>= *(%d+%.%d[%d.]*)$"] = release,
}

---Raises if there is no such requirement.
---@param written string
---@return Need
function needs.parse(written)
  for pattern, make in pairs(FORMS) do
    local subject = written:match(pattern)
    if subject then
      return make(subject)
    end
  end
  local message = "'%s' is no capability, nor /ROUTE, mod:ID, command:NAME or minecraft>=VERSION%s"
  return NAMED[written]
    or error(errors.new("misuse", message:format(written, text.suggestion(written, NAMED))))
end

---Skips the test unless the game has them all.
---@param game Game
---@param required string[]
function needs.check(game, required)
  for _, written in ipairs(required) do
    local lack = needs.parse(written)(game)
    if lack then
      errors.raise("skip", "it requires %s, and %s", written, lack)
    end
  end
end

return needs
