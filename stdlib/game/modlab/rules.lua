-- The kinds of value that Mod Lab's files share.
local re = require "mcrun.core.re"
local schema = require "mcrun.core.schema"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local rules = {}

---@param pattern string
---@param wanted string
---@return Rule
local function matching(pattern, wanted)
  local whole = re.compile(("^(?:%s)\\z"):format(pattern))
  return function(value, place)
    return whole:find(schema.string(value, place)) and value
      or schema.mismatch(value, place, wanted)
  end
end

rules.id = matching("[a-z0-9][a-z0-9-]{0,63}", "up to 64 small letters, digits and hyphens")
rules.name = matching("[a-z][a-z0-9_-]{1,63}", "a name of small letters, digits, '_' and '-'")
rules.registry_id = matching("[a-z0-9_.-]+:[a-z0-9_./-]+", "an id such as minecraft:stone")
rules.words = matching("(?s).{1,640}", "some text")

local any_case_hash = matching("[0-9a-fA-F]{64}", "a SHA-256 of 64 hexadecimal digits")

---PowerShell prints hashes in capitals.
---@type Rule
function rules.hash(value, place)
  return any_case_hash(value, place):lower()
end

---@param least integer
---@param most integer
---@return Rule
function rules.integer(least, most)
  return schema.number(least, most, true)
end

---An object that has all the keys of `required`.
---@param required table<string, Rule>
---@param optional? table<string, Rule>
---@return Rule
function rules.record(required, optional)
  local object = schema.object(tables.merge({}, required, optional))
  return function(value, place)
    local read = object(value, place)
    for _, key in ipairs(text.sorted_keys(required)) do
      if read[key] == nil then
        schema.refuse(place, "'%s' is missing", key)
      end
    end
    return read
  end
end

---@param rule Rule
---@param least integer
---@param most integer
---@param name_element? fun(element: any, index: integer, place: string): string
---@return Rule
function rules.list(rule, least, most, name_element)
  local list = schema.list(rule, name_element)
  return function(value, place)
    if type(value) == "table" and value[1] ~= nil and #value > most then
      schema.refuse(place, "there are %d entries, and %d is the most", #value, most)
    end
    local read = list(value, place)
    return #read >= least and read or schema.refuse(place, "at least %d are needed", least)
  end
end

local TOKEN = re.compile [[(?s)//[^\n]*+|/\*.*?\*/|[{}]|"(?:[^"\\]++|\\.)*+"(?:\s*+:)?]]

---JSON lets the last of two equal keys win, which could drop a check. Mod Lab refuses them.
---@param source string valid JSON
---@param path string
function rules.refuse_repeated_keys(source, path)
  local objects, first, last = {}, TOKEN:find(source)
  while first do
    local token, keys = source:sub(first, last), objects[#objects]
    local key = token:match('^"(.*)"%s*:$')
    if token == "{" then
      objects[#objects + 1] = {}
    elseif token == "}" then
      objects[#objects] = nil
    elseif key and keys then
      keys[key] = not keys[key] or schema.refuse(path, "an object has the key '%s' twice", key)
    end
    first, last = TOKEN:find(source, last + 1)
  end
end

return rules
