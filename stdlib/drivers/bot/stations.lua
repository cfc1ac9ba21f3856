-- Crafting and trading: windows in which a bot fills some slots and takes a result from another.
local Clicker = require "mcrun.drivers.bot.clicker"
local Search = require "mcrun.drivers.bot.search"
local View = require "mcrun.drivers.bot.view"
local channels = require "mcrun.drivers.bot.channels"
local inspect = require "mcrun.core.inspect"
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"
local mixing = require "mcrun.drivers.bot.mixing"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"

local stations = {}

local CRAFT_RESULT, TRADE_RESULT = 0, 2
local TRADE_INPUTS = { first = 0, last = 1 }
local RESULT_SECONDS = 1
local OWN_GRID, TABLE_GRID = 2, 3

---Waits for a window of this type.
---@param link BotLink
---@param input table
---@param type string
---@return BotView
function stations.window(link, input, type)
  local view = Search.open_window(link, Search.timeout(input))
  if view.type ~= type then
    local message = ("this needs a window of type %s, not %s"):format(type, view.type)
    route.refuse(404, "TARGET_NOT_FOUND", message)
  end
  return view
end

---Takes a result into the inventory. Without one, it takes the inputs back and gives nil.
---@param clicker Clicker
---@param slot integer
---@param inputs SlotRange
---@param seconds number the most that the caller would wait
---@param accepts fun(offered: Stack): boolean
---@return Stack? result, Stack? other what the server offered in its place
local function take_result(clicker, slot, inputs, seconds, accepts)
  Search.watch(clicker.link, math.min(seconds, RESULT_SECONDS), function(view)
    return view:stack(slot)
  end)
  clicker:refresh()
  local offered = clicker.view:stack(slot)
  local is_wanted = offered and accepts(offered)
  local has_room = offered and clicker:places(clicker.view:storage(), offered)[1]
  if is_wanted and has_room then
    clicker:click(slot)
  end
  local result = clicker.view:carried()
  clicker:stow()
  clicker:empty(inputs)
  if is_wanted and not result then
    local message = has_room and "the server did not let the player take the %s"
      or "the inventory has no room for %s"
    Clicker.refuse(message, assert(offered).id)
  end
  return result, offered
end

