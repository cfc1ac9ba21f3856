---@meta

---@alias HostWalkOutcome "going"|"arrived"|"stuck"|"out of time"|"interrupted"

---@class HostBotMovement
---@field look fun(self: HostBot, yaw: number, pitch: number)
---@field stop_walking fun(self: HostBot)
local HostBot = {}

---Without a target it goes where it faces.
---@param ticks integer
---@param x? number
---@param y? number
---@param z? number
---@param reach? number
---@param stays? boolean wait at the target until the ticks are over
function HostBot:walk(ticks, x, y, z, reach, stays) end

---@return HostWalkOutcome outcome, integer ticks, boolean is_at_target
function HostBot:walk_progress() end

---Nothing when the chunk is not loaded; no name when the version has no such state.
---@param x integer
---@param y integer
---@param z integer
---@return integer? state, string? name, table<string, string> properties
function HostBot:block(x, y, z) end

---@param width integer
---@param height integer
---@param radius integer in chunks
---@param done fun(png: string)
function HostBot:render(width, height, radius, done) end
