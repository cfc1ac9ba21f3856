-- Who may be played by a model, and on what terms. A replay holds to the same.
local Attempt = require "mcrun.test.attempt"
local Player = require "mcrun.api.player"
local arguments = require "mcrun.core.arguments"
local bots = require "mcrun.api.bots"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local sides = require "mcrun.api.sides"
local task = require "mcrun.core.task"

local casting = {}

local AGENT_OPTIONS = {
  player = "table|string",
  goal = "string",
  model = "table|string",
  persona = "string",
  memory = "string",
  vision = "boolean",
  max_steps = "number",
  max_tokens = "number",
}
local CHOICE_OPTIONS = { question = "string", choices = "table", model = "table|string" }

---@type table<Side, true>
local engaged = setmetatable({}, { __mode = "k" })

---@param options AgentOptions
---@return AgentOptions
function casting.agent_options(options)
  options = arguments.options(options, AGENT_OPTIONS, "agent")
  arguments.check(options.player, AGENT_OPTIONS.player, "agent's player")
  arguments.check(options.goal, "string", "agent's goal")
  for _, cap in ipairs { "max_steps", "max_tokens" } do
    if options[cap] and not (math.tointeger(options[cap]) and options[cap] >= 1) then
      arguments.refuse(options[cap], "whole number from 1 up", "agent's " .. cap)
    end
  end
  return options
end

---@param options ChoiceOptions
---@return ChoiceOptions
function casting.choice_options(options)
  options = arguments.options(options, CHOICE_OPTIONS, "choose")
  arguments.check(options.question, "string", "choose's question")
  for name, meaning in pairs(arguments.check(options.choices, "table", "choose's choices")) do
    if type(name) ~= "string" or type(meaning) ~= "string" or name:lower() == "none" then
      errors.raise("misuse", 'the choices are { name = "what it means" }, and none is named "none"')
    end
  end
  return options
end

---Whoever made it one, the server tells a player that it is an operator.
---@param player Player
function casting.refuse_operator(player)
  local side = sides.resolve(player)
  local level = side.driver.name == "bot" and calls.get(side, "/player/state").permissionLevel
  if Attempt.current.game.operators[side] or level and level > 0 then
    local advice = player.id == "client" and 'give it a name, as in player = "Ann"'
      or "set_op(false) takes that away"
    errors.raise("misuse", "%s is an operator, which an agent must not be; %s", player.id, advice)
  end
end

---@param given Player|string a name is that of a bot, which joins if it has not yet
---@return Player
function casting.player(given)
  local game = Attempt.current.game
  if type(given) == "string" then
    local side = game.sides[given]
    given = side and side.player and Player.new(given, side) or bots.one { name = given }
  elseif getmetatable(given) ~= Player then
    arguments.refuse(given, "player or a name", "agent's player")
  end
  casting.refuse_operator(given)
  return given
end

---Keeps other agents from the player, until the result is closed.
---@param player Player
---@return table
function casting.engage(player)
  local side = sides.resolve(player)
  if engaged[side] then
    errors.raise("misuse", "another agent is playing %s", player.id)
  end
  engaged[side] = true
  return task.on_exit(function()
    engaged[side] = nil
  end)
end

return casting
