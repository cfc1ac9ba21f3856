-- The routes with which a bot reads a window and clicks in it.
local Clicker = require "mcrun.drivers.bot.clicker"
local Search = require "mcrun.drivers.bot.search"
local View = require "mcrun.drivers.bot.view"
local channels = require "mcrun.drivers.bot.channels"
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local stations = require "mcrun.drivers.bot.stations"
local text = require "mcrun.core.text"

---One `op` of /action/inventory.
---@alias InventoryOperation fun(bot: BotDriver, input: table): table

local routes = {}
---@type table<string, InventoryOperation>
local operations = {}

local OUTSIDE = -999
local LONGEST_ITEM_NAME = 50
local MODES = { "pickup", "quick_move", "swap", "clone", "throw", "quick_craft", "pickup_all" }
local ANVIL_RESULT = 2

---@param link BotLink
---@return BotView
local function current_view(link)
  local view = View.current(link:in_world())
  return view.is_own and view or Search.open_window(link, 0)
end

---@param bot BotDriver
routes["/window"] = function(bot, input)
  local with_contents = read.choice(input, "contents", { "true", "false" }, "true") == "true"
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
  if with_contents then
    data.items, data.carried, data.trades =
      view:stacks_in(view:menu()), view:carried(), view:offers()
  end
  return data
end

function operations.close(bot)
  local player = bot.link:in_world()
  local view = player:window(false)
  player:close_window()
  Clicker.confirm(bot.link)
  return { containerId = view.id, menu = view.type or View.OWN_MENU, closed = not view.is_own }
end

function operations.slots(bot)
  local view, items = current_view(bot.link), json.array()
  for index, stack in ipairs(view:stacks_in(view:all())) do
    items[index] = { index = stack.slot, item = stack.id, count = stack.count }
  end
  return {
    menu = view.type or View.OWN_MENU,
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
    and own:stack(button == View.OFF_HAND_KEY and View.OFF_HAND or View.HOTBAR + button)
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
  local slot = read.integer(input, "slot", OUTSIDE, View.LAST_SLOT)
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
  local button = read.integer(input, "button", 0, View.OFF_HAND_KEY, 0)
  local mode = read.choice(input, "input", MODES, "pickup")
  if mode == "swap" and button >= View.HOTBAR_SLOTS and button ~= View.OFF_HAND_KEY then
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
  local to = read.has(input, "to") and read.integer(input, "to", 0, View.LAST_SLOT)
  if not to then
    Search.open_window(bot.link, search.seconds)
  end
  local view, matches, count = search:await_count(bot.link, input)
  if to and to >= view.slot_count then
    route.refuse(404, "TARGET_NOT_FOUND", ("%s has no slot %d"):format(view:label(), to))
  elseif to then
    search:require_one_kind(matches)
  end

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

function operations.button(bot, input)
  local button = read.integer(input, "buttonId", 0, 127)
  bot:living_player()
  local view = Search.open_window(bot.link, Search.timeout(input))
  bot.link.player:send_packet("enchant_item", { windowId = view.id, enchantment = button })
  Clicker.confirm(bot.link)
  return { containerId = view.id, buttonId = button }
end

function operations.rename(bot, input)
  local name = Search.typed_text(input.name or "", "name", LONGEST_ITEM_NAME)
  local player = bot:living_player()
  local clicker = Clicker.new(bot.link, stations.window(bot.link, input, "minecraft:anvil"))
  channels.name_item(player, name)
  Clicker.confirm(bot.link)
  Clicker.confirm_next_tick(bot.link)
  -- A plugin that asks for text through an anvil may have gone on to another window.
  local view = View.current(player)
  local result = View.or_air(view.id == clicker.view.id and view:stack(ANVIL_RESULT) or nil)
  return {
    menu = clicker.view.type,
    requested = name,
    resultItem = result.id,
    resultName = result.name,
  }
end

return {
  routes = routes,
  operations = operations,
  events = {
    window = function(bot, _, fields)
      bot.side:emit("window", fields)
    end,
  },
}
