-- real_client{}: one more real client, which is stopped when the test ends.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Player = require "mcrun.api.player"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local operators = require "mcrun.game.operators"
local settings = require "mcrun.game.client.settings"
local task = require "mcrun.core.task"

local STARTED_MODES = { standalone = true, gradle = true, external = true }

---Also any key of an instance's client.
---@class RealClientOptions
---@field name string
---@field op? boolean

---@param options RealClientOptions
---@param instance Instance
---@return table overrides
local function read_overrides(options, instance)
  local written = { username = options.name }
  for key, value in pairs(options) do
    local is_empty_list = (key == "mods" or key == "args" or key == "jvmArgs")
      and type(value) == "table"
      and not next(value)
    if key ~= "name" and key ~= "op" then
      written[key] = is_empty_list and json.array() or value
    end
  end
  local is_read, overrides = xpcall(function()
    return settings.rule(instance.root)(json.decode(json.encode(written)), "real_client")
  end, errors.catch)
  if not is_read then
    errors.raise("misuse", "%s", overrides.message)
  end
  local client = settings.of(instance, overrides)
  overrides.mode = overrides.mode
    or (client.version or client.exe) and "standalone"
    or overrides.task and "gradle"
  if not STARTED_MODES[overrides.mode] then
    local message = "real_client needs a client to start: give it or the instance's client a "
      .. "root and a version, an exe, or a Gradle task of its own"
    errors.raise("unsupported", message)
  end
  return overrides
end

---@param game Game
---@param side Side
local function refuse_namesake(game, side)
  for id, other in pairs(game.sides) do
    if other ~= side and side.player and other.player == side.player then
      errors.raise("misuse", "%s plays as %s, and so does %s", side.id, side.player, id)
    end
  end
end

---Starts one more real client, and returns when it stands in the world.
---@param options RealClientOptions
---@return Player
local function real_client(options)
  arguments.check(options, "table", "real_client's options")
  local name = arguments.check(options.name, "string", "real_client's name")
  arguments.check(options.op or false, "boolean", "real_client's option 'op'")
  local game = Attempt.current.game
  if not game.plan.instance then
    errors.raise("unsupported", "real_client needs an instance (%s)", game.plan.label)
  end
  local overrides = read_overrides(options, game.plan.instance)
  game:ensure()
  for id, side in pairs(game.sides) do
    if id == name or side.player == name or name == "server" or name == "client" then
      errors.raise("misuse", "there already is a side or a player named '%s'", name)
    end
  end

  local clients = require "mcrun.game.client"
  local function leave()
    if game.sides[name] then
      operators.revoke(game, game.sides[name])
    end
    local crash = clients.close(game, name)
    if crash then
      game.on_crash(crash)
    end
  end
  local closers = Owner.current().closers
  closers[leave] = true
  local _ <close> = task.outside_deadlines()
  local side = clients.open(game, name, overrides)
  local has_arrived, failure = xpcall(clients.arrive, errors.catch, game, side)
  if not has_arrived then
    ---@cast failure Failure
    -- Being turned away is something that a test may expect.
    local is_refusal = failure.kind == "environment" and not (side.process and side.process.code)
    closers[leave] = nil
    leave()
    error(is_refusal and errors.new("script", failure.message, { log = failure.log }) or failure)
  end
  refuse_namesake(game, side)
  if options.op then
    game:side("server")
    operators.grant(game, side)
  end
  return Player.new(name, side)
end

return { real_client = real_client }
