-- Globals that reach a console over RCON.
return {}
