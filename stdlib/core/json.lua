-- JSON: strict for replies, forgiving for files that people write.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local host = require "mcrun.host.json"
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

local json = {
  null = host.null,
  array = host.array,
  is_array = host.is_array,
  encode = host.encode,
  lines = host.lines,
  parse = host.parse,
}

-- A key without quotes. Strings and comments are passed over whole.
local BARE_KEY = [[(?s)(?:"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|//[^\n]*+|/\*.*?\*/)]]
  .. [[(*SKIP)(*FAIL)|[\w$]++(*SKIP)(?=\s*+:)]]

---@param source string
---@param position integer
---@return string
local function place(source, position)
  local before = source:sub(1, position - 1)
  local _, newlines = before:gsub("\n", "")
  local line = before:match(".*\n(.*)") or before
  return ("%d:%d"):format(newlines + 1, (utf8.len(line) or #line) + 1)
end

---Raises on anything but strict JSON.
---@param source string
---@return any
function json.decode(source)
  local value, problem, position = host.parse(source)
  if position then
    errors.raise("script", "not JSON: %s at %s", problem, place(source, position))
  end
  return value
end

---Reads JSON as PowerShell does: comments, trailing commas, single quotes and bare keys pass.
---Objects remember the order of their keys. What is wrong is a usage error.
---@param source string
---@param name string the file, for messages
---@return any
function json.read_as_written(source, name)
  local _, position = utf8.len(source)
  if position then
    errors.raise(
      "usage",
      "%s:%s: this is not UTF-8; save it as UTF-8",
      name,
      place(source, position)
    )
  elseif not source:find("%S") then
    errors.raise("usage", "%s is empty", name)
  end
  local value, problem
  value, problem, position = host.parse(source .. "\n", true)
  if problem == "quoted object property name expected" then
    source = re.replace(source, BARE_KEY, function(key)
      return '"' .. key .. '"'
    end)
    value, problem, position = host.parse(source .. "\n", true)
  end
  if position then
    errors.raise("usage", "%s:%s: not valid JSON: %s", name, place(source, position), problem)
  end
  return value
end

---Reads a file that a person wrote.
---@param path string
---@return any
function json.read_file(path)
  return json.read_as_written(files.read_text(path), path)
end

---@param value any
---@return boolean
function json.is_object(value)
  return type(value) == "table" and not host.is_array(value)
end

---An object's keys: as they were written, else sorted.
---@param object table
---@return string[]
function json.keys(object)
  local metatable = getmetatable(object)
  return metatable and metatable.__keys or text.sorted_keys(object)
end

return json
