-- The window that a player has open. A handle stands for whichever that is at each use, so it
-- follows a menu that the server closes and opens again.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local inspect = require "mcrun.core.inspect"
local locator = require "mcrun.game.locator"
local sides = require "mcrun.api.sides"
local stacks = require "mcrun.api.player.stacks"

local FURNACE = { input = 0, fuel = 1, result = 2 }
local ANVIL = { input = 0, addition = 1, result = 2 }
local TABLE = { item = 0, lapis = 1, offers = 3 }
local SMELT_SECONDS = 12
local FURNACES = { "furnace", "blast_furnace", "smoker" }

---@class Trade
---@field index integer
---@field price? Stack
---@field secondPrice? Stack
---@field result? Stack
---@field disabled boolean
---@field uses integer
---@field maxUses integer

---@class Window
---@field player SideHandle
---@field title string
---@field type string
---@field size integer how many slots are not the player's
---@field properties integer[] such as a furnace's progress; the game's property 0 comes first
local Window = { __name = "window" }

local LIVE_FIELDS = { title = "title", type = "menu", size = "size", properties = "properties" }

---@param player SideHandle
---@param with_contents boolean
---@return table data
function Window.read(player, with_contents)
  return calls.get(sides.resolve(player), "/window", { contents = tostring(with_contents) })
end

---@param window Window
---@param with_contents boolean
---@return table data
local function read_open(window, with_contents)
  local data = Window.read(window.player, with_contents)
  if not data.open then
    errors.raise("script", "%s has no window open any more", window.player.id)
  end
  return data
end

function Window:__index(key)
  if LIVE_FIELDS[key] then
    return read_open(self, false)[LIVE_FIELDS[key]]
  end
  return Window[key]
end

---@param player SideHandle
---@return Window
function Window.new(player)
  return setmetatable({ player = player }, Window)
end

---What is in the window's own slots now.
---@return Stacks
function Window:items()
  return stacks.new(self.player, read_open(self, true).items)
end

---Looks for one stack, without waiting.
---@param wanted Locator|string
---@return Stack? stack the only one that matches now
function Window:find(wanted)
  return self:items():find(wanted)
end

---How many items the stacks that match hold together.
---@param wanted Locator|string
---@return integer items
function Window:count(wanted)
  return self:items():count(wanted)
end

---What the cursor carries.
---@return Stack? stack on the cursor
function Window:carried()
  return read_open(self, true).carried
end

---Waits for exactly one match, and clicks it.
---@param options ClickOptions|string
---@return Click
function Window:click(options)
  return stacks.click(self.player, options, "menu")
end

---Presses one of the window's own buttons, such as a stonecutter's recipe or a lectern's page.
---@param id integer
function Window:press(id)
  stacks.act(self.player, { op = "button", buttonId = id })
end

---Closes the window.
function Window:close()
  stacks.act(self.player, { op = "close" })
end

---@class MoveOptions: Locator
---@field count? integer by default all that match
---@field to? integer a slot
---@field timeout? number

---@param caller string
---@param within "menu"|"inventory"
---@return fun(self: Window, options: MoveOptions|string): integer
local function mover(caller, within)
  return function(self, options)
    local body, rest = stacks.request(options, { count = "number", to = "number" }, caller)
    body.op, body.within, body.count, body.to = "move", within, rest.count, rest.to
    return stacks.act(self.player, body).moved
  end
end

---Moves items from the inventory into the window, and gives how many.
Window.deposit = mover("deposit", "inventory")
---Moves items from the window into the inventory, and gives how many.
Window.withdraw = mover("withdraw", "menu")

---@param window Window
---@param types string[]
---@param caller string
local function require_type(window, types, caller)
  local actual = window.type
  for _, name in ipairs(types) do
    if actual == locator.qualified(name) then
      return
    end
  end
  errors.raise(
    "script",
    "%s needs a window of type %s, not %s",
    caller,
    table.concat(types, " or "),
    actual
  )
end

---@param window Window
---@param wanted MoveOptions|string
---@param slot integer
---@param count integer unless `wanted` has one
local function fill(window, wanted, slot, count)
  local options = {}
  options.to, options.count = slot, count
  for key, value in pairs(type(wanted) == "table" and wanted or { item = wanted }) do
    options[key] = value
  end
  window:deposit(options)
