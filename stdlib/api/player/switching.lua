-- A player behind a proxy: which backend holds it, and going to another.
local Attempt = require "mcrun.test.attempt"
local Server = require "mcrun.api.server"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local re = require "mcrun.core.re"
local sides = require "mcrun.api.sides"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---@class PlayerSwitching: SideHandle
local Player = {}

---Velocity hands a command to the backend if it comes within 50 ms of the last.
local COMMAND_GAP = 0.055

local UNKNOWN_COMMAND =
  re.compile [[^Unknown (?:or incomplete )?command|^You do not have permission]]
local WHEREABOUTS = re.compile [[^You are currently connected to "?(.+?)"?\.\s*(?:\n|$)]]

---How Velocity, BungeeCord and Gate begin a refusal.
local REFUSAL = re.compile(table.concat({
  [[^You are already (?:connected|trying to connect) to]],
  [[^Already connecting to]],
  [[^(?:Unable to|Could not|Can't) connect]],
  [[^The specified server .*does not exist]],
  [[^Server ".*" doesn't exist]],
  [[^Kicked whilst connecting]],
  [[^You were kicked from]],
  [[^You don't have permission to access]],
}, "|"))

---When each player may next send a command, and what its proxy last said.
---@type table<Side, {free_at?: number, arrivals?: integer, server?: string}>
local notes = setmetatable({}, { __mode = "k" })

---@param side Side
local function await_turn(side)
  notes[side] = notes[side] or {}
  local left = (notes[side].free_at or 0) - task.now()
  if left > 0 then
    task.sleep(left)
  end
end

---Sends a command that is meant for the proxy.
---@param side Side
---@param line string
---@return fun(): Line[] answers the chat since then
local function tell_proxy(side, line)
  local network = Attempt.current.game.network
  if not side.chat then
    errors.raise("unsupported", "%s cannot read its chat, where a proxy answers", side.id)
  end
  await_turn(side)
  side:sync()
  local position = side.chat.last
  if not network or network:entry().is_attached then
    notes[side].free_at = task.now() + COMMAND_GAP
  end
  calls.post(side, "/command", { cmd = line })
  return function()
    if side.polled then
      side:sync()
    end
    return side.chat:after(position)
  end
end

---@param lines Line[]
---@param ... Regex
---@return Line? line the first that one of them matches
local function find_line(lines, ...)
  for _, line in ipairs(lines) do
    for _, pattern in ipairs { ... } do
      if not line.echo and pattern:find(line.text) then
        return line
      end
    end
  end
end

---@param lines Line[]
---@return string
local function last_words(lines)
  return lines[1] and "the last line of chat is: " .. lines[#lines].text or "nothing came in chat"
end

---@param side Side
---@return table status
local function status_if_linked(side)
  local status = calls.get(side, "/status")
  if status.disconnectReason then
    errors.raise("script", "%s is not connected: %s", side.id, status.disconnectReason)
  end
  return status
end

---@param side Side
---@return string name
local function ask_proxy(side)
  local arrivals, noted = status_if_linked(side).arrivals, notes[side]
  if arrivals and noted and noted.arrivals == arrivals then
    return noted.server
  end
  local answers = tell_proxy(side, "server")
  local line = waits.poll(waits.DEFAULT_TIMEOUT, function()
    return find_line(answers(), WHEREABOUTS, UNKNOWN_COMMAND)
  end)
  local name = line and re.match(line.text, WHEREABOUTS) or nil
  if not name then
    local message = "this run has no backends to ask where %s is, and /server does not tell: %s"
    errors.raise("unsupported", message, side.id, line and line.text or last_words(answers()))
  end
  notes[side].arrivals, notes[side].server = arrivals, name
  await_turn(side)
  return name --[[@as string]]
end

---Two backends list a player until the one that it has left has noticed.
---@param side Side
---@return string[] names, "backend"|"proxy" witness
local function holders_of(side)
  local game = Attempt.current.game
  local backends = game.network and game:servers() or {}
  if not backends[1] then
    return { ask_proxy(side) }, "proxy"
  end
  local player, names = side.player or status_if_linked(side).player, {}
  for _, backend in ipairs(backends) do
    for _, online in ipairs(Server.new(backend.id):players()) do
      names[#names + 1] = online == player and backend.id or nil
    end
  end
  return names, "backend"
end

---@param names string[]
---@return string
local function describe(names)
  return names[1] and "it is on " .. table.concat(names, " and ") or "no running backend lists it"
end

---The backend that holds the player. The backends say so; where the run has none, the proxy does.
---@return string name, "backend"|"proxy" witness
function Player:server()
  local side, names, witness = sides.resolve(self), nil, nil
  -- Longer than asking the proxy may take, which has more to say about its silence.
  local name = waits.poll(waits.DEFAULT_TIMEOUT + 1, function()
    status_if_linked(side)
    names, witness = holders_of(side)
    return #names == 1 and names[1] or nil
  end)
  if not name then
    errors.raise("script", "cannot tell where %s is: %s", side.id, describe(names or {}))
  end
  ---@cast name string
  ---@cast witness -nil
  return name, witness
end

---Goes to another backend with /server, and returns when the player stands in its world.
---@param name string
---@param options? {timeout?: number}
function Player:switch(name, options)
  if not arguments.check(name, "string", "a server's name"):find("^%S+$") then
    arguments.refuse(name, "word", "a server's name")
  end
  options = arguments.options(options, { timeout = "seconds" }, "switch")
  local side, timeout = sides.resolve(self), options.timeout or waits.DEFAULT_TIMEOUT
  local before, answers, names = status_if_linked(side).arrivals, nil, nil

  local has_arrived = waits.poll(timeout, function()
    answers = answers or tell_proxy(side, "server " .. name)
    local status, refusal = status_if_linked(side), find_line(answers(), REFUSAL, UNKNOWN_COMMAND)
    if refusal then
      errors.raise("script", "%s could not switch to %s: %s", side.id, name, refusal.text)
    elseif not status.inWorld or before and status.arrivals == before then
      return false
    end
    names = holders_of(side)
    return #names == 1 and names[1]:lower() == name:lower()
  end)
  if not has_arrived then
    errors.raise(
      "script",
      "%s has not reached %s after %s: %s; %s",
      side.id,
      name,
      text.duration(timeout),
      names and describe(names) or "it has entered no new world",
      last_words(answers and answers() or {})
    )
  end
end

return Player
