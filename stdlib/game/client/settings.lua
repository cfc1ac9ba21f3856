-- The `client` of an instance file.
local schema = require "mcrun.core.schema"

local settings = {}

---@class ClientSettings
---@field mode? string
---@field username? string

settings.mode_rule = schema.choice("bot", "none")

---@param _ string the folder that relative paths start from
---@return Rule
function settings.rule(_)
  return schema.object { mode = settings.mode_rule, username = schema.string }
end

---What plays the client when the command line does not say.
---@param instance Instance
---@return string
function settings.mode_of(instance)
  return instance.client.mode or "bot"
end

return settings
