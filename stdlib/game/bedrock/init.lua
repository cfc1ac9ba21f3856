-- The sides of a game on Bedrock: started through BeDD.exe, or attached to.
local Launch = require "mcrun.game.bedrock.launcher"
local Turns = require "mcrun.core.turns"
local discovery = require "mcrun.game.bedrock.discovery"
local drivers = require "mcrun.drivers.bedd"
local errors = require "mcrun.core.errors"
local operators = require "mcrun.game.operators"
local player = require "mcrun.drivers.bedd.player"
local screen = require "mcrun.drivers.bedd.screen"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

---@class Bedrock
---@field private game Game
---@field package launches table<string, BedrockLaunch> by side
---@field private joins Turns
local Bedrock = {}
Bedrock.__index = Bedrock

---@class Game
---@field bedrock? Bedrock

---@param game Game
---@return Bedrock
function Bedrock.of(game)
  if not game.bedrock then
    local self = setmetatable({ game = game, launches = {}, joins = Turns.new() }, Bedrock)
    game.bedrock = self
    game:at_end(function()
      local stops = {}
      for id in pairs(self.launches) do
        stops[#stops + 1] = function()
          self:stop(id)
        end
      end
      task.all(stops)
    end)
  end
  return game.bedrock
end

---Ends a side's game, if mcrun started it.
---@param id string
function Bedrock:stop(id)
  local launch = self.launches[id]
  self.launches[id] = nil
  if launch then
    launch:stop()
  end
end

---A client that was only kicked is still good for the next test.
---@param side? Side
---@return boolean
local function is_connected(side)
  local state = side and not side.is_stopping and side.state
  return state and not state.is_closing and not state.link.ended or false
end

---Starts a side's game, or attaches to it.
---@param id string
---@param wanted table a BedrockClient, or the server of a BedrockPlan
---@return Side
function Bedrock:open(id, wanted)
  local game, kind = self.game, id == "server" and "server" or "client"
  local side = game:side_to_open(id, drivers[kind]) or game.sides[id]
  side:close()
  self:stop(id)
  local endpoint
  if wanted.attach then
    endpoint = discovery.find(kind, wanted.attach, game.plan.instance)
  else
    local launch = Launch.new(id, game.plan.instance)
    self.launches[id] = launch
    if kind == "server" then
      launch:start_server(wanted.name)
    else
      launch:start_client(wanted)
    end
    endpoint = launch.endpoint
  end
  side:open { endpoint = endpoint, is_ours = not wanted.attach }
  return side
end

---@param server? BeddState
---@return table<string, true> names
local function players_on(server)
  local names = {}
  for _, online in ipairs(server and server.link:call({ op = "server" }).players or {}) do
    names[online.name] = true
  end
  return names
end

---A client does not know its player's name, so that is the one which the server gains.
---@param side Side
---@param server? BeddState
---@param seconds number
local function join(side, server, seconds)
  local before, gained = players_on(server), {}
  player.join(side.state, side.state.address, seconds)
  screen.soon(function()
    for name in pairs(players_on(server)) do
      gained[#gained + 1] = not before[name] and name or nil
    end
    return gained[1] or side.player or not server
  end)
  side.player = not gained[2] and gained[1] or side.player
end

---Brings a client to where the run's clients belong: its server, or else the title screen.
---@param side Side
function Bedrock:arrive(side)
  local game, state = self.game, side.state
  local instance, server = game.plan.instance, game.sides.server and game.sides.server.state
  local seconds = Launch.seconds_for(instance)
  if state.stays and not side.has_strayed or not state.is_ours then
    return
  end
  state.address = instance and instance.bedrock.join
    or server and { host = "127.0.0.1", port = server.link:call({ op = "server" }).port }
  local has_arrived = task.within(seconds, function()
    -- It listens long before it has loaded.
    screen.soon(function()
      return player.world(state).topScreen ~= ""
    end, math.huge)
    if state.address then
      self.joins:take(function()
        join(side, server, seconds)
      end)
    end
  end)
  if not has_arrived then
    local deed = state.address and "join its server" or "show a screen"
    errors.raise("environment", "%s did not %s within %s", side.id, deed, text.duration(seconds))
  end
end

---Brings up whichever sides of the plan are not running, and brings the client back.
function Bedrock:start()
  local game, opens = self.game, {}
  local wanted = game.plan.bedrock --[[@as BedrockPlan]]
  if game.plan.instance and not game.is_prepared then
    require("mcrun.game.preparation").run(game)
    game.is_prepared = true
  end
  local began, client = system.now(), game.sides.client
  if wanted.server and not is_connected(game.sides.server) then
    -- The client may not have noticed yet that its server has gone.
    if is_connected(client) then
      client.state.stays = nil
    end
    opens[1] = function()
      timeline.emit { kind = "starting", side = "server" }
      timeline.ready(self:open("server", wanted.server), began)
    end
  end
  if wanted.client and not is_connected(client) then
    opens[#opens + 1] = function()
      timeline.emit { kind = "starting", side = "client" }
      client = self:open("client", wanted.client)
    end
  end
  task.all_or_none(opens)
  if wanted.client then
    client.broken = nil
    self:arrive(client)
    if opens[1] and client.player then
      operators.grant(game, client)
    end
    timeline.ready(client, began)
  end
end

return Bedrock
