-- The routes for what a bot carries.
local Clicker = require "mcrun.drivers.bot.clicker"
local Search = require "mcrun.drivers.bot.search"
local View = require "mcrun.drivers.bot.view"
local channels = require "mcrun.drivers.bot.channels"
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local stations = require "mcrun.drivers.bot.stations"
local text = require "mcrun.core.text"
local windows = require "mcrun.drivers.bot.windows"

local routes = {}
---@type table<string, InventoryOperation>
local operations = { craft = stations.craft, trade = stations.trade, buy = stations.buy }
for name, operation in pairs(windows.operations) do
  operations[name] = operation
end

local LONGEST_TITLE, LONGEST_PAGE, MOST_PAGES = 32, 1024, 100
local BAR_PIXELS = 13
local PLACES = { head = 5, chest = 6, legs = 7, feet = 8, off_hand = View.OFF_HAND }

---The game's own number for a slot of the player's window.
---@param slot integer
---@return integer
local function container_slot(slot)
  if slot >= View.HOTBAR then
    return slot == View.OFF_HAND and View.OFF_HAND_KEY or slot - View.HOTBAR
  elseif slot >= PLACES.head and slot <= PLACES.feet then
    return View.STORAGE_SLOTS + PLACES.feet - slot
  end
  return slot < PLACES.head and math.max(slot - 1, 0) or slot
end

---@param bot BotDriver
routes["/player/inventory"] = function(bot)
  local view, slots = View.own(bot.link:in_world()), json.array()
  for slot = 0, view.slot_count - 1 do
    slots[slot + 1] =
      { index = slot, containerSlot = container_slot(slot), active = true, item = view:stack(slot) }
  end
  return {
    opened = true,
    menu = View.OWN_MENU,
    slotCount = view.slot_count,
    selectedSlot = view.selected,
    slots = slots,
  }
end

---@param bot BotDriver
routes["/item/known"] = function(bot, input)
  local id = locator.qualified(read.text(input, "item"))
  return {
    item = id,
    known = id:find("^unknown:%d+$") ~= nil or bot.link:in_world():item(id) ~= nil,
  }
end

---@param bot BotDriver
routes["/item/mainhand"] = function(bot)
  local stack = View.held(bot.link:in_world())
  local damage = stack and stack.damage or 0
  local left = stack and stack.maxDamage and math.max(1 - damage / stack.maxDamage, 0) or 1
  -- The bar's hue runs from green through yellow to red.
  local red, green = math.min(2 - 2 * left, 1), math.min(2 * left, 1)
  return {
    found = stack ~= nil,
    item = stack and stack.id,
    count = stack and stack.count or 0,
    barVisible = damage > 0,
    barWidth = math.floor(BAR_PIXELS * left + 0.5),
    barColor = math.floor(red * 255) << 16 | math.floor(green * 255) << 8,
    stack = stack,
  }
end

---@param link BotLink
---@param slot integer of the hotbar
local function select_slot(link, slot)
  link.player:select(slot)
  Clicker.confirm(link)
  local selected = View.own(link.player).selected
  if selected ~= slot then
    Clicker.refuse("the server moved the selection from slot %d to slot %d", slot, selected)
  end
end

operations["set-selected"] = function(bot, input)
  local given = read.integer(input, "slot", -View.LAST_SLOT, View.LAST_SLOT)
  local slot = given >= View.HOTBAR and given - View.HOTBAR or given
  if slot < 0 or slot >= View.HOTBAR_SLOTS then
    route.refuse(404, "TARGET_NOT_FOUND", "a hotbar slot is 0 to 8, or 36 to 44", { value = given })
  end
  bot:living_player()
  select_slot(bot.link, slot)
  return { selectedSlot = slot, menuSlot = View.HOTBAR + slot }
end

---@param clicker Clicker
---@param matches Stack[]
---@return integer slot where one of them now is
local function take_in_hand(clicker, matches)
  local view = clicker.view
  local hand, source = View.HOTBAR + view.selected, matches[1]
  for _, stack in ipairs(matches) do
    if stack.slot >= View.HOTBAR and stack.slot < View.OFF_HAND and source.slot ~= hand then
      source = stack
    end
  end
  local slot = assert(source.slot)
  if slot < View.HOTBAR or slot == View.OFF_HAND then
    clicker:click(slot, view.selected, "swap")
    return hand
  end
  select_slot(clicker.link, slot - View.HOTBAR)
  return slot
end

---@param clicker Clicker
---@param matches Stack[]
---@param slot integer
local function put_on(clicker, matches, slot)
  if not locator.filter({ slot = slot }, matches)[1] then
    clicker:pick_up(matches[1])
    clicker:click(slot)
    clicker:stow()
  end
end

