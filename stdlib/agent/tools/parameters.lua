-- A tool's parameters, described once: as JSON Schema for the model, and as the check of its call.
local json = require "mcrun.core.json"
local schema = require "mcrun.core.schema"
local space = require "mcrun.game.space"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local parameters = {}

local LONGEST_ID = 100

---@class ToolParameter
---@field schema table
---@field rule Rule

---@param description string
---@param longest integer characters
---@return ToolParameter
function parameters.text(description, longest)
  return {
    schema = { type = "string", description = description },
    rule = function(value, place)
      local length = utf8.len(schema.string(value, place)) or math.huge
      if length > longest or value:find("%c") or not value:find("%S") then
        schema.mismatch(value, place, ("one line of 1 to %d characters"):format(longest))
      end
      return value
    end,
  }
end

---The id of a block, an item or an entity. Models also write "Oak Log".
---@param description string
---@return ToolParameter
function parameters.id(description)
  return {
    schema = { type = "string", description = description },
    rule = function(value, place)
      local id = #schema.string(value, place) <= LONGEST_ID and value:lower():gsub(" ", "_") or ""
      return id:match("^[%w_.-]*:?[%w_./-]+$") or schema.mismatch(value, place, "an id")
    end,
  }
end

---@param least integer
---@param most integer
---@param description? string
---@return ToolParameter
function parameters.integer(least, most, description)
  return {
    schema = { type = "integer", minimum = least, maximum = most, description = description },
    rule = schema.number(least, most, true),
  }
end

---@param ... string
---@return ToolParameter
function parameters.choice(...)
  return { schema = { type = "string", enum = { ... } }, rule = schema.choice(...) }
end

---@param description? string
---@return ToolParameter
function parameters.place(description)
  local numbers = schema.list(schema.number(-space.WORLD_BORDER, space.WORLD_BORDER))
  return {
    schema = {
      type = "array",
      items = { type = "number" },
      minItems = 3,
      maxItems = 3,
      description = description or "[x, y, z]",
    },
    rule = function(value, place)
      -- Small models put a list in quotes.
      value = type(value) == "string" and json.parse(value) or value
      local point = numbers(value, place)
      return #point == 3 and point or schema.mismatch(value, place, "[x, y, z]")
    end,
  }
end

---@param required table<string, ToolParameter>
---@param optional? table<string, ToolParameter>
---@return table json_schema, Rule rule
function parameters.object(required, optional)
  local properties, rules = {}, {}
  for name, parameter in pairs(tables.merge({}, required, optional)) do
    properties[name] = parameter.schema
    rules[name] = required[name] and parameter.rule or schema.or_blank(parameter.rule)
  end
  local names, object = text.sorted_keys(required), schema.object(rules)
  local function rule(value, place)
    local checked = object(value, place)
    for _, name in ipairs(names) do
      if checked[name] == nil then
        schema.refuse(place, "'%s' is missing", name)
      end
    end
    return checked
  end
  return { type = "object", properties = properties, required = json.array(names) }, rule
end

return parameters
