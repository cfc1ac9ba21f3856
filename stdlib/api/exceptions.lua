-- assert_no_exceptions()
local Attempt = require "mcrun.test.attempt"
local arguments = require "mcrun.core.arguments"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local exceptions = require "mcrun.game.exceptions"
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"

local globals = {}

local SHOWN_TRACES = 3
local OPTIONS = { ignore = "string|userdata|table", side = "string|table", start = "boolean" }

---@class ExceptionOptions
---@field ignore? string|Regex|(string|Regex)[] found in the trace, or the name of the mod
---@field side? string|SideHandle only this one
---@field start? boolean false leaves out what was thrown while the game started

---@param ignore? string|Regex|(string|Regex)[]
---@return (string|Regex)[]
local function needles_of(ignore)
  local needles = type(ignore) == "table" and ignore or { ignore }
  for _, needle in pairs(needles) do
    if arguments.check(needle, "string|userdata", "what to ignore") == "" then
      errors.raise("misuse", 'assert_no_exceptions was given "" to ignore, which is everything')
    end
  end
  return needles
end

---@param exception Event
---@param needles (string|Regex)[]
---@return boolean
local function is_ignored(exception, needles)
  for _, needle in pairs(needles) do
    if type(needle) ~= "string" and needle:find(exception.trace) then
      return true
    elseif
      type(needle) == "string"
      and (needle == exception.mod or text.contains(exception.trace, needle))
    then
      return true
    end
  end
  return false
end

---@param only? string|SideHandle
---@return Side[] sides whose log mcrun sees
local function sides_to_check(only)
  local game, list = Attempt.current.game, {}
  game:ensure()
  game:sync()
  exceptions.watch_all(game)
  local wanted = only and sides.find(only)
  for _, id in ipairs(text.sorted_keys(game.sides)) do
    local side = game.sides[id]
    local view = side == (wanted or side) and exceptions.view_of(side)
    if view == "broken" then
      errors.raise("script", "lines of %s's log were lost, and may have held an exception", id)
    end
    list[#list + 1] = view and side or nil
  end
  -- A client that is clean says nothing of a server that cannot be seen.
  local unseen = wanted or game.sides[game.server_id]
  if not list[1] or unseen and not exceptions.view_of(unseen) then
    errors.raise(
      "unsupported",
      "assert_no_exceptions needs the log of %s: let mcrun start the game, or attach with --probe",
      unseen and unseen.id or "a side"
    )
  end
  return list
end

---@param exception Event
---@return string
local function show(exception)
  return ("%s%s%s%s:\n%s"):format(
    exception.side,
    exception.count > 1 and (", %d times"):format(exception.count) or "",
    exception.at_start and ", while starting" or "",
    exception.mod and ", from " .. exception.mod or "",
    text.indent(exception.trace, "  ")
  )
end

---Fails if the game has logged an exception in this test, or while it started.
---@param options? ExceptionOptions
function globals.assert_no_exceptions(options)
  options = arguments.options(options, OPTIONS, "assert_no_exceptions")
  local needles, found, total = needles_of(options.ignore), {}, 0
  for _, side in ipairs(sides_to_check(options.side)) do
    local thrown, overflow = exceptions.thrown(side, options.start ~= false)
    total = total + overflow
    for _, exception in ipairs(thrown) do
      if not is_ignored(exception, needles) then
        found[#found + 1], total = exception, total + exception.count
      end
    end
  end
  if total == 0 then
    return checks.held()
  end
  local first, shown = found[1], {}
  for index = 1, math.min(#found, SHOWN_TRACES) do
    shown[index] = show(found[index])
  end
  local message = ("the game logged %s%s"):format(
    total == 1 and "an exception" or total .. " exceptions",
    first and ": " .. first.type .. (first.mod and " from " .. first.mod or "")
      or ", of too many kinds to keep"
  )
  error(errors.new("check", message, { details = shown[1] and table.concat(shown, "\n") }))
end

return globals
