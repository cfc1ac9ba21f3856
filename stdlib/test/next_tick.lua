-- Waits for a server's next tick, which is when it deals with a connection that has closed.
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

---@param server Side
return function(server)
  local before = game_time(server)
  if not before then
    return task.sleep(2 * TICK_SECONDS)
  end
  local deadline = task.now() + PATIENCE_SECONDS
  repeat
    task.sleep(POLL_SECONDS)
  until game_time(server) ~= before or task.now() > deadline
end
