-- The routes for what a bot is shown and hears.

---@type BotSubject
return {}
