-- Values as Lua source. Whatever a string holds, it stays a string.
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local template = require "mcrun.core.template"

local literal = {}

local NEEDS_ESCAPE = re.compile [=[[\x00-\x1F\x7F\\"]]=]

local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ["\\"] = "\\\\", ['"'] = '\\"' }

---@param character string
---@return string
local function escape(character)
  return ESCAPES[character] or ("\\%03d"):format(character:byte())
end

---@param content string
---@return string
function literal.string(content)
  if not NEEDS_ESCAPE:find(content) then
    return '"' .. content .. '"'
  elseif not content:find("[%c\\']") then
    return "'" .. content .. "'"
  end
  return '"' .. content:gsub('[%c\\"]', escape) .. '"'
end

---A string that may hold variables, filled by the method of `vars` that is named.
---@param content string
---@param method string
---@return string
function literal.template(content, method)
  local quoted = literal.string(content)
  return template.has_variables(content) and ("vars:%s(%s)"):format(method, quoted) or quoted
end

---@param value any from JSON
---@return string
function literal.value(value)
  if value == json.null then
    return "json.null"
  elseif value == math.mininteger then
    return "math.mininteger"
  elseif type(value) == "string" and not template.has_variables(value) then
    return literal.string(value)
  end
  local encoded = json.encode(value)
  if template.has_variables(encoded) then
    return ("vars:value(%s)"):format(literal.string(encoded))
  end
  return type(value) == "table" and ("json.decode(%s)"):format(literal.string(encoded)) or encoded
end

---@param value number|string a string holds variables
---@return string
function literal.number(value)
  return type(value) == "string" and literal.template(value, "number") or literal.value(value)
end

---@param milliseconds number
---@return string
function literal.seconds(milliseconds)
  return literal.value(math.tointeger(milliseconds / 1000) or milliseconds / 1000)
end

return literal