---@param input table
---@return Recipe
local function read_grid(input)
  local rows, recipe = input.grid, { width = 0 }
  local function check(holds)
    if not holds then
      read.refuse('grid must be up to 3 rows of up to 3 item ids or "", not %s', inspect(rows))
    end
  end
  check(json.is_array(rows) and #rows <= TABLE_GRID)
  for _, row in ipairs(rows) do
    check(json.is_array(row) and #row <= TABLE_GRID)
    recipe.width = math.max(recipe.width, #row)
  end
  for _, row in ipairs(rows) do
    for column = 1, recipe.width do
      local id = row[column] or ""
      check(type(id) == "string")
      recipe[#recipe + 1] = id ~= "" and locator.qualified(id) or ""
    end
  end
  check(table.concat(recipe) ~= "")
  return recipe
end

---@param recipe Recipe
---@param side integer
---@return boolean
local function fits(recipe, side)
  local width = recipe.width > 0 and recipe.width or side
  return width <= side and #recipe <= width * side
end

---@param clicker Clicker
---@param recipe Recipe
---@param side integer
local function lay_out(clicker, recipe, side)
  local width = recipe.width > 0 and recipe.width or side
  for cell, id in ipairs(recipe) do
    local carried = clicker.view:carried()
    if id ~= "" and (not carried or carried.id ~= id) then
      clicker:stow()
      local view = clicker.view
      local stack = locator.filter({ item = id }, view:stacks_in(view:storage()))[1]
      clicker:pick_up(stack or Clicker.refuse("the player no longer has %s", id))
    end
    local slot = 1 + (cell - 1) // width * side + (cell - 1) % width
    if id ~= "" and clicker:put(Clicker.only(slot), 1) == 0 then
      clicker:stow()
      Clicker.refuse("the server did not let the player put %s into the grid", id)
    end
  end
  clicker:stow()
end

---@param player HostBot
---@param input table
---@param id? string
---@param side integer
---@return Recipe[]
local function usable_recipes(player, input, id, side)
  local known = read.has(input, "grid") and { read_grid(input) } or player:recipes(assert(id))
  local usable = {}
  for _, recipe in ipairs(known) do
    usable[#usable + 1] = fits(recipe, side) and recipe or nil
  end
  if not known[1] then
    local message = ("the game has no recipe for %s; give a grid for one of the server's"):format(
      id
    )
    route.refuse(404, "TARGET_NOT_FOUND", message)
  elseif not usable[1] then
    Clicker.refuse("%s needs a crafting table; open one first", id or "that grid")
  end
  return usable
end

---@param bot BotDriver
---@param input table
---@return table data
function stations.craft(bot, input)
  local link, player = bot.link, bot:living_player()
  local has_item = read.has(input, "item") or not read.has(input, "grid")
  local id = has_item and locator.qualified(read.text(input, "item")) or nil
  local count = read.integer(input, "count", 1, View.MOST_ITEMS, 1)
  local is_at_table = player:window(false).type == "minecraft:crafting"
  local side = is_at_table and TABLE_GRID or OWN_GRID
  local recipes, grid = usable_recipes(player, input, id, side), { first = 1, last = side * side }
  if not is_at_table then
    Clicker.leave_window(link)
  end

  local clicker, made, result = Clicker.new(link), 0, nil
  clicker:stow()
  clicker:empty(grid)
  while made < count do
    Search.watch(link, Search.timeout(input), function(view)
      return not select(2, mixing.nearest(recipes, view:stacks_in(view:storage())))[1]
    end)
    clicker:refresh()
    local recipe, missing = mixing.nearest(recipes, clicker.view:stacks_in(clicker.view:storage()))
    if missing[1] then
      local message = "crafted %d of %d: the player lacks %s"
      route.refuse(
        404,
        "TARGET_NOT_FOUND",
        message:format(made, count, table.concat(missing, ", "))
      )
    end
    lay_out(clicker, recipe, side)
    local other
    result, other = take_result(
      clicker,
      CRAFT_RESULT,
      grid,
      Search.timeout(input),
      function(offered)
        return not id or offered.id == id
      end
    )
    if not result then
      Clicker.refuse("the server offers %s for that recipe", other and other.id or "nothing")
    end
    made = made + assert(result).count
  end
  return { result = result, made = made }
end

---@param link BotLink
---@param input table
---@return Trade offer, integer offers
local function select_trade(link, input)
  stations.window(link, input, "minecraft:merchant")
  local offers = Search.watch(link, Search.timeout(input), function(view)
    return view.trades or view.are_trades_lost
  end):offers() or {}

  local index
  if read.has(input, "find") then
    local search, results = Search.read(input, "menu"), {}
    for _, offer in ipairs(offers) do
      results[#results + 1] = offer.result
      View.or_air(offer.result).slot = offer.index
    end
    local matches = locator.filter(search.wanted, results)
    if matches[2] then
      search:refuse_ambiguity(matches)
    elseif not matches[1] then
      local message = "no trade gives %s; they give %s"
      route.refuse(
        404,
        "TARGET_NOT_FOUND",
        message:format(inspect(search.wanted), locator.list(results))
      )
    end
    index = matches[1].slot
  else
    index = read.integer(input, "index", 0, View.MOST_ITEMS, 0)
  end
  if not offers[index + 1] then
    route.refuse(404, "TARGET_NOT_FOUND", ("there is no trade %d among %d"):format(index, #offers))
  end
  channels.select_trade(link.player, offers[index + 1].index)
  return offers[index + 1], #offers
end

---Only selects. From 1.14 the server then moves the price into the window.
---@param bot BotDriver
---@param input table
---@return table data
function stations.trade(bot, input)
  bot:living_player()
  local offer, offers = select_trade(bot.link, input)
  Clicker.confirm(bot.link)
  return { menu = "minecraft:merchant", index = offer.index, offers = offers }
end

---Puts in as much of the prices as the player has, which older servers leave to it.
---@param clicker Clicker
---@param offer Trade
local function pay(clicker, offer)
  clicker:stow()
  clicker:empty(TRADE_INPUTS)
  for index, price in ipairs { offer.price, offer.secondPrice } do
    local function sources(view)
      return locator.filter({ item = price.id }, view:stacks_in(view:storage()))
    end
    local count = math.min(price.count, locator.total(sources(clicker.view)))
    clicker:transfer(sources, Clicker.only(TRADE_INPUTS.first + index - 1), count)
  end
end

---@param bot BotDriver
---@param input table
---@return table data
function stations.buy(bot, input)
  bot:living_player()
  local offer = select_trade(bot.link, input)
  local clicker = Clicker.new(bot.link)
  if not bot.link.player:can_send("select_trade") then
    pay(clicker, offer)
  end
  -- The game takes the choice of the first trade for none, and offers any that the price pays for.
  local result = take_result(
    clicker,
    TRADE_RESULT,
    TRADE_INPUTS,
    Search.timeout(input),
    function(offered)
      return offer.result ~= nil and View.kind(offered) == View.kind(offer.result)
    end
  )
  if not result then
    local prices = {}
    for index, price in ipairs { offer.price, offer.secondPrice } do
      prices[index] = ("%d %s"):format(price.count, price.id)
    end
    local reason = offer.disabled and "it is sold out"
      or "it costs " .. table.concat(prices, " and ")
    Clicker.refuse("the server gives nothing for trade %d: %s", offer.index, reason)
  end
  return { index = offer.index, result = result }
end

return stations
