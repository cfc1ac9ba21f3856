-- What a bot is shown and hears, gathered into one subject from the folder of this name.
local heard = require "mcrun.drivers.bot.senses.heard"
local screen = require "mcrun.drivers.bot.senses.screen"
local touch = require "mcrun.drivers.bot.senses.touch"

local PARTS = { "completion", "dialogs", "entities", "heard", "screen", "signs", "touch", "vitals" }

---@class BotSenses: BotSubject
local senses = {
  routes = {},
  actions = {},
  capabilities = {},
  connect = heard.connect,
  events = screen.events,
  use_entity = touch.use_entity,
}

for _, name in ipairs(PARTS) do
  local part = require("mcrun.drivers.bot.senses." .. name)
  for path, handle in pairs(part.routes) do
    senses.routes[path] = handle
  end
  for field, list in pairs { actions = senses.actions, capabilities = senses.capabilities } do
    for _, item in ipairs(part[field] or {}) do
      table.insert(list, item)
    end
  end
end

return senses
