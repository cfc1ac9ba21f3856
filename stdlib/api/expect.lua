-- Checks on a reply, with the comparison rules of JSON scenarios.
local arguments = require "mcrun.core.arguments"
local checks = require "mcrun.test.checks"
local compare = require "mcrun.api.compare"
local fields = require "mcrun.api.fields"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local reply = require "mcrun.game.reply"
local secrets = require "mcrun.core.secrets"
local text = require "mcrun.core.text"

local expect = {}

local LONGEST_QUOTE = 500

---@param content string
---@return string
local function quote(content)
  return "'" .. text.shorten(secrets.hide(content), LONGEST_QUOTE) .. "'"
end

---@param answer Reply
---@return Reply
local function checked(answer)
  if not reply.is_reply(answer) then
    arguments.refuse(answer, "reply", "expect's first argument")
  end
  return answer
end

---@param answer Reply
---@param path string
---@return any value nil when it is missing
local function field(answer, path)
  if checked(answer).json == nil then
    checks.fail("body is not JSON: " .. quote(answer.text))
  end
  return fields.find(answer.json, path)
end

---@param answer Reply
---@param path string
---@return any
local function present_field(answer, path)
  local value = field(answer, path)
  if value == nil or value == json.null then
    local message = 'json.%s is missing; to assert that, use "json": { "%s": "<missing>" }'
    checks.fail(message:format(path, path))
  end
  return value
end

---@param readings string[]
---@param needle string
---@return boolean
local function any_contains(readings, needle)
  for _, reading in ipairs(readings) do
    if text.contains(reading, needle) then
      return true
    end
  end
  return false
end

---The status is one of those given, or 2xx if none is.
---@param answer Reply
---@param ... integer
function expect.status(answer, ...)
  local status = checked(answer).status
  local is_expected = ... == status or ... == nil and reply.is_success(answer)
  for index = 2, select("#", ...) do
    is_expected = is_expected or select(index, ...) == status
  end
  if not is_expected then
    error(reply.refusal(answer, "check", ... and table.concat({ ... }, " or ") or "2xx"))
  end
  checks.held()
end

---The reply does not admit that the request failed, except at the paths given.
---@param answer Reply
---@param ... string
function expect.worked(answer, ...)
  for _, path in ipairs(reply.is_success(checked(answer)) and reply.soft_failures(answer) or {}) do
    local is_excused = false
    for _, excused in ipairs { ... } do
      is_excused = is_excused or excused:lower() == path:lower()
    end
    if not is_excused then
      local said = path == "data.outcome" and answer.data.output or answer.text
      local message = "the request did not work: %s is %s: %s; assert on %s if that is expected"
      checks.fail(message:format(path, fields.find(answer.json, path), quote(tostring(said)), path))
    end
  end
end

---@param answer Reply
---@param needle string
---@return boolean
local function body_has(answer, needle)
  local body = checked(answer).text
  return text.contains(body, needle) or text.contains(fields.unescape(body), needle)
end

---The body holds the text, as sent or with its escapes decoded.
---@param answer Reply
---@param needle string
function expect.text(answer, needle)
  if not body_has(answer, needle) then
    checks.fail(("text is missing %s in %s"):format(quote(needle), quote(answer.text)))
  end
  checks.held()
end

---The body does not hold the text, as sent or with its escapes decoded.
---@param answer Reply
---@param needle string
function expect.text_not(answer, needle)
  if body_has(answer, needle) then
    checks.fail("text must not contain " .. quote(needle))
  end
  checks.held()
end

---A table is looked for in a table by content, since PowerShell's text hides what is nested.
---@param answer Reply
---@param path string
---@param needle any
---@return boolean is_there, string wanted, string got
local function look_for(answer, path, needle)
  local value = present_field(answer, path)
  local readings = fields.readings(value)
  local got = readings[type(value) == "table" and 2 or 1]
  if type(needle) == "table" and type(value) == "table" then
    return compare.holds(value, needle), json.encode(needle), got
  end
  local wanted = fields.text(needle)
  local is_there = any_contains(readings, wanted)
    or type(value) == "table"
      and type(needle) == "boolean"
      and any_contains(readings, tostring(needle))
  return is_there, wanted, got
end

---The field, as text, holds the needle. A missing field fails.
---@param answer Reply
---@param path string
---@param needle any
function expect.contains(answer, path, needle)
  local is_there, wanted, got = look_for(answer, path, needle)
  if not is_there then
    checks.fail(("json.%s does not contain %s (got %s)"):format(path, quote(wanted), quote(got)))
  end
  checks.held()
