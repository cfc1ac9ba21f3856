-- The routes for what a bot carries, and for its windows.
local Clicker = require "mcrun.drivers.bot.clicker"
local Search = require "mcrun.drivers.bot.search"
local View = require "mcrun.drivers.bot.view"
local inspect = require "mcrun.core.inspect"
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local stations = require "mcrun.drivers.bot.stations"
local text = require "mcrun.core.text"

local routes = {}
---@type table<string, fun(bot: BotDriver, input: table): table>
local operations = { craft = stations.craft, trade = stations.trade, buy = stations.buy }

local OUTSIDE, LAST_SLOT = -999, 1023
local OFF_HAND_KEY = 40
local MOST_ITEMS = 2304 -- a full inventory
local ANVIL_RESULT = 2
local LONGEST_ITEM_NAME, LONGEST_TITLE, LONGEST_PAGE, MOST_PAGES = 50, 32, 1024, 100
local BAR_PIXELS = 13
local MODES = { "pickup", "quick_move", "swap", "clone", "throw", "quick_craft", "pickup_all" }
local PLACES = { head = 5, chest = 6, legs = 7, feet = 8, off_hand = View.OFF_HAND }
---Those that are not named after their menu.
local SCREENS = { generic_9 = "Container", generic_3x3 = "Dispenser", crafter_3x3 = "Crafter" }
local OWN_MENU = "minecraft:inventory"

---@param link BotLink
---@return BotView
local function current_view(link)
  local view = View.current(link:in_world())
  return view.is_own and view or Search.open_window(link, 0)
end

---The game's own number for a slot of the player's window.
---@param slot integer
---@return integer
local function container_slot(slot)
  if slot >= View.HOTBAR then
    return slot == View.OFF_HAND and OFF_HAND_KEY or slot - View.HOTBAR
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
    menu = OWN_MENU,
    slotCount = view.slot_count,
    selectedSlot = view.selected,
    slots = slots,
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

---@param bot BotDriver
routes["/window"] = function(bot, input)
  local view = current_view(bot.link)
  if view.is_own then
    return { open = false }
  end
  local data = {
    open = true,
    containerId = view.id,
    menu = view.type,
    title = view.title,
    size = view.size,
    ageMs = math.floor(view.age * 1000),
    properties = json.array(view.properties),
  }
  if read.choice(input, "contents", { "true", "false" }, "true") == "true" then
    data.items, data.carried, data.trades =
      view:stacks_in(view:menu()), view:carried(), view:offers()
  end
  return data
end

---@param menu? string
---@return string? class of the game's screen for it
local function screen_of(menu)
  local name = menu and menu:match("^minecraft:(.*)")
  if not name then
    return menu and "AbstractContainerScreen"
  end
  return (
    SCREENS[name:match("^generic_9") or name]
    or name:gsub("_?(%l)(%l*)", function(first, rest)
      return first:upper() .. rest
    end)
  ) .. "Screen"
end

---@param bot BotDriver
routes["/ui/snapshot"] = function(bot)
  local link = bot.link
  if link.ended then
    return { screen = "DisconnectedScreen" }
  elseif link:in_world():state().is_dead then
    return { screen = "DeathScreen" }
  end
  local dialog, view = bot.routes["/dialog"](bot, {}), current_view(link)
  if dialog.open then
    return { screen = "DialogScreen", title = dialog.title }
  end
  return { screen = screen_of(view.type), menu = view.type, title = view.title }
end

function operations.close(bot)
  local player = bot.link:in_world()
  local view = player:window(false)
  player:close_window()
  Clicker.confirm(bot.link)
  return { containerId = view.id, menu = view.type or OWN_MENU, closed = not view.is_own }
end

---@param bot BotDriver
routes["/ui/close"] = function(bot)
  if not bot.link:in_world():has_window() then
    return { closed = false, reason = "no window is open" }
  end
  return { screen = screen_of(operations.close(bot, {}).menu), closed = true }
end

function operations.slots(bot)
  local view, items = current_view(bot.link), json.array()
  for index, stack in ipairs(view:stacks_in(view:all())) do
    items[index] = { index = stack.slot, item = stack.id, count = stack.count }
  end
  return {
    menu = view.type or OWN_MENU,
    containerId = view.id,
    slotCount = view.slot_count,
    selectedSlot = view.selected,
    carried = (view:carried() or { id = "air" }).id,
    items = items,
  }
