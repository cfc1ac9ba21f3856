-- What a player is shown and hears.

---@class PlayerSenses: SideHandle
local Player = {}

return Player