function operations.equip(bot, input)
  local link, player = bot.link, bot:living_player()
  local search = Search.read(input, "inventory")
  local to =
    read.choice(input, "to", { "hand", "armor", table.unpack(text.sorted_keys(PLACES)) }, "hand")
  Clicker.leave_window(link)
  local view, matches = search:await(link)
  search:require_one_kind(matches)
  local stack, clicker = matches[1], Clicker.new(link, view)
  local slot = PLACES[to] or to == "armor" and (player:item(stack.id) or {}).armor_slot
  clicker:stow()
  if to == "hand" then
    slot = take_in_hand(clicker, matches)
  elseif not slot then
    read.refuse("%s is not worn; say where it goes", stack.id)
  elseif slot >= view.slot_count then
    route.refuse(501, "UNSUPPORTED", "this version has no off hand")
  else
    put_on(clicker, matches, slot)
  end
  local equipped = View.own(player):stack(slot)
  if not equipped or View.kind(equipped) ~= View.kind(stack) then
    Clicker.refuse("the server did not let the player equip %s", stack.id)
  end
  return { slot = slot, item = equipped }
end

---@param bot BotDriver
---@param input table
---@return table data
local function drop_matches(bot, input)
  local search = Search.read(input, "inventory")
  local view, matches, count = search:await_count(bot.link, input)
  local clicker, left = Clicker.new(bot.link, view), count
  clicker:stow()
  while left > 0 do
    local before = search:matches(clicker.view)
    local stack = before[1] or Clicker.refuse("the items were gone before all were dropped")
    clicker:click(stack.slot, stack.count <= left and 1 or 0, "throw")
    local dropped = locator.total(before) - locator.total(search:matches(clicker.view))
    if dropped <= 0 then
      Clicker.refuse("the server did not let the player drop %s", stack.id)
    end
    left = left - dropped
  end
  return { dropped = matches[1], count = count }
end

function operations.drop(bot, input)
  local link, player = bot.link, bot:living_player()
  local is_all = read.boolean(input, "all", false)
  Clicker.leave_window(link)
  if read.has(input, "find") then
    return drop_matches(bot, input)
  end
  local held = View.or_air(View.held(player))
  if held.count == 0 then
    route.refuse(404, "TARGET_NOT_FOUND", "the main hand is empty")
  end
  local mode = player:state().game_mode
  if mode == "spectator" then
    route.refuse(400, "GAMEMODE_MISMATCH", "a spectator cannot drop items", { current = mode })
  end
  player:drop(is_all)
  Clicker.confirm(link)
  Clicker.confirm_next_tick(link)
  if View.signature(View.held(player)) == View.signature(held) then
    Clicker.refuse("the server did not let the player drop %s", held.id)
  end
  return { dropped = held, count = is_all and held.count or 1, all = is_all, mode = mode }
end

operations["creative-set"] = function(bot, input)
  local player = bot:living_player()
  local slot = read.integer(input, "slot", 1, View.own(player).slot_count - 1)
  local id = locator.qualified(read.text(input, "item", "air"))
  local count = id == "minecraft:air" and 0 or read.integer(input, "count", 0, 99, 1)
  local mode = player:state().game_mode
  if mode ~= "creative" then
    local detail = { current = mode, allowed = { "creative" } }
    route.refuse(400, "GAMEMODE_MISMATCH", "only a creative player can make items", detail)
  elseif count > 0 and not player:item(id) then
    read.refuse("this version has no item %s", id)
  end
  player:conjure(slot, count > 0 and id or "minecraft:stone", count)
  Clicker.confirm(bot.link)
  local stack = View.or_air(View.own(player):stack(slot))
  local is_applied = stack.count == count and (count == 0 or stack.id == id)
  return {
    slot = slot,
    inventoryIndex = container_slot(slot),
    stack = stack,
    applied = is_applied,
    appliedMatches = is_applied,
    menu = View.OWN_MENU,
  }
end

operations["write-book"] = function(bot, input)
  local link, player, pages = bot.link, bot:living_player(), input.pages
  if not json.is_array(pages) or #pages == 0 or #pages > MOST_PAGES then
    read.refuse("pages must be a list of 1 to %d texts", MOST_PAGES)
  end
  for _, page in ipairs(pages) do
    Search.typed_text(page, "a page", LONGEST_PAGE)
  end
  local title = read.has(input, "title") and Search.typed_text(input.title, "title", LONGEST_TITLE)
    or nil
  Clicker.leave_window(link)
  if View.or_air(View.held(player)).id ~= "minecraft:writable_book" then
    route.refuse(404, "TARGET_NOT_FOUND", "the main hand holds no minecraft:writable_book")
  end
  local draft = { pages = pages, title = title, author = title and bot.options.name }
  channels.edit_book(player, View.own(player).selected, draft)
  local _, is_written = Search.watch(link, Search.timeout(input), function()
    local book = View.or_air(View.held(player)).book
    return book
      and book.title == title
      and table.concat(book.pages, "\f") == text.plain(table.concat(pages, "\f"))
  end)
  if not is_written then
    Clicker.refuse("the server did not put that text into the book")
  end
  return { item = View.held(player) }
end

---@param bot BotDriver
routes["/action/inventory"] = function(bot, input)
  local name = read.choice(input, "op", text.sorted_keys(operations))
  local data = operations[name](bot, input)
  data.op = name
  return data
end

---@type BotSubject
return {
  routes = routes,
  actions = { "inventory" },
  capabilities = { "inventory" },
}
