---@meta

---@class HostBotSenses
