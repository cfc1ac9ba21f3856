-- Waits for the servers' next tick, which is when they deal with a connection that has closed.
local calls = require "mcrun.game.calls"
local task = require "mcrun.core.task"

local TICK_SECONDS = 0.05
local POLL_SECONDS = 0.01
---A world that is frozen, or paused for want of players, never gets there.
local PATIENCE_SECONDS = 0.5

---@param server Side
---@return integer? ticks nil if it does not tell
local function game_time(server)
  local has_answered, status = pcall(calls.get, server, "/status")
  task.checkpoint()
  return has_answered and status.gameTime or nil
end

---@param game Game
---@return Side[]
local function servers_of(game)
  local servers = {}
  for id, side in pairs(game.sides) do
    local member = game:member(id)
    local is_server = id == "server" or member and member.role == "server"
    servers[#servers + 1] = is_server and not side.broken and side or nil
  end
  return servers
end

---@param game Game
return function(game)
  local servers, before = servers_of(game), {}
  for index, server in ipairs(servers) do
    before[index] = game_time(server)
  end
  local began = task.now()
  for index, server in ipairs(servers) do
    local deadline = began + (before[index] and PATIENCE_SECONDS or 2 * TICK_SECONDS)
    while task.now() < deadline and (not before[index] or game_time(server) == before[index]) do
      task.sleep(POLL_SECONDS)
    end
    if task.now() < deadline and server.state and server.driver.finish_tick then
      server.driver.finish_tick(server.state)
    end
  end
end
