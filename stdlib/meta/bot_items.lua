---@meta

---@class HostBotItems
local HostBot = {}

---@param x integer
---@param y integer
---@param z integer
---@param face string
---@param off_hand boolean
---@return integer ticket
function HostBot:use_block(x, y, z, face, off_hand) end
