-- The probe driver, for a client that mcrun has put into a world: it notices when that is undone.
local arrival = require "mcrun.game.client.arrival"
local probe_driver = require "mcrun.drivers.probe"
local task = require "mcrun.core.task"

local driver = { name = probe_driver.name }

local LOOK_SECONDS = 0.2

---A scenario that calls these moves the client itself.
local MOVES = { ["/connect"] = true, ["/world/leave"] = true, ["/world/singleplayer"] = true }

---@class ClientState: ProbeState
---@field watcher Task
---@field looks integer how many have begun
---@field seen integer the latest of them that was answered

---@param side Side
---@param snapshot Snapshot
local function notice(side, snapshot)
  local client = side.real_client --[[@as RealClient]]
  local is_playing = client.has_arrived or client.has_strayed
  if snapshot.screen == "BackupConfirmScreen" then
    arrival.raise_backup_question(client)
  elseif not side.polled then
    return
  elseif snapshot.screen == "DisconnectedScreen" and client.has_arrived then
    client.has_arrived = false
    side:lost(arrival.reason_on(snapshot))
  elseif snapshot.screen == "DeathScreen" and is_playing and not side.dead then
    side:died(arrival.reason_on(snapshot))
  elseif not snapshot.screen and side.dead then
    side:emit("respawn")
  end
end

---Without an event feed, a kick or a death shows only on the screen.
---@param state ClientState
local function look(state)
  state.looks = state.looks + 1
  local number = state.looks
  local answer = not state.side.broken and state.link:get("/ui/snapshot")
  -- A reply that a later one has overtaken would bring back a death that is over.
  if answer and answer.status == 200 and type(answer.data) == "table" and number > state.seen then
    state.seen = number
    notice(state.side, answer.data)
  end
end

---Ends a test's waits with the cause, though they ask the client nothing.
---@param state ClientState
local function watch(state)
  while state.side.polled do
    task.sleep(LOOK_SECONDS)
    if state.side.real_client.has_arrived then
      look(state)
    end
  end
end

---@param side Side
---@param options {url: string, token: string}
---@return ProbeState? state, string? problem
function driver.open(side, options)
  local state, problem = probe_driver.open(side, options)
  if state then
    ---@cast state ClientState
    state.looks, state.seen = 0, 0
    state.watcher = task.spawn(watch, state)
  end
  return state, problem
end

---@param state ClientState
function driver.close(state)
  state.watcher:cancel()
  probe_driver.close(state)
end

---@param state ClientState
function driver.sync(state)
  probe_driver.sync(state)
  look(state)
end

---@param state ClientState
---@param request Request
---@return Reply
function driver.pass(state, request)
  local client = state.side.real_client --[[@as RealClient]]
  client.has_quit = client.has_quit or request.route == "/quit"
  if client.has_arrived and MOVES[request.route] then
    client.has_arrived, client.has_strayed = false, true
  end
  local answer = probe_driver.pass(state, request)
  if request.route == "/action/respawn" then
    look(state)
  end
  return answer
end

return driver
