-- The globals that bring in a model. What is behind them is loaded when one is first called.
local arguments = require "mcrun.core.arguments"

local agents = {}

---An OpenAI-compatible endpoint.
---@class ModelOptions
---@field name? string by default MCRUN_MODEL
---@field url? string such as "http://127.0.0.1:8080/v1"; by default MCRUN_MODEL_URL
---@field key_env? string the variable that holds its key; by default MCRUN_MODEL_KEY
---@field tools? boolean false for a model that cannot call tools by itself
---@field timeout? number seconds for one answer
---@field parameters? table further fields of each request, such as `temperature`

---@class AgentOptions
---@field player Player|string a name joins a bot
---@field goal string
---@field model? ModelOptions|string
---@field persona? string
---@field memory? string a file for its notes
---@field vision? boolean
---@field max_steps? integer 30 by default
---@field max_tokens? integer 200000 by default

---@alias AgentEnding "finished"|"steps"|"tokens"|"stalled"

---@class AgentOutcome
---@field ended AgentEnding
---@field steps integer
---@field tokens integer
---@field summary? string the model's own, which proves nothing

---@class ChoiceOptions
---@field question string
---@field choices table<string, string> what each means, by name
---@field model? ModelOptions|string

---Lets a model play until it stops or reaches a cap. Nothing that it does counts as a check.
---@param options AgentOptions
---@return AgentOutcome
function agents.agent(options)
  return require("mcrun.agent").run(options)
end

---Has a model pick one of the choices, and gives its name, or nil if it picks none.
---@param options ChoiceOptions
---@return string?
function agents.choose(options)
  return require("mcrun.agent.choice")(options)
end

---Whether MCRUN_MODEL_URL names a model, or a replay stands in for one.
---@return boolean
function agents.has_model()
  return require("mcrun.agent.endpoint").is_configured()
end

---Runs a scenario with these scripts in the place of its models. mcrun writes such calls.
---@param path string the scenario
---@param scripts table<string, function> by test
function agents.replay(path, scripts)
  arguments.check(path, "string", "the scenario to replay")
  arguments.check(scripts, "table", "a replay's scripts")
  require("mcrun.agent.replay")(path, scripts, require("mcrun.api").latest_globals)
end

return agents
