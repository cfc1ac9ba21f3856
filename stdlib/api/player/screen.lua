-- The widgets on a player's screen.
return {}
