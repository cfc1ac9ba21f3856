-- The {{variables}} of a JSON scenario. A value is escaped for the place where it goes.
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local fields = require "mcrun.api.fields"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local template = require "mcrun.core.template"
local url = require "mcrun.game.url"

---@class Variables
---@field private player Player
---@field private params table<string, string>
---@field private saved table<string, any>
local Variables = { __name = "variables" }
Variables.__index = Variables

---@private
---@param name string
---@return any
function Variables:get(name)
  local value = self.saved[name]
  if name == "player" then
    local is_known, player = xpcall(function()
      return self.player.name
    end, errors.catch)
    if not is_known and player.kind ~= "unsupported" then
      error(player)
    end
    value = is_known and player or nil
  elseif name:find("^params%.") then
    value = self.params[name:match("%.(.*)")]
  end
  if value == nil then
    local hint = name == "player" and "no client is in the game"
      or name:find("^params%.") and "pass it with --set"
      or "the step that saves it failed"
    errors.raise("misuse", "{{%s}} is not set: %s", name, hint)
  end
  return value
end

---@private
---@param source string
---@param escape? fun(content: string): string
---@return string
function Variables:fill(source, escape)
  return template.fill(source, function(name)
    local value = self:get(name)
    local content = type(value) == "string" and value or json.encode(value)
    return escape and escape(content) or content
  end)
end

---Remembers a field of a reply.
---@param name string
---@param answer Reply
---@param path string
function Variables:save(name, answer, path)
  local value = fields.find(answer.json, path)
  if value == nil or value == json.null then
    checks.fail(("cannot save {{%s}}: json.%s is missing"):format(name, path))
  end
  self.saved[name] = value
end

---Fills in the variables as they are.
---@param source string
---@return string
function Variables:text(source)
  return self:fill(source)
end

---Fills in the variables, encoded for a URL.
---@param source string
---@return string
function Variables:path(source)
  return self:fill(source, url.encode_value)
end

---Fills in the variables, escaped for a PCRE2 pattern.
---@param source string
---@return string
function Variables:pattern(source)
  return self:fill(source, re.escape)
end

---Fills JSON text. A string that is just one variable takes that variable's type.
---@param source string
---@return string
function Variables:json(source)
  return template.fill_json(source, function(name)
    return self:get(name)
  end)
end

---Like `json`, but gives the value.
---@param source string
---@return any
function Variables:value(source)
  return json.decode(self:json(source))
end

---Fills in the variables, and gives a number if the result is one.
---@param source string
---@return number|string
function Variables:number(source)
  local content = self:fill(source)
  return tonumber(content) or content
end

---The `{{variables}}` of a JSON scenario.
---@param player Player whose name {{player}} is
---@param params table<string, string> for {{params.KEY}}
---@return Variables
return function(player, params)
  return setmetatable({ player = player, params = params, saved = {} }, Variables)
end
