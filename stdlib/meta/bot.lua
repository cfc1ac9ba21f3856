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

---runtime/minecraft/bot/bot.h explains the events and barriers. Whatever acts in the world raises
---unless the player is ready.
---@class HostBot: HostBotMovement, HostBotItems, HostBotSenses
---@field close fun(self: HostBot)
---@field quit fun(self: HostBot)
---@field link fun(self: HostBot): HostBotLink
---@field is_ready fun(self: HostBot): boolean
---@field state fun(self: HostBot): HostBotState
---@field chat fun(self: HostBot, message: string)
---@field command fun(self: HostBot, command: string)
---@field decline_packs fun(self: HostBot, declines: boolean)
---@field hold_packets fun(self: HostBot, is_held: boolean)
---@field has_trait fun(self: HostBot, trait: string): boolean
---@field can_send fun(self: HostBot, packet: string): boolean
---@field watch_packet fun(self: HostBot, packet: string)
---@field respawn fun(self: HostBot)
local HostBot = {}

---@param barrier HostBarrier
---@return integer? ticket nil when this version cannot ask
function HostBot:ask(barrier) end

---@param kind HostBarrier|"action"
---@return integer ticket the newest that has its answer
function HostBot:answered(kind) end

---Fields that the version lacks are ignored.
---@param packet string
---@param fields table
---@return boolean? sent nil when this state of this version has no such packet
---@return string? field the one that is missing or does not fit
function HostBot:send_packet(packet, fields) end

---In the shapes of JSON: lists are marked as arrays, and bytes are { hex = "..." }.
---@param release string
---@param state "login"|"configuration"|"play"
---@param bytes string what a server sent, from the packet's id on
---@return string? name, table|string fields_or_problem
function bot.decode_packet(release, state, bytes) end

---@param release string
---@param state "login"|"configuration"|"play"
---@param is_to_server boolean
---@return table<string, true>
function bot.packet_names(release, state, is_to_server) end

---@param component string|table JSON, or a tree as a watched packet gives it
---@return string? text
function bot.plain_text(component) end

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
