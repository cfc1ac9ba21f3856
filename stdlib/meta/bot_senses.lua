---@meta

---runtime/minecraft/bot/entities.h and display.h say which fields each of these records has.
---@class HostBotSenses
---@field ledger fun(self: HostBot, name: string): table[]
---@field effects fun(self: HostBot): table[]
---@field entity_ids fun(self: HostBot): integer[] all but the player's own
---@field block_entity fun(self: HostBot, x: integer, y: integer, z: integer): table?
---@field entity_stack fun(self: HostBot, id: integer, field: string): Stack? from that of its note
---@field is_flying fun(self: HostBot): boolean
---@field is_sneaking fun(self: HostBot): boolean
---@field fly fun(self: HostBot, flies: boolean) once the server has sent the abilities
---@field forget_heard fun(self: HostBot) empties the journals
local HostBot = {}

---Its note, with x, y, z, yaw, pitch and is_own.
---@param id? integer by default the player's own
---@return table?
function HostBot:entity(id) end

---@param packet string
---@return table? fields of the last such packet
---@return integer serial higher for a later packet of any name, and 0 for none
function HostBot:latest(packet) end

---@return {title?: string, subtitle?: string, action_bar?: string, fade_in: integer, stay: integer, fade_out: integer}
function HostBot:titles() end

---@param name string
---@param after? integer a record's number; by default the last
---@return table[] records those after it that are still held
---@return integer last the number of the last one
function HostBot:journal(name, after) end

---@param packet string
---@return string? reason why one of that name made no sense, if that still matters
function HostBot:missed(packet) end

---@param subject "entities"|"sounds"|"effects"
---@param protocol integer
---@return string json as tools/gamedata/senses.js wrote it
function HostBot:game_data(subject, protocol) end
