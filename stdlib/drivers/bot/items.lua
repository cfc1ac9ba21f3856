-- The routes for what a bot carries.

---@type BotSubject
return {}
