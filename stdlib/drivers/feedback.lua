-- What the messages of a command say about it.
local Side = require "mcrun.game.side"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local vanilla = require "mcrun.host.vanilla"
local wording = require "mcrun.drivers.wording"

local feedback = {}

local LONGEST_QUOTE = 80

---The name under which the translation keys know a command, where it is not its own.
local SUBJECTS = {
  ["ban-ip"] = "banip",
  ["pardon-ip"] = "pardonip",
  loot = "drop",
  msg = "message",
  tell = "message",
  tp = "teleport",
  w = "message",
  xp = "experience",
}

---When a command says several things, the gravest counts.
local GRAVITY = { unknown = 0, unchanged = 1, ok = 2, failed = 3, invalid = 4 }

---Vanilla's commands that have no message for their success.
local SILENT = { say = true, tellraw = true, me = true, help = true, ["return"] = true }

---@type table<string, true> by side and command
local doubted = {}

---@class Message
---@field text string without colour codes
---@field is_red? boolean which is how Minecraft marks a failure

---What `execute store` caught of a command.
---@class Stored
---@field success? boolean nil if it never ran, as behind a condition that did not hold
---@field result integer

---The command that does the work, as the translation keys name it.
---@param command string
---@return string
function feedback.subject(command)
  local verb = command:gsub("^/?minecraft:", ""):match("^/?(%S*)")
  local inner = verb == "execute" and command:match(" run (.*)")
  return inner and feedback.subject(inner) or SUBJECTS[verb] or verb:match("^[^-]*")
end

---@param messages Message[]
---@return string
function feedback.join(messages)
  local texts = {}
  for index, message in ipairs(messages) do
    texts[index] = message.text
  end
  return table.concat(texts, "\n")
end

---Vanilla's RCON puts nothing between two messages, so they are parted where a known one ends.
---@param reply string
---@return Message[]
function feedback.of_reply(reply)
  local messages = {}
  for line in reply:gmatch("[^\r\n]+") do
    local is_red = line:find("^§[c4]") ~= nil
    for _, message in ipairs(wording.split(text.plain(line))) do
      messages[#messages + 1] = { text = message, is_red = is_red }
    end
  end
  return messages
end

---@param message Message
---@param subject string
---@return Outcome
local function outcome_of(message, subject)
  if Side.quotes_bad_command(message.text) then
    return "invalid"
  end
  local found = wording.recognise(message.text, subject)
  if not found then
    return message.is_red and "failed" or "unknown"
  end
  -- Finding nobody suits a kill, but a teleport of nobody has failed.
  local is_spared = subject == "kill" and found.key == "argument.entity.notfound.entity"
  return is_spared and "unchanged" or found.outcome
end

---It is `ok` only on the game's word: the command's own wording of success, or what it returned.
---@param command string
---@param messages Message[]
---@param stored? Stored
---@return Outcome
function feedback.outcome(command, messages, stored)
  local subject, outcome = feedback.subject(command), "unknown"
  for _, message in ipairs(messages) do
    local said = outcome_of(message, subject)
    outcome = GRAVITY[said] > GRAVITY[outcome] and said or outcome
  end
  if not stored or outcome == "invalid" or outcome == "failed" then
    return outcome
  elseif stored.success == false then
    return outcome == "unchanged" and outcome or "failed"
  elseif stored.result ~= 0 then
    return "ok"
  end
  -- A mod that prints an error and returns 0 has not thrown, which the game calls a success.
  return #messages == 0 and "unchanged" or outcome
end

---Says, once for each command of a mod or a plugin, that its failure would go unnoticed.
---@param side Side
---@param command string
---@param outcome Outcome
function feedback.note_doubt(side, command, outcome)
  local subject = feedback.subject(command)
  local key = side.id .. " " .. subject
  if outcome ~= "unknown" or doubted[key] then
    return
  end
  doubted[key] = true
  if not SILENT[subject] and not wording.has_success(subject) then
    local message = "mcrun cannot tell whether '%s' worked on %s; check its output or its effect"
    timeline.note(message, text.shorten(command, LONGEST_QUOTE), side.id)
  end
end

---@param messages string one or more lines
---@param subject string
---@param key string a Lua pattern
---@return string[]? arguments of the first message with such a key
---@return string key
function feedback.find(messages, subject, key)
  for start, line in messages:gmatch("()([^\n]+)") do
    local found = wording.recognise(line, subject)
    if found and found.key:find(key) then
      -- Before 1.21.5 a line break in a string was printed as it is.
      local is_open = found.subject == "data" and not vanilla.parse_snbt(line:match(": (.*)") or "")
      local _, arguments =
        wording.recognise(is_open and messages:sub(start --[[@as integer]]) or line, subject)
      return arguments, found.key
    end
  end
  return nil, ""
end

---The value that `data get` printed.
---@param messages string
---@return string? snbt
function feedback.data(messages)
  local arguments = feedback.find(messages, "data", "%.query$")
  return arguments and arguments[#arguments]
end

---The reply to `list`.
---@param messages string
---@return string[]? names, integer? capacity
function feedback.players(messages)
  local count, capacity, listed = ("\n" .. messages):match(
    "\nThere are (%d+)[ ofamx/]+(%d+) players online:%s*([^\n]*)"
  )
  if not count then
    return nil
  end
  local names = {}
  for name in (count == "0" and "" or listed):gmatch("[^,]+") do
    names[#names + 1] = name:gsub(" %([%x-]+%)$", ""):match("^%s*(.-)%s*$")
  end
  return #names == tonumber(count) and names or nil, tonumber(capacity, 10)
end

return feedback
