-- The {{name}} syntax. What is filled in is never read as a template again.
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"

local template = {}

local VARIABLE = "{{ *([%a_][%w_.-]*) *}}"
local JSON_STRING = [["(?:[^"\\]++|\\.)*+"]]

---@param source string
---@return fun(): string? names
function template.names(source)
  return source:gmatch(VARIABLE)
end

---@param source string
---@return boolean
function template.has_variables(source)
  return source:find("{{", 1, true) ~= nil and source:find(VARIABLE) ~= nil
end

---@param source string
---@param content_of fun(name: string): string
---@return string
function template.fill(source, content_of)
  -- Not as gsub's callback: {{player}} may have to wait for the game to start.
  local contents = {}
  for name in template.names(source) do
    contents[name] = content_of(name)
  end
  return (source:gsub(VARIABLE, contents))
end

---@param source string JSON
---@param value_of fun(name: string): any
---@return string
function template.fill_json(source, value_of)
  return re.replace(source, JSON_STRING, function(literal)
    local alone = literal:match('^"' .. VARIABLE .. '"$')
    if alone then
      return json.encode(value_of(alone))
    end
    return template.fill(literal, function(name)
      local value = value_of(name)
      return json.encode(type(value) == "string" and value or json.encode(value)):sub(2, -2)
    end)
  end)
end

return template
