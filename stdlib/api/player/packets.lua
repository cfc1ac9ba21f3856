-- Packets by name, for what no other method covers.

---@class PlayerPackets: SideHandle
local Player = {}

return Player
