-- The tools with which a model plays, as a list. Agents and the MCP server both offer these.
local Deeds = require "mcrun.agent.tools.deeds"
local errors = require "mcrun.core.errors"
local parameters = require "mcrun.agent.tools.parameters"
local secrets = require "mcrun.core.secrets"
local surroundings = require "mcrun.agent.tools.surroundings"
local text = require "mcrun.core.text"

local LONGEST_RESULT = 2000

---@class Tool
---@field name string
---@field description string
---@field parameters table a JSON Schema
---@field run fun(player: Player?, arguments: any, variable?: string): ToolResult
---@field run_as fun(deeds: Deeds, arguments: any): ToolResult for a caller that may be stopped half way

---@class ToolResult
---@field ok boolean
---@field text string
---@field lines string[] Lua that makes the calls that worked again
---@field failed_line? string the call that raised, which may have done a part of its job
---@field png? string

---@class Tools: {[integer]: Tool}
local tools = { observe = surroundings.describe }

---@type table<string, Tool>
local by_name = {}

---Without the request that was refused, which means nothing to a player.
---@param failure Failure
---@return string
local function reason_of(failure)
  return failure.said or tostring(failure)
end

---Makes a tool that checks its arguments, and raises only what ends a test.
---@param definition ToolDefinition
---@return Tool
function tools.define(definition)
  local schema, check = parameters.object(definition.required or {}, definition.optional)
  local tool = { name = definition.name, description = definition.description, parameters = schema }
  function tool.run_as(deeds, arguments)
    local is_sound, given = xpcall(check, errors.catch, arguments or {}, definition.name)
    if not is_sound and given.kind == "usage" then
      return { ok = false, text = secrets.hide(given.message), lines = {} }
    elseif not is_sound then
      error(given)
    end
    local ok, said, png = xpcall(definition.perform, errors.catch, deeds, given, deeds.player)
    if not ok and errors.is_fatal(said) then
      error(said)
    end
    said =
      text.shorten(secrets.hide(ok and said or reason_of(said --[[@as Failure]])), LONGEST_RESULT)
    return { ok = ok, text = said, lines = deeds.lines, failed_line = deeds.unfinished, png = png }
  end
  function tool.run(player, arguments, variable)
    return tool.run_as(Deeds.new(player, variable or "client"), arguments)
  end
  return tool
end

for index, definition in ipairs(require "mcrun.agent.tools.definitions") do
  tools[index] = tools.define(definition)
  by_name[definition.name] = tools[index]
end

---The answer to a call of a tool that is not among these.
---@param name string
---@param known table<string, Tool>
---@return ToolResult
function tools.unknown(name, known)
  local shown = text.shorten(name, 40)
  local problem = ("there is no tool '%s'%s"):format(shown, text.suggestion(shown, known))
  return { ok = false, text = problem, lines = {} }
end

---@param player Player
---@param name string
---@param arguments any as the model gave them
---@param variable? string what the replay calls the player; "client" by default
---@return ToolResult
function tools.call(player, name, arguments, variable)
  local tool = by_name[name]
  return tool and tool.run(player, arguments, variable) or tools.unknown(name, by_name)
end

return tools
