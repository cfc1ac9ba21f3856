---@meta

---@alias HostWalkOutcome "going"|"arrived"|"stuck"|"no way"|"out of time"|"interrupted"

---@class HostBotMovement
---@field look fun(self: HostBot, yaw: number, pitch: number)
---@field look_at fun(self: HostBot, x: number, y: number, z: number)
---@field sneak fun(self: HostBot, sneaks: boolean) until further notice
---@field jump fun(self: HostBot) in the next tick
---@field claim_position fun(self: HostBot, x: number, y: number, z: number)
---@field hindrance fun(self: HostBot, x: integer, y: integer, z: integer): "harmful"|"solid"|"water"|nil
---@field stop_walking fun(self: HostBot)
---@field vehicle fun(self: HostBot): integer? the id of what it rides
local HostBot = {}

---Without a target it goes where it faces.
---@param ticks integer
---@param manner {sprint: boolean, sneak: boolean, find_path: boolean, until_teleported: boolean}
---@param x? number
---@param y? number
---@param z? number
---@param reach? number
function HostBot:walk(ticks, manner, x, y, z, reach) end

---@class HostSearch
---@field searches integer how many the last walk made
---@field outcome "found"|"partial"|"none"|"too hard" of the last
---@field nearest Point where its path ends
---@field locked? Point the last door, gate or trapdoor that the server did not open

---@return HostSearch
function HostBot:search() end

---@return HostWalkOutcome outcome, integer ticks, boolean is_at_target
function HostBot:walk_progress() end

---Nothing when the chunk is not loaded; no name when the version has no such state.
---@param x integer
---@param y integer
---@param z integer
---@return integer? state, string? name, table<string, string> properties
function HostBot:block(x, y, z) end

---The blocks that have an uncovered face, nearest first. Nothing when the version lacks that name.
---@param radius integer
---@param limit integer
---@param name? string without it, the nearest of each kind
---@return FoundBlock[]?
function HostBot:scan(radius, limit, name) end
