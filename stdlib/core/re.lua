-- PCRE2 patterns: the scenario's `re`.
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local host = require "mcrun.host.regex"

local re = {}

---@type table<string, Regex>
local compiled = setmetatable({}, { __mode = "v" })

---A PCRE2 pattern as an object, which waits tell apart from plain text.
---@param pattern string|Regex
---@return Regex
function re.compile(pattern)
  if type(pattern) ~= "string" then
    return arguments.check(pattern, "string|userdata", "a pattern")
  end
  local regex, problem = compiled[pattern], nil ---@type Regex?, string?
  if not regex then
    regex, problem = host.compile(pattern)
    compiled[pattern] = regex
  end
  return regex or error(errors.new("misuse", ("bad pattern '%s': %s"):format(pattern, problem)))
end

---Like string.find: the first and last byte of the match, then its captures.
---@param subject string
---@param pattern string|Regex
---@param start? integer
---@return integer? first, integer last, string|false ...
function re.find(subject, pattern, start)
  return re.compile(pattern):find(subject, start)
end

---What string.match would make of the results of a find.
---@param subject string
---@param first? integer
---@param last? integer
---@param ... string|false
---@return string|false|nil ...
function re.captures(subject, first, last, ...)
  if not first then
    return nil
  elseif select("#", ...) == 0 then
    return subject:sub(first, last)
  end
  return ...
end

---Like string.match: the captures, else the whole match, else nil.
---@param subject string
---@param pattern string|Regex
---@return string|false|nil ...
function re.match(subject, pattern)
  return re.captures(subject, re.find(subject, pattern))
end

---Replaces every match, none of which may be empty, with what `replace` makes of it.
---@param subject string
---@param pattern string|Regex
---@param replace fun(match: string): string
---@return string
function re.replace(subject, pattern, replace)
  local regex = re.compile(pattern)
  local first, last = regex:find(subject)
  if not first then
    return subject
  end
  local parts, start = {}, 1
  while first do
    parts[#parts + 1] = subject:sub(start, first - 1) .. replace(subject:sub(first, last))
    start = last + 1
    first, last = regex:find(subject, start)
  end
  return table.concat(parts) .. subject:sub(start)
end

---A pattern that matches exactly this text.
---@param literal string
---@return string
function re.escape(literal)
  return (literal:gsub("[%p ]", "\\%0"))
end

return re
