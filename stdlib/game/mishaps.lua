-- Deaths, kicks and exits, and whether the test caused or expects them.
local json = require "mcrun.core.json"
local timeline = require "mcrun.core.timeline"

local mishaps = {}

---@alias MishapKind "death"|"kick"|"exit"

---@class Mishap
---@field side Side
---@field kind MishapKind
---@field message string

local EVERYONE = "*"

---What a command can be blamed for.
---@type table<string, MishapKind[]>
local CAUSES = {
  kill = { "death" },
  damage = { "death" },
  kick = { "kick" },
  ban = { "kick" },
  stop = { "kick", "exit" },
}

---@type Mishap[]
local happened = {}
---@type table<string, true> by kind and name
local allowed = {}

function mishaps.forget()
  happened, allowed = {}, {}
end

---@param kind MishapKind
---@param who? string a player's or a side's name; everyone without it
function mishaps.allow(kind, who)
  allowed[kind .. " " .. (who or EVERYONE):lower()] = true
end

---@param side Side
---@param kind MishapKind
---@return boolean
function mishaps.is_allowed(side, kind)
  for _, who in ipairs { EVERYONE, side.id, side.player } do
    if allowed[kind .. " " .. who:lower()] then
      return true
    end
  end
  return false
end

---Allows what the command in a request's body is meant to cause.
---@param body string
---@return string? verb
function mishaps.allow_for_command(body)
  local fields = json.parse(body)
  local line = type(fields) == "table" and (fields.cmd or tostring(fields.message):match("^/.*"))
  if type(line) ~= "string" then
    return nil
  end
  line = line:match("^/?execute .* run (.*)") or line
  local verb, target = line:gsub("^/?minecraft:", ""):match("^/?(%S*) *([%w_]*)")
  local negated, entity_type = line:gsub("minecraft:", ""):match("[%[,] *type *= *(!?)([%w_:#]+)")
  local spares_players = entity_type and (negated == "!") == (entity_type == "player")
  for _, kind in ipairs(not spares_players and CAUSES[verb] or {}) do
    mishaps.allow(kind, target ~= "" and target or nil)
  end
  return verb
end

---@param side Side
---@param kind MishapKind
---@param message string
function mishaps.report(side, kind, message)
  happened[#happened + 1] = { side = side, kind = kind, message = message }
  timeline.emit { kind = kind, side = side.id, message = message }
  timeline.activity:notify()
end

---Takes one off the record.
---@param side Side
---@param kind MishapKind
---@return Mishap?
function mishaps.take(side, kind)
  for index, mishap in ipairs(happened) do
    if mishap.side == side and mishap.kind == kind then
      return table.remove(happened, index)
    end
  end
end

---@param kind? MishapKind
---@return string? description of the first that nobody caused or expects
function mishaps.unexpected(kind)
  for _, mishap in ipairs(happened) do
    if
      mishap.kind == (kind or mishap.kind) and not mishaps.is_allowed(mishap.side, mishap.kind)
    then
      local what = mishap.kind == "death" and "died" or "was disconnected"
      return ("%s %s: %s"):format(mishap.side.player or mishap.side.id, what, mishap.message)
    end
  end
end

return mishaps
