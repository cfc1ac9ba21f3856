-- Lists of stacks that can be searched, and the requests that name a stack by a locator.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local locator = require "mcrun.game.locator"
local sides = require "mcrun.api.sides"

local stacks = {}

local BUTTONS = { left = 0, right = 1, middle = 2 }
local CLICK_OPTIONS = {
  button = "string",
  shift = "boolean",
  hotbar = "number",
  drop = "boolean",
  inventory = "boolean",
}

---Splits what an author wrote into a locator and further options. A string is an item's id.
---@param options table|string
---@param kinds table<string, string> of the further options
---@param caller string
---@return Locator wanted, table options
function stacks.split(options, kinds, caller)
  if type(arguments.check(options, "string|table", caller .. "'s locator")) == "string" then
    options = { item = options }
  end
  arguments.options(options, setmetatable(kinds, { __index = locator.FIELDS }), caller)
  local wanted = {}
  for field in pairs(locator.FIELDS) do
    wanted[field] = options[field]
  end
  if next(wanted) == nil then
    errors.raise("misuse", "%s needs an item, a name, a lore or a slot", caller)
  end
  return wanted, options --[[@as table]]
end

---@param seconds? number
---@return integer?
function stacks.milliseconds(seconds)
  return seconds and math.ceil(seconds * 1000)
end

---The start of a request that waits for a locator.
---@param options table|string
---@param kinds table<string, string> of the options other than `timeout`
---@param caller string
---@return table body, table options
function stacks.request(options, kinds, caller)
  kinds.timeout = "seconds"
  local wanted, rest = stacks.split(options, kinds, caller)
  return { find = wanted, timeoutMs = stacks.milliseconds(rest.timeout) }, rest
end

---@param player SideHandle
---@param body table
---@return table data
function stacks.act(player, body)
  return calls.post(sides.resolve(player), "/action/inventory", body)
end

---@class ClickOptions: Locator
---@field button? "left"|"right"|"middle"
---@field shift? boolean
---@field hotbar? integer the number key that swaps with this hotbar slot, 0 to 8
---@field drop? boolean the drop key; with `shift`, for the whole stack
---@field inventory? boolean look among the player's slots, not the window's
---@field timeout? number

---@class Click
---@field cancelled? boolean nil if the click had nothing to move
---@field slot integer
---@field clicked? Stack
---@field carried? Stack

---@param player SideHandle
---@param options ClickOptions|string
---@param within "menu"|"inventory"
---@return Click
function stacks.click(player, options, within)
  local body, how = stacks.request(options, CLICK_OPTIONS, "click")
  body.op, body.within = "click", how.inventory and "inventory" or within
  body.button = BUTTONS[how.button or "left"]
    or arguments.refuse(how.button, '"left", "right" or "middle"', "click's button")
  if how.hotbar then
    body.input, body.button = "swap", how.hotbar
  elseif how.drop then
    body.input, body.button = "throw", how.shift and 1 or 0
  else
    body.input = how.button == "middle" and "clone" or how.shift and "quick_move" or "pickup"
  end
  -- A slot alone may be an empty one.
  if not (how.item or how.name or how.lore) then
    body.slot, body.find = how.slot, nil
  end
  return stacks.act(player, body)
end

---The stacks of one moment, in the order of their slots.
---@class Stacks: {[integer]: Stack}
local Stacks = {}
Stacks.__index = Stacks

---@type table<Stacks, SideHandle>
local owners = setmetatable({}, { __mode = "k" })

---Raises if the locator could never have matched, which would pass for proof that there are none.
---@param side Side
---@param wanted Locator
local function check_possible(side, wanted)
  if side.driver.pass or not side.driver.routes["/item/known"] then
    if wanted.name or wanted.lore then
      errors.raise("unsupported", "the probe of %s names no items; the bot driver does", side.id)
    end
  elseif wanted.item and not calls.get(side, "/item/known", { item = wanted.item }).known then
    errors.raise("misuse", "this version of the game has no item %s", wanted.item)
  end
end

---The stacks that match.
---@param wanted Locator|string
---@return Stack[]
function Stacks:all(wanted)
  wanted = stacks.split(wanted, {}, "a search")
  local matches = locator.filter(wanted, self)
  if not matches[1] then
    check_possible(sides.resolve(owners[self]), wanted)
  end
  return matches
end

---Looks for one stack.
---@param wanted Locator|string
---@return Stack? stack the only one that matches
function Stacks:find(wanted)
  local matches = self:all(wanted)
  if matches[2] then
    errors.raise("script", "%s", locator.ambiguity(stacks.split(wanted, {}, "find"), matches))
  end
  return matches[1]
end

---How many items the stacks that match hold together.
---@param wanted Locator|string
---@return integer items
function Stacks:count(wanted)
  return locator.total(self:all(wanted))
end

---@param player SideHandle
---@param list Stack[]
---@return Stacks
function stacks.new(player, list)
  owners[list] = player
  return setmetatable(list, Stacks)
end

---@param player SideHandle
---@return Stacks
function stacks.carried_by(player)
  local data, list = calls.get(sides.resolve(player), "/player/inventory", { own = true }), {}
  local menu = not data.own and tostring(data.menu):match("%w+Menu$")
  if not data.slots then
    errors.raise("script", "%s has no inventory: %s", player.id, data.error)
  elseif menu and menu ~= "InventoryMenu" then
    local message = "the probe of %s lists only the open %s, not the inventory; close it first"
    errors.raise("unsupported", message, player.id, menu)
  end
  for _, slot in ipairs(data.slots) do
    -- Slot 0 only shows what the crafting grid would make.
    if slot.item and slot.index > 0 then
      slot.item.slot = slot.index
      list[#list + 1] = slot.item
    end
  end
  return stacks.new(player, list)
end

return stacks
