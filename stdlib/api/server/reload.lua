-- Reloading data packs. The game skips a file that it cannot load, and only its log says so.
local Attempt = require "mcrun.test.attempt"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local commands = require "mcrun.game.commands"
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local next_tick = require "mcrun.test.next_tick"
local re = require "mcrun.core.re"
local server_folder = require "mcrun.game.server_folder"
local server_launch = require "mcrun.game.server"
local sides = require "mcrun.api.sides"
local streams = require "mcrun.api.streams"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

---@class Server
local Server = {}

local OPTIONS = { ignore = "table", timeout = "seconds" }
local RELOAD_SECONDS = 120
local MOST_SHOWN, LONGEST_LINE = 10, 400

local GRAVE_LEVELS = { ERROR = true, FATAL = true, SEVERE = true }
---Some faults of a pack are only warnings.
local GRAVE_WARNING = re.compile [[^(Failed to|Couldn't|Could not|Invalid|Found .*problem)]]
local TRACE_LINE = re.compile [[^(\s+at |\s+\.\.\. |Caused by: |[\w.$]+(Exception|Error)(: |$))]]

---@param lines Line[]
---@return Line[] complaints each with its trace, which some logs give line by line
local function complaints_in(lines)
  local complaints, open = {}, nil
  for _, line in ipairs(lines) do
    local level = line.entry and line.entry.level
    if open and TRACE_LINE:find(line.text) then
      open.text = open.text .. "\n" .. line.text
    elseif GRAVE_LEVELS[level] or level == "WARN" and GRAVE_WARNING:find(line.text) then
      open = { text = line.text }
      complaints[#complaints + 1] = open
    else
      open = nil
    end
  end
  return complaints
end

---@param complaint Line
---@return string line with the innermost cause
local function summary_of(complaint)
  local headline, cause = complaint.text:match("^([^\n]*)\n?([^\n]*)")
  cause = (complaint.text:match(".*\nCaused by: ([^\n]*)") or cause):gsub("^[%w.$]+Exception: ", "")
  return text.shorten(cause ~= "" and headline .. ": " .. cause or headline, LONGEST_LINE)
end

---The command holds the server's thread until all is loaded.
---@param side Side
---@param seconds number
---@return string output
local function reload(side, seconds)
  local command = side.is_bukkit and "minecraft:reload" or "reload"
  local is_answered, result =
    xpcall(calls.post_command, errors.catch, side, { cmd = command }, seconds)
  if not is_answered and text.contains(tostring(result), "the call is still running") then
    -- The agent has given up on it, and the next tick shows that it is over.
    local tick = calls.get(side, "/status").tick
    local is_over = waits.poll(seconds, function()
      return calls.get(side, "/status").tick ~= tick
    end)
    return is_over and "" or error(result)
  elseif not is_answered then
    error(result)
  elseif result.outcome == "invalid" then
    errors.raise("unsupported", "%s does not have vanilla's command 'reload'", side.id)
  elseif result.outcome == "failed" and not feedback.find(result.output, "reload", "failure$") then
    commands.raise(side, command, result)
  end
  return result.output
end

---Reloads the data packs, the run's own as they are on disk now. Fails if the game logs an error
---meanwhile, and counts as a check.
---@param options? {ignore?: (string|Regex)[], timeout?: number} `ignore` excuses lines of the log
function Server:reload(options)
  options = arguments.options(options, OPTIONS, "reload")
  local side, game, excuses = sides.resolve(self), Attempt.current.game, {}
  for index, needle in ipairs(options.ignore or {}) do
    streams.check_needle(needle)
    excuses[index] = streams.matcher(needle)
  end
  if not side.log then
    errors.raise("unsupported", "only a log shows a pack's errors, and %s has none", side.id)
  end
  local member, program = game:member(side.id), game.programs.running[side.id]
  if member and program then
    server_folder.add_datapacks(member, server_folder.world_of(program.launch.folder))
  end

  local since = streams.mark()
  local output = reload(side, options.timeout or RELOAD_SECONDS)
  -- The functions of #minecraft:load run in the next tick.
  next_tick(game)
  local problems = {}
  for _, line in ipairs(complaints_in(streams.lines_since(side, "log", since))) do
    local problem = summary_of(line) ---@type string?
    for _, excuse in ipairs(excuses) do
      problem = not excuse(line) and problem or nil
    end
    problems[#problems + 1] = problem
  end
  if feedback.find(output, "reload", "failure$") then
    table.insert(problems, 1, "the game has kept the old data")
  end
  local lost = member and server_launch.missing_datapack(member, side)
  problems[#problems + 1] = lost and lost .. " is not enabled any more" or nil
  if problems[1] then
    local shown = table.concat(problems, "\n  ", 1, math.min(#problems, MOST_SHOWN))
    local more = #problems > MOST_SHOWN and ("\n  and %d more"):format(#problems - MOST_SHOWN) or ""
    checks.fail(("the reload had errors:\n  %s%s"):format(shown, more))
  end
  checks.held()
end

return Server
