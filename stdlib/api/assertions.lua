-- Checks that decide at once.
local arguments = require "mcrun.core.arguments"
local checks = require "mcrun.test.checks"
local compare = require "mcrun.api.compare"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local reply = require "mcrun.game.reply"
local secrets = require "mcrun.core.secrets"
local text = require "mcrun.core.text"

local assertions = {}

local DEFAULT_TOLERANCE = 1e-6
local SHOWN_IN_COMMON = 200

local show = checks.show

---@param message any the author's
---@param fallback string
---@return string
local function titled(message, fallback)
  return message ~= nil and tostring(message) or fallback
end

---Errors and replies are searched as their text.
---@param value any
---@return any
local function searchable(value)
  if errors.is_failure(value) then
    return tostring(value)
  end
  return reply.is_reply(value) and value.text or value
end

---Long texts are shown from just before where they part, or the cut could hide it.
---@param left any
---@param right any
---@return string, string
local function show_from_difference(left, right)
  local common = 0
  if type(left) == "string" and type(right) == "string" then
    left, right = secrets.hide(left), secrets.hide(right)
    while common < #left and left:byte(common + 1) == right:byte(common + 1) do
      common = common + 1
    end
  end
  if common <= SHOWN_IN_COMMON then
    return show(left), show(right)
  end
  local start = common - SHOWN_IN_COMMON + 1
  return "…" .. show(left:sub(start)), "…" .. show(right:sub(start))
end

---Lua's assert, but it counts as a check and json.null does not satisfy it.
---@generic T
---@param value? T
---@param ... any the message first
---@return T, any ...
function assertions.assert(value, ...)
  if value and value ~= json.null then
    checks.held()
    return value, ...
  elseif errors.is_failure((...)) then
    error((...))
  end
  return checks.fail(titled((...), "assertion failed: got " .. show(value)))
end

---`assert_eq(actual, expected, message?)`: they are equal. Tables are when their contents are.
---@param ... any actual, expected, and a message if you like
function assertions.assert_eq(...)
  local actual, expected, message = ...
  if select("#", ...) < 2 then
    errors.raise("misuse", "assert_eq needs an actual and an expected value")
  end
  local path, actual_part, expected_part = compare.difference(actual, expected)
  if path then
    local title = titled(message, "values differ") .. (path ~= "" and " at " .. path or "")
    checks.fail(title, show_from_difference(expected_part, actual_part))
  end
  checks.held()
end

---@param caller string
---@param haystack any
---@param needle any
---@param message any
---@return boolean
local function contains(caller, haystack, needle, message)
  local is_empty = needle == nil
    or type(needle) == "string" and text.plain(needle) == ""
    or type(needle) == "table" and next(needle) == nil
  if is_empty then
    errors.raise("misuse", "%s was given %s to look for, which is everywhere", caller, show(needle))
  elseif type(needle) == "userdata" and needle ~= json.null then
    errors.raise("misuse", "%s takes no pattern; assert_match does", caller)
  end
  if type(haystack) == "string" and (type(needle) == "string" or type(needle) == "number") then
    return text.contains(text.plain(haystack), text.plain(tostring(needle)))
  elseif type(haystack) == "table" and (type(needle) == "table" or compare.is_list(haystack)) then
    return compare.holds(haystack, needle)
  end
  local wanted = type(needle) == "table" and "a table" or "text or a list"
  checks.fail(titled(message, "cannot look for " .. show(needle)), wanted, show(haystack))
  return false
end

---Text has the substring, a list has the element, or a table or one of its elements has at least
---these fields.
---@param haystack any text, a list or a table
---@param needle any a substring, an element or a sub-table
---@param message? string
function assertions.assert_contains(haystack, needle, message)
  haystack = type(needle) == "table" and haystack or searchable(haystack)
  if not contains("assert_contains", haystack, needle, message) then
    checks.fail(titled(message, "not found"), "to contain " .. show(needle), show(haystack))
  end
  checks.held()
end

---The opposite of `assert_contains`. Both fail on `nil`.
---@param haystack any
---@param needle any
---@param message? string
function assertions.assert_not_contains(haystack, needle, message)
  haystack = type(needle) == "table" and haystack or searchable(haystack)
  if contains("assert_not_contains", haystack, needle, message) then
    checks.fail(titled(message, "found"), "not to contain " .. show(needle), show(haystack))
  end
  checks.held()
end

---The pattern matches the text.
---@param subject any
---@param pattern string|Regex PCRE2
---@param message? string
---@return string|false|nil ... the captures, or the whole match
function assertions.assert_match(subject, pattern, message)
  local regex = re.compile(pattern)
  subject = searchable(subject)
  local found = type(subject) == "string" and table.pack(re.match(text.plain(subject), regex))
  if not found or found[1] == nil then
    checks.fail(titled(message, "no match"), ("to match /%s/"):format(pattern), show(subject))
  end
  ---@cast found table
  checks.held()
  return table.unpack(found, 1, found.n)
end

---Numbers, or the fields of a table, are within the tolerance, which is 1e-6 unless given.
---@param actual any
---@param expected number|table<any, number> a table is compared field by field
---@param tolerance? number
---@param message? string
function assertions.assert_near(actual, expected, tolerance, message)
  arguments.check(expected, "number|table", "assert_near's expected value")
  tolerance = arguments.check(tolerance or DEFAULT_TOLERANCE, "number", "assert_near's tolerance")
  if not compare.is_near(actual, expected, tolerance) then
    local wanted = ("%s ± %s"):format(show(expected), tolerance)
    checks.fail(titled(message, "not near enough"), wanted, show(actual))
  end
  checks.held()
end

---The function raises an error or fails a check.
---@param body function
---@param needle? string what the error must say
---@return string message
function assertions.assert_raises(body, needle)
  arguments.check(body, "function", "assert_raises's first argument")
  local returned, failure = xpcall(body, errors.catch)
  if returned then
    checks.fail(
      "nothing was raised",
      needle and "an error with " .. show(needle) or "an error",
      "none"
    )
  elseif failure.fatal or failure.kind == "misuse" and not needle then
    -- A slip in the test is not the error that the test is waiting for.
    error(failure)
  elseif needle and not text.contains(tostring(failure), needle) then
    checks.fail(
      "another error was raised",
      "an error with " .. show(needle),
      show(tostring(failure))
    )
  end
  checks.held()
  return tostring(failure)
end

return assertions
