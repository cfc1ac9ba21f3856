-- The routes for what a bot is shown and hears, gathered from the folder of this name.
local touch = require "mcrun.drivers.bot.senses.touch"

---@class BotSenses: BotSubject
local senses = { routes = {}, actions = {}, capabilities = {}, use_entity = touch.use_entity }

for _, name in ipairs { "entities", "touch" } do
  local part = require("mcrun.drivers.bot.senses." .. name)
  for path, handle in pairs(part.routes) do
    senses.routes[path] = handle
  end
  for _, list in ipairs { "actions", "capabilities" } do
    for _, item in ipairs(part[list] or {}) do
      table.insert(senses[list], item)
    end
  end
end

return senses
