-- The probe driver, for a client that mcrun has put into a world: it notices when that is undone.
local arrival = require "mcrun.game.client.arrival"
local probe_driver = require "mcrun.drivers.probe"

local driver = { name = probe_driver.name, open = probe_driver.open, close = probe_driver.close }

---A scenario that calls these moves the client itself.
local MOVES = { ["/connect"] = true, ["/world/leave"] = true, ["/world/singleplayer"] = true }

---The probe has no events, so a kick shows only on the screen.
---@param side Side
function driver.look(side)
  local client = side.real_client --[[@as RealClient]]
  local answer = side.state and not side.broken and side.state.link:get("/ui/snapshot")
  local snapshot = answer and answer.status == 200 and answer.data or {}
  if snapshot.screen == "BackupConfirmScreen" then
    arrival.raise_backup_question(client)
  elseif snapshot.screen == "DisconnectedScreen" and client.has_arrived then
    client.has_arrived = false
    side:lost(arrival.reason_on(snapshot))
  elseif snapshot.screen == "DeathScreen" then
    side.dead = true
  end
end

---@param state ProbeState
function driver.sync(state)
  probe_driver.sync(state)
  driver.look(state.side)
end

---@param state ProbeState
---@param request Request
---@return Reply
function driver.pass(state, request)
  local client = state.side.real_client --[[@as RealClient]]
  client.has_quit = client.has_quit or request.route == "/quit"
  if client.has_arrived and MOVES[request.route] then
    client.has_arrived, client.has_strayed = false, true
  end
  return probe_driver.pass(state, request)
end

return driver
