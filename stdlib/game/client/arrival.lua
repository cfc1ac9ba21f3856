-- Takes a real client from its menu into a world, and says why if it does not get there.
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local locator = require "mcrun.game.locator"
local screens = require "mcrun.game.client.screens"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local url = require "mcrun.game.url"

local arrival = {}

local BACKUP_CHOICES = {
  'set "backup": "skip" in the instance\'s client, to open the world without a backup',
  'set "backup": "do", to back it up first',
  "press a button in the game's window",
}

---The game waits for a person's decision on these.
local QUESTIONS = {
  BackupConfirmScreen = true,
  CodeOfConductScreen = true,
  ConfirmScreen = true,
  PackConfirmScreen = true,
}
local DEAD_ENDS = {
  AlertScreen = true,
  DatapackLoadFailureScreen = true,
  DisconnectedScreen = true,
  ModMismatchDisconnectedScreen = true,
  RecoverWorldDataScreen = true,
}

---@param snapshot Snapshot
---@return string reason what a screen says, without its buttons
function arrival.reason_on(snapshot)
  local lines, said = {}, { [""] = true }
  local function add(line)
    lines[#lines + 1], said[line] = not said[line] and text.plain(line) or nil, true
  end
  add(snapshot.title or "")
  for _, widget in ipairs(snapshot.widgets or {}) do
    add(not locator.is_button(widget) and widget.label or "")
  end
  return lines[1] and table.concat(lines, ": ") or snapshot.screen --[[@as string]]
end

---Puts it to the user, once: whether a world needs a backup is not for mcrun to decide.
---@param client RealClient
---@return string question
function arrival.raise_backup_question(client)
  local question = ("the %s asks whether to back up the world first"):format(client.side.id)
  if not client.has_asked then
    client.has_asked = true
    local choices = table.concat(BACKUP_CHOICES, "\n")
    timeline.emit { kind = "question", topic = "backup", text = question, choices = choices }
  end
  return question
end

---Waits for a person only where one can be.
---@param client RealClient
---@param snapshot Snapshot
local function ask(client, snapshot)
  local question = ("the %s waits for an answer on %s"):format(
    client.side.id,
    screens.describe(snapshot)
  )
  if snapshot.screen == "BackupConfirmScreen" then
    question = arrival.raise_backup_question(client)
      .. "; "
      .. table.concat(BACKUP_CHOICES, ", or ", 1, 2)
  end
  if client.is_unseen or not system.is_terminal(io.stdin) then
    errors.raise("environment", "%s", question)
  end
  timeline.note("%s; or %s", question, BACKUP_CHOICES[3])
end

---The player exists before the terrain does, behind a loading screen.
---@param client RealClient
---@param goal string
---@param doubt? string why it may never have left its menu
local function await_terrain(client, goal, doubt)
  local side, asked, has_left_menu = client.side, {}, doubt ~= nil
  screens.watch(side, client.settings.connectTimeoutSec, goal, function(snapshot, status)
    local name = snapshot.screen or ""
    if DEAD_ENDS[name] or name == "TitleScreen" and has_left_menu then
      local reason = DEAD_ENDS[name] and arrival.reason_on(snapshot)
        or doubt
        or "it is back at its menu"
      errors.raise("environment", "the %s could not %s: %s", side.id, goal, reason)
    elseif status.inWorld then
      side.player = status.player
      return not screens.LOADING[name] and not snapshot.overlay
    elseif QUESTIONS[name] and not asked[name] then
      asked[name] = true
      ask(client, snapshot)
    end
    has_left_menu = has_left_menu or name ~= "TitleScreen"
  end)
end

---@param game Game
---@param player string
---@return boolean
local function is_online(game, player)
  for _, server in ipairs(game:servers()) do
    for word in calls.command(server, "list").output:gsub("^[^:]*:", ""):gmatch("[%w_]+") do
      if word == player then
        return true
      end
    end
  end
  return false
end

---@param client RealClient
local function leave_world(client)
  local side = client.side
  calls.send(side, { method = "POST", path = "/world/leave" })
  screens.watch(side, client.settings.connectTimeoutSec, "leave its world", function(_, status)
    return not status.inWorld
  end)
end

---@param client RealClient
---@param game Game
function arrival.join(client, game)
  local side, address = client.side, game.address --[[@as Address]]
  local status = calls.get(side, "/status")
  -- A client that is in some other world would be tested there, away from the server's mods.
  if status.inWorld and not is_online(game, status.player) then
    timeline.note("the %s was in another world, and leaves it", side.id)
    leave_world(client)
  end
  calls.post(side, "/connect", { host = address.host, port = address.port })
  await_terrain(client, ("join %s:%d"):format(address.host, address.port))
end

---@param client RealClient
---@param name string of a folder in the game's saves/; a flat world is made if there is none
function arrival.open_world(client, name)
  local side, settings, doubt = client.side, client.settings, nil
  if not calls.get(side, "/status").inWorld then
    -- Nobody needs asking about a world that mcrun made.
    local backup = settings.world == true and "skip" or settings.backup
    local query = { name = name, mode = "flat", reuse = true, backup = backup }
    local answer = side:request {
      side = side.id,
      method = "POST",
      route = "/world/singleplayer",
      path = url.target("/world/singleplayer", query),
      timeout = settings.connectTimeoutSec,
    }
    -- The probe gives up on a render thread that is busy for 10 s, but the world goes on loading.
    doubt = answer.status ~= 200 and tostring(answer) or nil
  end
  await_terrain(client, "open its world", doubt)
end

return arrival
