-- Checks a JSON file that a person wrote. A rule takes a value and its place in the file, and
-- gives the value in normal form or raises a usage error that names the place.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local regex = require "mcrun.host.regex"
local text = require "mcrun.core.text"

local schema = {}

---@alias Pairs {key: string, value: any}[]
---@alias Rule fun(value: any, place: string): any

---@param place string
---@param format string
---@param ... any
function schema.refuse(place, format, ...)
  errors.raise("usage", "%s: %s", place, format:format(...))
end

---@param value any
---@param place string
---@param wanted string
function schema.mismatch(value, place, wanted)
  local is_writable, written = pcall(json.encode, value)
  schema.refuse(
    place,
    "expected %s, got %s",
    wanted,
    text.shorten(is_writable and written or "NaN or infinity", 60)
  )
end

---@type Rule
function schema.anything(value)
  return value
end

---@type Rule
function schema.string(value, place)
  return type(value) == "string" and value or schema.mismatch(value, place, "a string")
end

---A string, or a number or boolean read as one.
---@type Rule
function schema.label(value, place)
  if type(value) == "number" or type(value) == "boolean" then
    return tostring(value)
  end
  return schema.string(value, place)
end

---Also in quotes, where "false" is false.
---@type Rule
function schema.boolean(value, place)
  local word = type(value) ~= "table" and tostring(value):lower()
  if word ~= "true" and word ~= "false" then
    schema.mismatch(value, place, "true or false")
  end
  return word == "true"
end

---A path as any system writes it, made absolute. It need not exist.
---@param root string absolute
---@return Rule
function schema.path(root)
  return function(value, place)
    local path = schema.string(value, place):gsub("\\", "/"):gsub("^%./", ""):gsub("(.)/+$", "%1")
    return (path == "." or path == "") and root or files.join(root, files.expand(path))
  end
end

---A path that stays inside whichever folder it is put in.
---@type Rule
function schema.inner_path(value, place)
  local path = schema.string(value, place):gsub("\\", "/")
  if path == "" or files.is_absolute(path) or text.contains("/" .. path .. "/", "/../") then
    schema.mismatch(value, place, "a path inside the game's folder")
  end
  return path
end

---A program: a path if it has a slash, else a name to look up in PATH.
---@param root string absolute
---@return Rule
function schema.program(root)
  local path = schema.path(root)
  return function(value, place)
    return schema.string(value, place):find("[/\\]") and path(value, place) or value
  end
end

---The text of a PCRE2 pattern.
---@type Rule
function schema.pattern(value, place)
  local compiled, problem = regex.compile(schema.string(value, place))
  return compiled and value or schema.refuse(place, "bad pattern: %s", problem)
end

---A number in a range. Digits in quotes count.
---@param least number
---@param most number
---@param is_whole? boolean
---@return Rule
function schema.number(least, most, is_whole)
  local range = most < math.huge and (" from %s to %s"):format(least, most) or ""
  local wanted = (is_whole and "a whole number" or "a number") .. range
  return function(value, place)
    local number = tonumber(value)
    local fits = number
      and number >= least
      and number <= most
      and math.abs(number) < math.huge
      and (number % 1 == 0 or not is_whole)
    return fits and (math.tointeger(number) or number) or schema.mismatch(value, place, wanted)
  end
end

---One of some words, in any letter case.
---@param ... string
---@return Rule
function schema.choice(...)
  local by_lower, words, all = {}, {}, table.concat({ ... }, ", ")
  for _, word in ipairs { ... } do
    by_lower[word:lower()], words[word] = word, true
  end
  return function(value, place)
    local word = by_lower[schema.string(value, place):lower()]
    return word
      or schema.refuse(place, "'%s' is not one of %s%s", value, all, text.suggestion(value, words))
  end
end

---@param rule Rule
---@param name_element? fun(element: any, index: integer, place: string): string
---@return Rule
function schema.list(rule, name_element)
  return function(value, place)
    if not json.is_array(value) then
      schema.mismatch(value, place, "a list")
    end
    local list = {}
    for index, element in ipairs(value) do
      local inner = name_element and name_element(element, index, place)
      list[index] = rule(element, inner or ("%s, item %d"):format(place, index))
    end
    return list
  end
end

---A list, or one element in its place.
---@param rule Rule
---@return Rule
function schema.list_or_one(rule)
  local list = schema.list(rule)
  return function(value, place)
    if not json.is_array(value) then
      return { rule(value, place) }
    end
    return list(value, place)
  end
end

---An object with keys of the author's choice, as a list of `{key, value}` in their order.
---@param rule Rule
---@param key_rule? Rule
---@return Rule
function schema.pairs(rule, key_rule)
  return function(value, place)
    if not json.is_object(value) then
      schema.mismatch(value, place, "an object")
    end
    local list = {}
    for index, key in ipairs(json.keys(value)) do
      list[index] = {
        key = (key_rule or schema.anything)(key, place),
        value = rule(value[key], place .. ", " .. key),
      }
    end
    return list
  end
end

---Lets an empty string stand for a key that is left out, as generated files have it.
---@param rule Rule
---@return Rule
function schema.or_blank(rule)
  return function(value, place)
    if value ~= "" then
      return rule(value, place)
    end
  end
end

local FREE_KEYS = { note = true, notes = true, description = true, ["$schema"] = true }

---An object with known keys, in any letter case. A null counts as left out.
---@param rules table<string, Rule>
---@return Rule
function schema.object(rules)
  local by_lower = {}
  for name in pairs(rules) do
    by_lower[name:lower()] = name
  end
  return function(value, place)
    if not json.is_object(value) then
      schema.mismatch(value, place, "an object")
    end
    local object, spelt = {}, {}
    for _, key in ipairs(json.keys(value)) do
      local name = rules[key] and key or by_lower[key:lower()]
      if not name and not FREE_KEYS[key:lower()] and not text.starts_with(key, "_") then
        schema.refuse(place, "unknown key '%s'%s", key, text.suggestion(key, rules))
      elseif name and spelt[name] then
        schema.refuse(place, "'%s' and '%s' are the same key", spelt[name], key)
      elseif name and value[key] ~= json.null then
        object[name], spelt[name] = rules[name](value[key], place .. ", " .. key), key
      end
    end
    return object
  end
end

return schema