end

---Where the player has stacks of these kinds, and how many in each place.
---@param view BotView
---@param kinds table<string, true>
---@return string
local function holdings(view, kinds)
  local parts, stacks = {}, view:stacks_in(view:belongings())
  stacks[#stacks + 1] = view:carried()
  for _, stack in ipairs(stacks) do
    local kind = View.kind(stack)
    parts[#parts + 1] = kinds[kind] and ("%s %d %s"):format(stack.slot, stack.count, kind) or nil
  end
  return table.concat(parts, "\n")
end

---Gives a function that tells whether the server undid the click that is about to be made: that is,
---whether the items stayed where they were, whatever else a plugin did about it. It gives nil for
---a click that would move nothing anyway.
---@param player HostBot
---@param before BotView
---@param slot integer
---@param button integer
---@param mode string
---@return fun(): boolean?
local function judge(player, before, slot, button, mode)
  local own, clicked, carried = View.own(player), before:stack(slot), before:carried()
  local swapped = mode == "swap"
    and own:stack(button == OFF_HAND_KEY and View.OFF_HAND or View.HOTBAR + button)
  local kinds = {}
  for _, stack in pairs { clicked, carried, swapped or nil } do
    kinds[View.kind(stack)] = true
  end
  local held = holdings(own, kinds)
  return function()
    if next(kinds) == nil or mode == "quick_craft" then
      return nil
    end
    local after = View.current(player)
    local is_same_window = after.id == before.id
    local is_same_slot = is_same_window
      and View.signature(after:stack(slot)) == View.signature(clicked)
    if is_same_window and (mode == "pickup" or mode == "clone" or mode == "pickup_all") then
      return View.signature(after:carried()) == View.signature(carried)
    elseif is_same_window and mode == "throw" then
      local now = after:stack(slot)
      return is_same_slot or now ~= nil and not kinds[View.kind(now)]
    end
    -- A station refills its result, but in a chest an item that is still there has not moved.
    return is_same_slot and text.contains(before.type or "", "generic")
      or holdings(View.own(player), kinds) == held
  end
end

---@param bot BotDriver
---@param input table
---@return BotView view, integer slot
local function click_target(bot, input)
  if read.has(input, "find") then
    local search = Search.read(input, "menu")
    local view, matches = search:await(bot.link)
    if matches[2] then
      search:refuse_ambiguity(matches)
    end
    return view, assert(matches[1].slot)
  end
  local slot = read.integer(input, "slot", OUTSIDE, LAST_SLOT)
  local needs_menu = read.choice(input, "within", { "menu", "inventory" }, "inventory") == "menu"
  local view = needs_menu and Search.open_window(bot.link, Search.timeout(input))
    or current_view(bot.link)
  if slot ~= OUTSIDE and (slot < 0 or slot >= view.slot_count) then
    local message = ("%s has no slot %d"):format(view:label(), slot)
    route.refuse(
      404,
      "TARGET_NOT_FOUND",
      message,
      { value = slot, min = 0, max = view.slot_count - 1 }
    )
  end
  return view, slot
end

function operations.click(bot, input)
  local button = read.integer(input, "button", 0, OFF_HAND_KEY, 0)
  local mode = read.choice(input, "input", MODES, "pickup")
  if mode == "swap" and button >= View.HOTBAR_SLOTS and button ~= OFF_HAND_KEY then
    read.refuse("a swap's button is 0 to 8 for the hotbar, or 40 for the off hand")
  end
  local link, player = bot.link, bot:living_player()
  local view, slot = click_target(bot, input)
  local is_cancelled = judge(player, view, slot, button, mode)
  link:in_world():click(slot, button, mode)
  Clicker.confirm(link)
  if is_cancelled() then
    Clicker.confirm_next_tick(link)
  end
  return {
    containerId = view.id,
    slot = slot,
    button = button,
    input = mode,
    clicked = view:stack(slot),
    cancelled = is_cancelled(),
    carried = View.current(player):carried(),
  }
end
operations.pickup = operations.click

function operations.move(bot, input)
  bot:living_player()
  local search = Search.read(input, "inventory")
  local count = read.has(input, "count") and read.integer(input, "count", 1, MOST_ITEMS) or nil
  local to = read.has(input, "to") and read.integer(input, "to", 0, LAST_SLOT)
  if not to then
    Search.open_window(bot.link, search.seconds)
  end
  local view, matches = search:await(bot.link, count)
  if to and to >= view.slot_count then
    route.refuse(404, "TARGET_NOT_FOUND", ("%s has no slot %d"):format(view:label(), to))
  elseif to or count and count < locator.total(matches) then
    search:require_one_kind(matches)
  end
  count = count or locator.total(matches)

  local range = to and Clicker.only(to) or search.within == "menu" and view:storage() or view:menu()
  local clicker = Clicker.new(bot.link, view)
  clicker:stow()
  clicker:transfer(function(now)
    local sources = {}
    for _, stack in ipairs(search:matches(now)) do
      sources[#sources + 1] = (stack.slot < range.first or stack.slot > range.last) and stack or nil
    end
    return sources
  end, range, count)
  return { containerId = view.id, moved = count, item = matches[1] }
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
  local given = read.integer(input, "slot", OUTSIDE, LAST_SLOT)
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
  local count = read.has(input, "count") and read.integer(input, "count", 1, MOST_ITEMS) or nil
  local view, matches = search:await(bot.link, count)
  if count and count < locator.total(matches) then
    search:require_one_kind(matches)
  end
  count = count or locator.total(matches)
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
    menu = OWN_MENU,
  }
end

function operations.button(bot, input)
  local button = read.integer(input, "buttonId", 0, 127)
  bot:living_player()
  local view = Search.open_window(bot.link, Search.timeout(input))
  bot.link.player:send_packet("enchant_item", { windowId = view.id, enchantment = button })
  Clicker.confirm(bot.link)
  return { containerId = view.id, buttonId = button }
end

---@param value any
---@param what string
---@param longest integer
---@return string
local function typed_text(value, what, longest)
  if type(value) ~= "string" or (utf8.len(value) or math.huge) > longest then
    read.refuse("%s must be text of up to %d characters, not %s", what, longest, inspect(value))
  end
  return value
end

function operations.rename(bot, input)
  local name = typed_text(input.name or "", "name", LONGEST_ITEM_NAME)
  if not bot:living_player():can_send("name_item") then
    route.refuse(501, "UNSUPPORTED", "a bot cannot name items in versions before 1.13")
  end
  local clicker = Clicker.new(bot.link, stations.window(bot.link, input, "minecraft:anvil"))
  bot.link.player:send_packet("name_item", { name = name })
  Clicker.confirm(bot.link)
  Clicker.confirm_next_tick(bot.link)
  -- A plugin that asks for text through an anvil may have gone on to another window.
  local view = View.current(bot.link.player)
  local result = View.or_air(view.id == clicker.view.id and view:stack(ANVIL_RESULT) or nil)
  return {
    menu = clicker.view.type,
    requested = name,
    resultItem = result.id,
    resultName = result.name,
  }
end

operations["write-book"] = function(bot, input)
  local link, player, pages = bot.link, bot:living_player(), input.pages
  if not json.is_array(pages) or #pages == 0 or #pages > MOST_PAGES then
    read.refuse("pages must be a list of 1 to %d texts", MOST_PAGES)
  end
  for _, page in ipairs(pages) do
    typed_text(page, "a page", LONGEST_PAGE)
  end
  local title = read.has(input, "title") and typed_text(input.title, "title", LONGEST_TITLE) or nil
  Clicker.leave_window(link)
  if View.or_air(View.held(player)).id ~= "minecraft:writable_book" then
    route.refuse(404, "TARGET_NOT_FOUND", "the main hand holds no minecraft:writable_book")
  end
  local fields = { hand = View.own(player).selected, pages = pages, title = title }
  if not player:send_packet("edit_book", fields) then
    route.refuse(501, "UNSUPPORTED", "a bot cannot write books in versions before 1.17.1")
  end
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
  events = {
    window = function(bot, _, fields)
      bot.side:emit("window", fields)
    end,
  },
}
