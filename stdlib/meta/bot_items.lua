---@meta

---@class HostStack: Stack
---@field lost_in? string the undecodable packet that set it; it then has no other field
---@field too_large? boolean likewise

---@class HostTrade
---@field price? HostStack
---@field secondPrice? HostStack
---@field result? HostStack
---@field surcharge integer on the first price
---@field disabled boolean
---@field uses integer
---@field maxUses integer

---The fields from `type` on are absent in the player's own.
---@class HostWindow
---@field id integer
---@field is_own boolean
---@field is_lost boolean the server opened one that could not be decoded
---@field selected integer
---@field slot_count integer
---@field stacks table<integer, HostStack> from 0
---@field cursor? HostStack
---@field type string
---@field title string
---@field age number seconds
---@field size integer
---@field has_contents boolean
---@field properties integer[]
---@field trades? HostTrade[]
---@field are_trades_lost boolean

---@class HostItem
---@field number integer its id on the wire
---@field armor_slot? integer
---@field is_consumable boolean
---@field needs_hunger boolean

---runtime/minecraft/bot/inventory.h and hands.h explain these.
---@class HostBotItems
---@field window fun(self: HostBot, own: boolean): HostWindow
---@field has_window fun(self: HostBot): boolean
---@field item fun(self: HostBot, id: string): HostItem?
---@field recipes fun(self: HostBot, id: string): Recipe[]
---@field click fun(self: HostBot, slot: integer, button: integer, mode: string)
---@field close_window fun(self: HostBot)
---@field select fun(self: HostBot, hotbar_slot: integer)
---@field conjure fun(self: HostBot, slot: integer, id: string, count: integer)
---@field drop fun(self: HostBot, whole_stack: boolean)
---@field obstacle fun(self: HostBot, x: number, y: number, z: number): string?
---@field swing fun(self: HostBot, off_hand?: boolean)
---@field use_item fun(self: HostBot, off_hand: boolean): integer
---@field release_item fun(self: HostBot)
---@field finished_uses fun(self: HostBot): integer
---@field dig_rate fun(self: HostBot, x: integer, y: integer, z: integer): number
---@field set_dig_effects fun(self: HostBot, haste: integer, fatigue: integer)
---@field dig fun(self: HostBot, x: integer, y: integer, z: integer, face: string)
---@field stop_digging fun(self: HostBot)
local HostBot = {}

---@param x integer
---@param y integer
---@param z integer
---@param face string
---@param off_hand boolean
---@return integer ticket
function HostBot:use_block(x, y, z, face, off_hand) end

---@return "stopped"|"going"|"done" state, integer ticks, integer ticket the newest action's
function HostBot:dig_progress() end
