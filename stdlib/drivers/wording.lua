-- Recognises vanilla's messages by their English wording, which is what a dedicated server logs.
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"
local vanilla = require "mcrun.host.vanilla"

local wording = {}

---@alias Outcome "ok"|"unchanged"|"failed"|"invalid"|"unknown"

---@class Wording
---@field key string
---@field outcome Outcome what it says of a command
---@field subject? string the command that a success belongs to, as the keys name it
---@field pieces string[] the text around its arguments
---@field weight integer the length of that text

---A wording with less text of its own, such as "%s: %s", counts only for its own command.
local LEAST_WEIGHT = 7

---What a key means: the first rule that matches, and nothing if none does.
local RULES = {
  { "invalid", [[^command\.(unknown|expected|exception)|^commands\.generic\.(usage|syntax)]] },
  { "invalid", [[^commands\.generic\.(notFound|num|boolean|parameter|blockstate|selector_)]] },
  {
    "unknown",
    [[\.(usage|description|context)\b|^argument\.entity\.selector\.(all|near|rand|self)]],
  },
  { "unknown", [[^commands\.(banlist\.entry\.unknown|test\.(coordinates|summary$))]] },
  {
    "unchanged",
    [[^clear\.failed|^commands\.(clear\.failure|difficulty\.failure|setblock\.noChange]]
      .. [[|(clone|deop|fill|op|setblock)\.failed|forceload\.(added|removed)\.failure)]],
  },
  { "failed", [[^(arguments?|command|parsing|permissions|predicate|slot|item_modifier)\.]] },
  { "failed", [[^(advancement|particle|recipe)\.]] },
  {
    "failed",
    [[^commands\..*((?i)fail|error|invalid|unknown|not_?found|too_?(big|far|lo|many|small)]]
      .. [[|longName|already]]
      .. [[|unchanged|duplicate|overlap|invulnerable|expected|exception|outOfWorld|mismatch|cannot]]
      .. [[|cant|unsupported|unspecified|readOnly|permission|disallowed|wrong|does_not|dontHave]]
      .. [[|(?-i)\.no(t?[_A-Z]|op|rule)|\.null|sameT|same_t|schedule\.macro|spectate\.self]]
      .. [[|data\.get\.multiple|trigger\.disabled|function\.skipped|generic\.)]],
  },
  { "ok", [[^commands\.]] },
}

---Refusals that are not in the game data: those of 1.13, of Bukkit and of RCON.
local OTHERS = {
  ["Nothing changed, %s"] = "unchanged",
  ['Unknown command. Type "%s" for help.'] = "invalid",
  ["An internal error occurred while attempting to perform this command"] = "failed",
  ["Unexpected exception while parsing console command %s"] = "failed",
  ["Command exception: %s"] = "failed",
  ["Error executing: %s (%s)"] = "failed",
}

---By first word, and under "" those that begin with an argument.
---@type table<string, Wording[]>?
local index

---@param message string
---@return string
local function first_word(message)
  return message:match("^(%S+) ") or ""
end

---@param key string
---@param pattern string
---@return Outcome
local function outcome_of(key, pattern)
  if text.starts_with(pattern, "Nothing changed") and key ~= "commands.enchant.failed" then
    return "unchanged"
  end
  for _, rule in ipairs(RULES) do
    if rule.regex:find(key) then
      return rule[1]
    end
  end
  return "unknown"
end

---@param into table<string, Wording[]>
---@param key string
---@param pattern string
---@param outcome Outcome
local function add(into, key, pattern, outcome)
  local pieces = {}
  for piece in (pattern:gsub("%%%d*%$?s", "\0") .. "\0"):gmatch("(%Z*)%z") do
    pieces[#pieces + 1] = piece:gsub("%%%%", "%%")
  end
  local weight, word = #table.concat(pieces), first_word(pieces[1])
  if outcome ~= "unknown" then
    local subject = outcome == "ok" and key:match("^commands%.([^.-]+)") or nil
    into[word] = into[word] or {}
    table.insert(
      into[word],
      { key = key, outcome = outcome, subject = subject, pieces = pieces, weight = weight }
    )
  end
end

---@return table<string, Wording[]>
local function build_index()
  local built = {}
  for _, rule in ipairs(RULES) do
    rule.regex = re.compile(rule[2])
  end
  for name, pattern in pairs(vanilla.wordings()) do
    local key = name:match("^[^#]*")
    for line in pattern:gmatch("[^\n]+") do
      add(built, key, line, outcome_of(key, pattern))
    end
  end
  for pattern, outcome in pairs(OTHERS) do
    add(built, "", pattern, outcome)
  end
  return built
end

---@param pieces string[]
---@param message string
---@return string[]? arguments
local function fit(pieces, message)
  if #pieces == 1 or not text.starts_with(message, pieces[1]) then
    return message == pieces[1] and {} or nil
  end
  local arguments, start, ending = {}, #pieces[1] + 1, pieces[#pieces]
  for position = 2, #pieces - 1 do
    local first, last = message:find(pieces[position], start, true)
    if not first then
      return nil
    end
    arguments[position - 1], start = message:sub(start, first - 1), last + 1
  end
  local stop = #message - #ending
  arguments[#pieces - 1] = message:sub(start, stop)
  return stop + 1 >= start and message:sub(stop + 1) == ending and arguments or nil
end

---@param candidate Wording
---@param best? Wording
---@return boolean
local function is_better(candidate, best)
  if not best or candidate.weight ~= best.weight then
    return not best or candidate.weight > best.weight
  end
  return candidate.key < best.key
end

---The wording that explains most of a message.
---@param message string
---@param subject? string only this command's successes count; any command's without it
---@return Wording? found, string[] arguments in the order of the text
function wording.recognise(message, subject)
  index = index or build_index()
  local best, best_arguments = nil, {}
  local word = first_word(message)
  for _, candidates in ipairs { index[""], word ~= "" and index[word] or nil } do
    for _, candidate in ipairs(candidates) do
      local is_eligible = subject and candidate.subject == subject
        or not (subject and candidate.subject) and candidate.weight >= LEAST_WEIGHT
      local arguments = is_eligible
        and is_better(candidate, best)
        and fit(candidate.pieces, message)
      if arguments then
        best, best_arguments = candidate, arguments
      end
    end
  end
  return best, best_arguments
end

---Parts a run of messages after each whose wording has no arguments.
---@param run string
---@return string[]
function wording.split(run)
  index = index or build_index()
  local messages, start = {}, 1
  while start <= #run do
    local length = 0
    for _, candidate in ipairs(index[run:match("^(%S+) ", start)] or {}) do
      local whole = #candidate.pieces == 1 and candidate.pieces[1]
      if whole and #whole > length and run:sub(start, start + #whole - 1) == whole then
        length = #whole
      end
    end
    -- A space or a stop shows that the message goes on.
    local is_parted = length > 0 and not run:find("^[%s,.:;]", start + length)
    local stop = is_parted and start + length - 1 or #run
    messages[#messages + 1], start = run:sub(start, stop), stop + 1
  end
  return messages
end

---Whether vanilla has a wording for the success of a command.
---@param subject string
---@return boolean
function wording.has_success(subject)
  index = index or build_index()
  for _, candidates in pairs(index) do
    for _, candidate in ipairs(candidates) do
      if candidate.subject == subject then
        return true
      end
    end
  end
  return false
end

return wording
