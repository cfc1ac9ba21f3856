-- probe/openapi.yaml, as the contract reads it: its operations, and what its schemas allow.
local inspect = require "mcrun.core.inspect"
local json = require "mcrun.core.json"
local text = require "mcrun.core.text"
local yaml = require "mcrun.host.yaml"

local spec = {}

local LONGEST_QUOTE = 60
local WORDS = { ["true"] = true, ["false"] = false }

---@param scalar string
---@return string|number|boolean
local function typed(scalar)
  if WORDS[scalar] ~= nil then
    return WORDS[scalar]
  end
  return tonumber(scalar) or scalar
end

local document = assert(yaml.parse(require "mcrun.openapi", { plain = typed, list = json.array }))
---@cast document table

---What a `$ref` points to, or else the node itself.
---@param node table
---@return table
local function follow(node)
  local target = node["$ref"] and document or node
  for name in (node["$ref"] or ""):gmatch("/([^/]+)") do
    target = target[name]
  end
  return target
end

---@class Parameter
---@field schema table
---@field required? boolean

---@class Operation
---@field method "GET"|"POST"
---@field sides table<string, true>
---@field inputs table<string, Parameter> of the query for a GET, of the body for a POST
---@field success table the schema of a 200

---@param described table
---@return table<string, Parameter>
local function inputs_of(described)
  local inputs = {}
  for _, entry in ipairs(described.parameters or {}) do
    local parameter = follow(entry)
    inputs[parameter.name] = { schema = follow(parameter.schema), required = parameter.required }
  end
  local body = described.requestBody
    and follow(described.requestBody.content["application/json"].schema)
  for name, schema in pairs(body and body.properties or {}) do
    inputs[name] = { schema = follow(schema) }
  end
  for _, name in ipairs(body and body.required or {}) do
    inputs[name].required = true
  end
  return inputs
end

---@param response table
---@return table schema
local function schema_of(response)
  return follow(response).content["application/json"].schema
end

---By path, and then by method.
---@type table<string, table<string, Operation>>
spec.paths = {}
for path, methods in pairs(document.paths) do
  spec.paths[path] = {}
  for method, described in pairs(methods) do
    local sides = {}
    for _, tag in ipairs(described.tags) do
      sides[tag] = true
    end
    spec.paths[path][method:upper()] = {
      method = method:upper(),
      sides = sides,
      inputs = inputs_of(described),
      success = schema_of(described.responses["200"]),
    }
  end
end

spec.schemas = document.components.schemas

---The schema of every reply but a 200.
spec.failure = schema_of(document.components.responses.Failure)

---How a side of this kind is usually asked for a route.
---@param path string
---@param kind string
---@return Operation?
function spec.operation(path, kind)
  for _, method in ipairs { "GET", "POST" } do
    local operation = (spec.paths[path] or {})[method]
    if operation and operation.sides[kind] then
      return operation
    end
  end
end

---@param value any
---@param name string
---@return boolean
local function is_of_type(value, name)
  if name == "object" then
    return json.is_object(value)
  elseif name == "array" then
    return type(value) == "table" and json.is_array(value)
  elseif name == "integer" then
    return type(value) == "number" and value % 1 == 0
  end
  return type(value) == name
end

---@param value any
---@param at string
---@param wanted string
---@return string
local function mismatch(value, at, wanted)
  return ("%s is %s, not %s"):format(at, text.shorten(inspect(value), LONGEST_QUOTE), wanted)
end

---Each takes the value, the keyword's argument, the value's path and the whole schema, and gives
---what is wrong. A keyword that is missing here is an error, so that none is passed over.
---@type table<string, fun(value: any, argument: any, at: string, schema: table): string?>
local KEYWORDS = {}
spec.KEYWORDS = KEYWORDS

for _, remark in ipairs { "description", "default", "examples", "format" } do
  KEYWORDS[remark] = function() end
end

KEYWORDS["$ref"] = function(value, _, at, schema)
  return spec.violation(value, follow(schema), at)
end

function KEYWORDS.type(value, name, at)
  return not is_of_type(value, name) and mismatch(value, at, "of type " .. name) or nil
end

function KEYWORDS.const(value, constant, at)
  return value ~= constant and mismatch(value, at, tostring(constant)) or nil
end

function KEYWORDS.enum(value, choices, at)
  for _, choice in ipairs(choices) do
    if value == choice then
      return nil
    end
  end
  return mismatch(value, at, "one of " .. table.concat(choices, ", "))
end

function KEYWORDS.oneOf(value, forms, at)
  local fitting = 0
  for _, form in ipairs(forms) do
    fitting = fitting + (spec.violation(value, form, at) and 0 or 1)
  end
  return fitting ~= 1 and mismatch(value, at, "in exactly one of its forms") or nil
end

function KEYWORDS.required(value, names, at)
  for _, name in ipairs(json.is_object(value) and names or {}) do
    if value[name] == nil then
      return ("%s.%s is missing"):format(at, name)
    end
  end
end

---@param value any
---@param at string
---@param schema_for fun(name: string): table?
---@return string?
local function check_members(value, at, schema_for)
  for _, name in ipairs(json.is_object(value) and text.sorted_keys(value) or {}) do
    local problem = spec.violation(value[name], schema_for(name) or {}, at .. "." .. name)
    if problem then
      return problem
    end
  end
end

function KEYWORDS.properties(value, schemas, at)
  return check_members(value, at, function(name)
    return schemas[name]
  end)
end

function KEYWORDS.additionalProperties(value, others, at, schema)
  return check_members(value, at, function(name)
    return not (schema.properties or {})[name] and others or nil
  end)
end

function KEYWORDS.items(value, schema, at)
  for index, element in ipairs(is_of_type(value, "array") and value or {}) do
    local problem = spec.violation(element, schema, ("%s[%d]"):format(at, index - 1))
    if problem then
      return problem
    end
  end
end

function KEYWORDS.minimum(value, least, at)
  return type(value) == "number" and value < least and mismatch(value, at, "at least " .. least)
    or nil
end

function KEYWORDS.maximum(value, most, at)
  return type(value) == "number" and value > most and mismatch(value, at, "at most " .. most) or nil
end

function KEYWORDS.minItems(value, least, at)
  return is_of_type(value, "array") and KEYWORDS.minimum(#value, least, "the length of " .. at, {})
    or nil
end

function KEYWORDS.maxItems(value, most, at)
  return is_of_type(value, "array") and KEYWORDS.maximum(#value, most, "the length of " .. at, {})
    or nil
end

---@param value any
---@param schema table
---@param at string the value's path
---@return string? problem the first
function spec.violation(value, schema, at)
  for _, keyword in ipairs(text.sorted_keys(schema)) do
    local check = KEYWORDS[keyword] or error("openapi.yaml uses the keyword " .. keyword)
    local problem = check(value, schema[keyword], at, schema)
    if problem then
      return problem
    end
  end
end

return spec
