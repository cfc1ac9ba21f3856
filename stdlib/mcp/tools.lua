-- The tools of the MCP server. Those of a player are the agents' own, and come last.
local json = require "mcrun.core.json"
local literal = require "mcrun.compile.literal"
local parameters = require "mcrun.agent.tools.parameters"
local player_tools = require "mcrun.agent.tools"
local schema = require "mcrun.core.schema"
local tables = require "mcrun.core.tables"

local LONGEST_LINE, LONGEST_COMMAND = 1000, 32767

---@class McpAnswer
---@field text string the verdict first
---@field is_error? boolean
---@field detail? string given only when it is asked for
---@field is_page? boolean it is short enough as it is
---@field pictures? string[] paths of PNG files

---@class McpContext
---@field project McpProject
---@field live McpLive
---@field pages Pages

---@class McpTool
---@field name string
---@field description string
---@field parameters table a JSON Schema
---@field check Rule
---@field is_read_only? boolean
---@field run fun(context: McpContext, given: any, progress: Progress): McpAnswer

---@type McpTool[]
local tools = {}

---@param tool table an McpTool with `required` and `optional` parameters
local function define(tool)
  tool.parameters, tool.check = parameters.object(tool.required or {}, tool.optional)
  tools[#tools + 1] = tool
end

---@param description string
---@return ToolParameter
local function line(description)
  return parameters.text(description, LONGEST_LINE)
end

---@param description string
---@return ToolParameter
local function flag(description)
  return { schema = { type = "boolean", description = description }, rule = schema.boolean }
end

---@param description string
---@param element ToolParameter
---@return ToolParameter
local function list(description, element)
  return {
    schema = { type = "array", items = { type = element.schema.type }, description = description },
    rule = schema.list_or_one(element.rule),
  }
end

local INSTANCE = line "The name of an instance; by default the project's"
local SCENARIOS = list("Files or folders in the project; by default all", line "")

local PLAYER = {
  schema = { type = "string", description = "The Lua variable of a bot{}; by default client" },
  rule = function(value, place)
    return schema.string(value, place):match("^[%a_][%w_]*$")
      or schema.mismatch(value, place, "the name of a Lua variable")
  end,
}

define {
  name = "list_scenarios",
  description = "Lists the project's scenarios (end-to-end tests), and the instances (game set-ups) "
    .. "that they can run on.",
  optional = { folder = line "Only those in this folder" },
  is_read_only = true,
  run = function(context, given, progress)
    return require("mcrun.mcp.runs").list(context.project, given.folder, progress)
  end,
}

define {
  name = "check_scenarios",
  description = "Finds mistakes in scenario and instance files, without starting a game.",
  optional = { scenarios = SCENARIOS, instance = INSTANCE },
  is_read_only = true,
  run = function(context, given, progress)
    return require("mcrun.mcp.runs").check(context.project, given, progress)
  end,
}

define {
  name = "run_scenarios",
  description = "Builds the project if its instance says how, runs scenarios on a game of their "
    .. "own, and gives the verdict and the cause of each failure.",
  optional = {
    scenarios = SCENARIOS,
    instance = INSTANCE,
    filter = line "Only the tests whose name matches this regular expression",
  },
  run = function(context, given, progress)
    return require("mcrun.mcp.runs").run(context.project, given, progress)
  end,
}

define {
  name = "start_game",
  description = "Starts the live game anew, with the project as it is now and no entries. The "
    .. "tools that need a game start one by themselves.",
  optional = { instance = INSTANCE },
  run = function(context, given, progress)
    return context.live:start(given.instance, progress)
  end,
}

define {
  name = "stop_game",
  description = "Stops the live game. Its entries can still be saved.",
  run = function(context)
    return context.live:stop()
  end,
}

define {
  name = "lua",
  description = [[
Runs Lua in the live game and shows its value. Locals last. `client` is a player and an operator.
Act: server:command(text), client:walk_to(x, y, z), client:command(text), alex = bot{name="Alex"}.
Read: client:position(), client:block(x, y, z), client:inventory(), client:window(), server:log().
Check: assert_eq(actual, expected), assert_near(a, b, tolerance), client:wait_chat(text),
server:wait_log(text), wait_until(function() assert_eq(...) end) for what takes a moment.
help() lists all functions, help(client) an object's, and help "walk_to" explains one.]],
  required = { code = { schema = { type = "string" }, rule = schema.string } },
  run = function(context, given, progress)
    return context.live:ask({ verb = "evaluate", source = given.code }, progress)
  end,
}

define {
  name = "command",
  description = "Runs a command on the live server's console, and gives its output.",
  required = { command = parameters.text("As in: setblock 0 41 0 stone", LONGEST_COMMAND) },
  run = function(context, given, progress)
    local source = ("server:command(%s)"):format(literal.string(given.command))
    return context.live:ask({ verb = "evaluate", source = source }, progress)
  end,
}

define {
  name = "screenshot",
  description = "A picture from the live game, which also goes into the evidence. A headless "
    .. "player's is drawn by mcrun, without the game's menus.",
  optional = { name = line "Of its file", map = flag "From above", player = PLAYER },
  run = function(context, given, progress)
    local source = ("screenshot(%s, { side = %s%s })"):format(
      literal.string(given.name or "screenshot"),
      given.player or "client",
      given.map and ", map = true" or ""
    )
    return context.live:ask({ verb = "evaluate", source = source }, progress)
  end,
}

define {
  name = "save_scenario",
  description = "Saves the entries of the live game (the calls that worked, in order) as a Lua "
    .. "scenario, and runs that alone on a fresh game. At least one entry must hold a check.",
  required = { file = line "As in: portal.lua" },
  optional = {
    description = line "What it tests",
    leave_out = list("Numbers of entries", parameters.integer(1, math.maxinteger)),
    replace = flag "Replace a file that this tool saved before",
  },
  run = function(context, given, progress)
    return require "mcrun.mcp.saving"(context.project, context.live, given, progress)
  end,
}

define {
  name = "more",
  description = "The next page of a long reply.",
  required = { cursor = line "As that reply gave it" },
  is_read_only = true,
  run = function(context, given)
    return { text = context.pages:at(given.cursor), is_page = true }
  end,
}

local check_player = schema.or_blank(PLAYER.rule)

for _, tool in ipairs(player_tools) do
  local properties = tables.merge({ player = PLAYER.schema }, tool.parameters.properties)
  tools[#tools + 1] = {
    name = tool.name,
    description = tool.description,
    parameters = tables.merge({}, tool.parameters, { properties = properties }),
    check = function(given, place)
      local player = given.player ~= json.null and given.player
      given.player = nil
      return { player = player and check_player(player, place .. ", player") or nil, rest = given }
    end,
    run = function(context, given, progress)
      local order =
        { verb = "act", tool = tool.name, arguments = given.rest, player = given.player }
      return context.live:ask(order, progress)
    end,
  }
end

return tools