end

---@param window Window
---@param slot integer
---@param count? integer
---@param timeout? number
---@return Stack
local function collect(window, slot, count, timeout)
  local body = stacks.request({ slot = slot, timeout = timeout }, {}, "a window")
  body.op, body.within, body.count = "move", "menu", count
  return stacks.act(window.player, body).item
end

---Loads a furnace, waits for it, and takes the result.
---@param options {input: MoveOptions|string, fuel?: MoveOptions|string, count?: integer, timeout?: number}
---@return Stack result
function Window:smelt(options)
  local kinds =
    { input = "string|table", fuel = "string|table", count = "number", timeout = "seconds" }
  options = arguments.options(options, kinds, "smelt")
  local count = options.count or 1
  require_type(self, FURNACES, "smelt")
  fill(self, arguments.check(options.input, kinds.input, "smelt's input"), FURNACE.input, count)
  if options.fuel then
    fill(self, options.fuel, FURNACE.fuel, 1)
  end
  return collect(self, FURNACE.result, count, options.timeout or count * SMELT_SECONDS)
end

---Types into an anvil's field, which plugins also use to ask for text.
---@param name string
function Window:type_name(name)
  stacks.act(self.player, { op = "rename", name = arguments.check(name, "string", "a name") })
end

---Renames, repairs or combines at an anvil, and takes the result.
---@param options {input: MoveOptions|string, addition?: MoveOptions|string, name?: string, timeout?: number}
---@return Stack result, integer? levels that it cost
function Window:forge(options)
  local kinds =
    { input = "string|table", addition = "string|table", name = "string", timeout = "seconds" }
  options = arguments.options(options, kinds, "forge")
  require_type(self, { "anvil" }, "forge")
  fill(self, arguments.check(options.input, kinds.input, "forge's input"), ANVIL.input, 1)
  if options.addition then
    fill(self, options.addition, ANVIL.addition, 1)
  end
  -- The game fills the field with the item's name, and an empty field takes that name away.
  local name = options.name or (self:find { slot = ANVIL.input } or {}).customName
  if name then
    self:type_name(name)
  end
  local levels = self.properties[1]
  return collect(self, ANVIL.result, nil, options.timeout), levels
end

---Enchants at a table, paying in lapis lazuli if the player has any, and takes the result.
---@param options {input: MoveOptions|string, offer?: integer}
---@return Stack result
function Window:enchant(options)
  local kinds = { input = "string|table", offer = "number" }
  options = arguments.options(options, kinds, "enchant")
  local offer = options.offer or 1
  if math.type(offer) ~= "integer" or offer < 1 or offer > TABLE.offers then
    arguments.refuse(offer, "1, 2 or 3", "enchant's offer")
  end
  require_type(self, { "enchantment" }, "enchant")
  fill(self, arguments.check(options.input, kinds.input, "enchant's input"), TABLE.item, 1)
  local lapis = math.min(
    offer - self:count("lapis_lazuli"),
    stacks.carried_by(self.player):count("lapis_lazuli")
  )
  if lapis > 0 then
    fill(self, "lapis_lazuli", TABLE.lapis, lapis)
  end
  local before, levels = self:find { slot = TABLE.item }, self.properties[offer] or 0
  self:press(offer - 1)
  local result = collect(self, TABLE.item)
  if inspect(result) == inspect(before) then
    local needs = ("it needs level %d and %d lapis lazuli"):format(levels, offer)
    local reason = levels > 0 and needs or "the table does not make that offer"
    errors.raise(
      "script",
      "the server did not enchant %s with offer %d: %s",
      result.id,
      offer,
      reason
    )
  end
  return result
end

---A merchant's offers.
---@return Trade[]
function Window:trades()
  require_type(self, { "merchant" }, "trades")
  local trades = read_open(self, true).trades
  if not trades then
    errors.raise("script", "the server has listed no trades")
  end
  return trades
end

---Makes one trade, chosen by what it gives or by its index, and takes the result.
---@param wanted Locator|string|integer
---@return Stack result
function Window:trade(wanted)
  local body = type(wanted) == "number" and { index = wanted }
    or stacks.request(wanted --[[@as table]], {}, "trade")
  body.op = "buy"
  return stacks.act(self.player, body).result
end

return Window
