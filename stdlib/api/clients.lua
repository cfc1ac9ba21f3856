-- Globals that start real clients.
return {}