end

---The field, as text, does not hold the needle. A missing field fails.
---@param answer Reply
---@param path string
---@param needle any
function expect.not_contains(answer, path, needle)
  local is_there, unwanted, got = look_for(answer, path, needle)
  if is_there then
    checks.fail(("json.%s must not contain %s (got %s)"):format(path, quote(unwanted), quote(got)))
  end
  checks.held()
end

---@param left string
---@param right string
---@return boolean
local function equal_ignoring_case(left, right)
  if left:lower() == right:lower() then
    return true
  end
  local has_letters_beyond_ascii = right:find("[\x80-\xFF]") and utf8.len(right) and #right < 4096
  return has_letters_beyond_ascii and re.find(left, "(?i)\\A" .. re.escape(right) .. "\\z") ~= nil
    or false
end

---PowerShell's text hides what is nested, so tables are compared member by member.
---@param value any
---@param expected any
---@return boolean
local function reads_as(value, expected)
  if
    type(value) == "table"
    and type(expected) == "table"
    and json.is_array(value) == json.is_array(expected)
  then
    for key in pairs(value) do
      if expected[key] == nil and fields.find(expected, tostring(key)) == nil then
        return false
      end
    end
    for key, part in pairs(expected) do
      local own = value[key] == nil and type(key) == "string" and fields.find(value, key)
        or value[key]
      if own ~= part and (own == nil or not reads_as(own, part)) then
        return false
      end
    end
    return #value == #expected
  end
  local wanted = fields.text(expected)
  for _, reading in ipairs(fields.is_blank(value) and { fields.MISSING } or fields.readings(value)) do
    if equal_ignoring_case(reading, wanted) then
      return true
    end
  end
  return false
end

---The field reads as the same text, in any letter case. "<missing>" asserts that it is absent.
---@param answer Reply
---@param path string
---@param expected any
function expect.json(answer, path, expected)
  local value = field(answer, path)
  local is_same = value == expected and value ~= json.null
  if not is_same and not reads_as(value, expected) then
    local wanted = type(expected) == "table" and json.encode(expected) or fields.text(expected)
    local got = type(value) == "table" and json.encode(value)
      or fields.is_blank(value) and fields.MISSING
      or fields.text(value)
    checks.fail(("json.%s expected %s got %s"):format(path, quote(wanted), quote(got)))
  end
  checks.held()
end

---@param holds any
---@param path string
---@param wanted string
---@param value any
local function judge(holds, path, wanted, value)
  if not holds then
    local got = value == nil and fields.MISSING or checks.show(value)
    checks.fail(("json.%s is not as expected"):format(path), wanted, got)
  end
  checks.held()
end

---The field is exactly this value: same type, same letter case.
---@param answer Reply
---@param path string
---@param expected any
function expect.equals(answer, path, expected)
  local value = field(answer, path)
  local is_equal = not compare.difference(value, expected)
    and json.is_array(value) == json.is_array(expected)
  judge(is_equal, path, checks.show(expected), value)
end

---The pattern matches the field, as text.
---@param answer Reply
---@param path string
---@param pattern string PCRE2
function expect.matches(answer, path, pattern)
  local value = field(answer, path)
  local subject = type(value) == "string" and value or value ~= nil and json.encode(value)
  judge(subject and re.find(subject, pattern), path, ("to match /%s/"):format(pattern), value)
end

---The field is a number within the tolerance of the expected one.
---@param answer Reply
---@param path string
---@param expected number
---@param tolerance number
function expect.near(answer, path, expected, tolerance)
  local value = field(answer, path)
  local is_near =
    compare.is_near(value, arguments.check(expected, "number", "the value"), tolerance)
  judge(is_near, path, ("%s ± %s"):format(expected, tolerance), value)
end

---The field is a number above the bound.
---@param answer Reply
---@param path string
---@param bound number
function expect.gt(answer, path, bound)
  local value = field(answer, path)
  arguments.check(bound, "number", "the bound")
  judge(type(value) == "number" and value > bound, path, "more than " .. bound, value)
end

---The field is a number below the bound.
---@param answer Reply
---@param path string
---@param bound number
function expect.lt(answer, path, bound)
  local value = field(answer, path)
  arguments.check(bound, "number", "the bound")
  judge(type(value) == "number" and value < bound, path, "less than " .. bound, value)
end

return expect
