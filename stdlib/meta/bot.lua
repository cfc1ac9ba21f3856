---@meta mcrun.host.bot
local bot = {}

---@class HostBotLink
---@field state "handshake"|"status"|"login"|"configuration"|"play"
---@field release? string once the version is known
---@field protocol? integer
---@field recent_packets string[] oldest first
---@field has_position boolean

---@class HostBotState
---@field position Point
---@field yaw number
---@field pitch number
---@field on_ground boolean
---@field is_dead boolean
---@field health? number once the server has told
---@field dimension string
---@field game_mode string
---@field view_distance integer
---@field displacements integer how often the server has put the player somewhere else

---@alias HostBarrier "network"|"game"
---@alias HostWalkOutcome "going"|"arrived"|"stuck"|"out of time"|"interrupted"

---runtime/minecraft/bot/bot.h explains the events and barriers. Whatever acts in the world raises
---unless the player is ready.
---@class HostBot
---@field close fun(self: HostBot)
---@field quit fun(self: HostBot)
---@field link fun(self: HostBot): HostBotLink
---@field is_ready fun(self: HostBot): boolean
---@field state fun(self: HostBot): HostBotState
---@field chat fun(self: HostBot, message: string)
---@field command fun(self: HostBot, command: string)
---@field look fun(self: HostBot, yaw: number, pitch: number)
---@field stop_walking fun(self: HostBot)
---@field respawn fun(self: HostBot)
local HostBot = {}

---@param barrier HostBarrier
---@return integer? ticket nil when this version cannot ask
function HostBot:ask(barrier) end

---@param kind HostBarrier|"action"
---@return integer ticket the newest that has its answer
function HostBot:answered(kind) end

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

---@param x integer
---@param y integer
---@param z integer
---@param face string
---@param off_hand boolean
---@return integer ticket
function HostBot:use_block(x, y, z, face, off_hand) end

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

---@param host string
---@param port integer
---@param name string
---@param release? string nil asks the server
---@param view_distance integer
---@param notify fun(event: string, fields: table)
---@return HostBot? player, string? problem
function bot.open(host, port, name, release, view_distance, notify) end

---@return string[] releases oldest first
function bot.releases() end

return bot
