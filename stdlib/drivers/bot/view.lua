-- What a bot sees of one window at one moment. A slot that could not be decoded is an error to read.
local json = require "mcrun.core.json"
local route = require "mcrun.game.route"

---@class BotView: HostWindow
local View = {}
View.__index = View

View.STORAGE_SLOTS = 36
View.HOTBAR_SLOTS = 9
View.HOTBAR = 36
View.OFF_HAND = 45
View.OFF_HAND_KEY = 40
View.LAST_SLOT = 1023
---A full inventory.
View.MOST_ITEMS = 2304
View.OWN_MENU = "minecraft:inventory"

local OWN_STORAGE = 9

---@alias SlotRange {first: integer, last: integer}

---@class Stack
---@field contents? Stack[] of a shulker box or a bundle

---@param what string
---@param packet string
local function refuse_undecodable(what, packet)
  local message = "%s is unknown, since the packet %s could not be decoded"
  route.refuse(502, "UNDECODABLE", message:format(what, packet))
end

---The player's own window, even behind another.
---@param player HostBot
---@return BotView
function View.own(player)
  return setmetatable(player:window(true), View) --[[@as BotView]]
end

---The open window, or else the player's own.
---@param player HostBot
---@return BotView
function View.current(player)
  local view = setmetatable(player:window(false), View) --[[@as BotView]]
  if view.is_lost then
    refuse_undecodable("the open window", "that opened or filled it")
  end
  return view
end

---Marks the lists of a stack as such, which an empty one needs.
---@param stack? Stack
---@return Stack?
function View.for_json(stack)
  if stack then
    json.array(stack.lore)
    for _, inner in ipairs(stack.contents and json.array(stack.contents) or {}) do
      View.for_json(inner)
    end
  end
  return stack
end

---@param stack? HostStack
---@param what string
---@return Stack?
local function known(stack, what)
  if not stack then
    return nil
  elseif stack.lost_in or stack.too_large then
    refuse_undecodable(what, stack.lost_in or "that set it")
  end
  return View.for_json(stack)
end

---@param slot integer
---@return Stack? stack nil when the slot is empty
function View:stack(slot)
  local stack = known(self.stacks[slot], "slot " .. slot)
  if stack then
    stack.slot = slot
  end
  return stack
end

---@return Stack?
function View:carried()
  return known(self.cursor, "what the cursor carries")
end

---Ask once: it works the surcharge into the prices.
---@return Trade[]?
function View:offers()
  if self.are_trades_lost then
    refuse_undecodable("the list of trades", "trade_list")
  elseif not self.trades then
    return nil
  end
  local offers = json.array()
  for number, trade in ipairs(self.trades) do
    local price = known(trade.price, "a price")
    if price then
      price.count = math.max(1, math.min(price.count + trade.surcharge, price.maxCount or 64))
    end
    offers[number] = {
      index = number - 1,
      price = price,
      secondPrice = known(trade.secondPrice, "a price"),
      result = known(trade.result, "the result of a trade"),
      disabled = trade.disabled,
      uses = trade.uses,
      maxUses = trade.maxUses,
    }
  end
  return offers
end

---@param range SlotRange
---@return Stack[]
function View:stacks_in(range)
  local stacks = json.array()
  for slot = range.first, range.last do
    stacks[#stacks + 1] = self:stack(slot)
  end
  return stacks
end

---@return SlotRange
function View:all()
  return { first = 0, last = self.slot_count - 1 }
end

---The slots that are not the player's.
---@return SlotRange
function View:menu()
  return { first = 0, last = self.size - 1 }
end

---The hotbar, which comes last, and the three rows above it.
---@return SlotRange
function View:storage()
  local first = self.is_own and OWN_STORAGE or self.size
  return { first = first, last = math.min(first + View.STORAGE_SLOTS, self.slot_count) - 1 }
end

---All the player's slots that this window shows. The result of a recipe is not yet the player's.
---@return SlotRange
function View:belongings()
  return self.is_own and { first = 1, last = self.slot_count - 1 } or self:storage()
end

---@return string
function View:label()
  return self.is_own and "the inventory" or ('the window "%s"'):format(self.title)
end

---@param player HostBot
---@param is_off_hand? boolean
---@return Stack?
function View.held(player, is_off_hand)
  local view = View.own(player)
  return view:stack(is_off_hand and View.OFF_HAND or View.HOTBAR + view.selected)
end

---Equal for stacks that the game would merge.
---@param stack Stack
---@return string
function View.kind(stack)
  return json.encode {
    id = stack.id,
    metadata = stack.metadata,
    damage = stack.damage,
    components = stack.components,
    nbt = stack.nbt,
  }
end

---Equal for stacks of one kind and size.
---@param stack? Stack
---@return string
function View.signature(stack)
  return stack and stack.count .. View.kind(stack) or ""
end

---How the probe API shows an empty hand or cursor.
---@param stack? Stack
---@return table
function View.or_air(stack)
  return stack or { id = "minecraft:air", count = 0 }
end

return View
