-- Globals that judge the exceptions in the game's log.
return {}
