-- bot{} and bots(): more headless players, who leave when the test ends.
local Attempt = require "mcrun.test.attempt"
local Crowd = require "mcrun.game.crowd"
local Owner = require "mcrun.test.owner"
local Player = require "mcrun.api.player"
local Swarm = require "mcrun.api.swarm"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local operators = require "mcrun.game.operators"
local url = require "mcrun.game.url"

---@class JoinOptions
---@field name? string
---@field address? string
---@field version? string
---@field op? boolean
---@field timeout? number
---@field decline_packs? boolean

---@class SwarmOptions: JoinOptions
---@field rate? number

local OPTIONS = {
  name = "string",
  address = "string",
  version = "string",
  op = "boolean",
  timeout = "seconds",
  decline_packs = "boolean",
}

local SWARM_OPTIONS = { rate = "number" }
for option, kind in pairs(OPTIONS) do
  SWARM_OPTIONS[option] = kind
end
local JOINS_A_SECOND = 50

local bots = {}

local unnamed = 0

---@param game Game
---@param address? string
---@return Address
local function address_for(game, address)
  if address then
    local host, port = url.split_address(address)
    return host and { host = host, port = port }
      or arguments.refuse(address, "HOST:PORT", "a bot's address")
  elseif game.plan.address then
    -- Without `client`, whose login just before this one a proxy would throttle.
    return game.plan.address
  end
  game:ensure()
  return game.address
    or error(errors.new("unsupported", "a bot needs the game's address: attach with --address"))
end

---@param options JoinOptions
---@param crowd? Crowd
---@return Side
local function join(options, crowd)
  local game = Attempt.current.game
  unnamed = unnamed + (options.name and 0 or 1)
  local name = options.name or game.fresh_name and game.new_player_name() or ("Bot" .. unnamed)
  local address = address_for(game, options.address)
  if name == "server" or name == "client" or game.sides[name] and not game.sides[name].broken then
    errors.raise("misuse", "there already is a side named '%s'", name)
  elseif options.op then
    game:side("server")
  end

  local joined, side = xpcall(game.join, errors.catch, game, name, {
    name = name,
    address = address,
    version = options.version,
    timeout = options.timeout,
    decline_packs = options.decline_packs,
    crowd = crowd,
  })
  if not joined then
    -- The game runs, so being turned away is something that a test may expect.
    local failure = side --[[@as Failure]]
    error(failure.kind == "environment" and errors.new("script", failure.message) or failure)
  end
  local function leave()
    operators.revoke(game, side)
    side:close()
    game.sides[name] = nil
  end
  Owner.current().closers[leave] = true
  if options.op then
    operators.grant(game, side)
  end
  return side
end

---Joins one more headless player, and returns when it stands in the world.
---@param options? JoinOptions
---@return Player
function bots.one(options)
  local side = join(arguments.options(options, OPTIONS, "bot"))
  return Player.new(side.id, side)
end

---Joins many headless players, and returns when all stand in the world. `name` is followed by each
---one's number.
---@param count integer
---@param options? SwarmOptions
---@return Swarm
function bots.many(count, options)
  options = arguments.options(options, SWARM_OPTIONS, "bots")
  -- A game that has yet to start must not count as a slow join.
  if options.op or not options.address then
    Attempt.current.game:ensure()
  end
  local crowd, version = Crowd.new(), options.version
  return Swarm.gather(count, options.rate or JOINS_A_SECOND, function(index)
    local side = join({
      name = options.name and options.name .. index,
      address = options.address,
      version = version,
      op = options.op,
      timeout = options.timeout,
      decline_packs = options.decline_packs,
    }, crowd)
    -- The others need not ask the server again.
    version = side.state.release
    return Player.new(side.id, side)
  end)
end

return bots
