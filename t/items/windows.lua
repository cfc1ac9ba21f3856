local support = require "_support"

local give, refuses = support.give, support.refuses

before_all(support.hurry)
before_each(support.reset)

test("a menu cancels a click, and sells for it", function()
  give("emerald 6")
  client:command("shop")
  local click = client:window():click { name = "Diamond Sword" }
  assert_eq({ click.cancelled, click.slot, click.carried }, { true, 11 })
  client:wait_chat("Bought Diamond Sword")
  assert(client:window():click({ lore = "Price: 1 emerald", shift = true }).cancelled)
  assert_eq(client:inventory():count("bread"), 4)
  assert(client:window():click({ item = "bread", inventory = true, drop = true }).cancelled)
  assert(client:window():click({ item = "golden_apple", hotbar = 8 }).cancelled)
  assert_eq(client:window():click({ slot = 0 }).cancelled, nil)
end)

test("a handle follows the menu from page to page", function()
  client:command("shop")
  local shop = client:wait_window { title = re.compile("^Shop$"), type = "generic_9x3" }
  assert(shop:click({ name = "Next page" }).cancelled)
  assert_eq(shop.title, "Shop (page 2)")
  assert_eq(shop:find("ender_pearl").lore, { "Price: 2 emeralds", "Click to buy" })
  assert(shop:click({ name = "Close" }).cancelled)
  assert(not client:has_window())
  refuses("no window open any more", shop, "items")
end)

test("a menu's filler does not hide its wares from a message", function()
  local stacks = {}
  for slot = 0, 53 do
    stacks[slot + 1] = { id = slot < 53 and "pane" or "cake", count = 1, slot = slot }
  end
  local listed = require("mcrun.game.locator").list(stacks)
  assert_eq(listed, "1 pane in slot 0 and 52 more, 1 cake in slot 53")
end)

test("a click that cannot be aimed says what there is", function()
  refuses("no window open", client, "window", { timeout = 0.05 })
  client:command("shop")
  local shop = client:window()
  refuses("is ambiguous", shop, "click", { lore = "Click to buy" })
  refuses('"Diamond Sword" in slot 11', shop, "click", { name = "Diamond", timeout = 0 })
  refuses("did you mean 'Diamond Sword'?", shop, "click", { name = "Diamond sword", timeout = 0 })
  refuses('did you mean { name = "Close" }?', shop, "click", { item = "Close", timeout = 0 })
  local miss = select(2, pcall(shop.click, shop, { name = "Cake", timeout = 0 }))
  assert_match(tostring(miss), [[^client: found no \{ name = "Cake" \} after 0 ms\n]])
  refuses("has no slot 63", shop, "click", { slot = 63 })
  refuses("did not let the player take", shop, "withdraw", "bread")
  refuses("no such window", client, "wait_window", { title = "Bank", timeout = 0.1 })
  refuses("no such window", client, "wait_window", { type = "anvil", timeout = 0.1 })
  assert_contains(
    probe.get(client, "/ui/snapshot").data,
    { screen = "ContainerScreen", title = "Shop" }
  )
  assert(probe.get(client, "/ui/close").data.closed)
  assert_eq(probe.get(client, "/ui/snapshot").data, {})
end)

test("a chest lets every kind of click through", function()
  give("stone 8")
  local chest = support.open("chest")
  assert_eq(chest:click({ item = "stone", inventory = true, shift = true }).cancelled, false)
  local half = chest:click { item = "stone", button = "right" }
  assert_eq({ half.cancelled, half.carried.count }, { false, 4 })
  assert_eq(chest:click({ slot = 5 }).cancelled, false)
  assert_eq(chest:click({ slot = 5, drop = true }).cancelled, false)
  assert_eq(chest:click({ slot = 5, hotbar = 2 }).cancelled, false)
  assert_eq(chest:click({ item = "stone", shift = true }).cancelled, false)
  assert_eq({ #chest:items(), client:inventory():count("stone") }, { 0, 7 })
end)

test("it deposits and withdraws exact amounts", function()
  give("stone 100", "ender_pearl 20")
  local chest = support.open("chest")
  assert_eq(chest:deposit { item = "stone", count = 70 }, 70)
  assert_eq(chest:deposit("ender_pearl"), 20)
  assert_eq(chest:withdraw { item = "stone", count = 5 }, 5)
  assert_eq({ chest:count("stone"), chest:count("ender_pearl") }, { 65, 20 })
  refuses("found no 36 of", chest, "deposit", { item = "stone", count = 36, timeout = 0 })
  refuses("slot 2 has no room", chest, "deposit", { item = "stone", to = 2 })
  chest:close()
  assert_eq(support.holdings(), { stone = 35 })
end)

test("a full inventory takes nothing more", function()
  give("stick")
  local chest = support.open("chest")
  chest:deposit("stick")
  give("stone 2304")
  refuses("the inventory has no room for minecraft:stick", chest, "withdraw", "stick")
end)

test("it crafts in its inventory", function()
  give("oak_log 2")
  assert_eq(client:craft({ item = "oak_planks", count = 5 }).count, 4)
  client:craft { grid = { { "oak_planks" }, { "oak_planks" } } }
  assert_eq(support.holdings(), { oak_planks = 6, stick = 4 })
  refuses("lacks minecraft:c", client, "craft", { item = "torch", timeout = 0 })
  refuses("needs a crafting table", client, "craft", "chest")
  refuses("no recipe for minecraft:bedrock", client, "craft", "bedrock")
  refuses("offers nothing", client, "craft", { grid = { { "stick" } }, timeout = 0.1 })
  refuses("grid must be", client, "craft", { grid = { "stick" } })
  assert_eq(support.holdings(), { oak_planks = 6, stick = 4 })
end)

test("it crafts at a table", function()
  give("oak_planks 4", "stick 2")
  local window = support.open("crafting_table")
  assert_eq(client:craft("wooden_pickaxe").name, "Wooden Pickaxe")
  assert_eq(#window:items(), 0)
  assert_eq(support.holdings(), { oak_planks = 1, wooden_pickaxe = 1 })
end)

test("it smelts", function()
  give("raw_iron 3", "coal 2", "dirt")
  local furnace = support.open("furnace")
  refuses("did not let the player put", furnace, "deposit", { item = "dirt", to = 1 })
  assert_eq(
    furnace:smelt({ input = "raw_iron", fuel = "coal", count = 2 }).id,
    "minecraft:iron_ingot"
  )
  assert_eq(support.holdings(), { raw_iron = 1, coal = 1, dirt = 1, iron_ingot = 2 })
  assert_eq(probe.get(client, "/ui/snapshot").data.screen, "FurnaceScreen")
  refuses("needs a window of type anvil", furnace, "forge", { input = "dirt" })
end)

test("it renames at an anvil, if it can pay", function()
  give("iron_sword")
  server:try("xp set @a 0 levels")
  local anvil = support.open("anvil")
  refuses("did not let the player take", anvil, "forge", { input = "iron_sword", name = "Edge" })
  anvil:withdraw { slot = 0 }
  server:command("xp set @a 1 levels")
  local sword, levels = anvil:forge { input = "iron_sword", name = "Edge" }
  assert_eq({ sword.name, levels }, { "Edge", 1 })
  assert_eq(client:inventory():find("iron_sword").customName, "Edge")
end)

test("it enchants, if it can pay", function()
  give("iron_sword", "lapis_lazuli 5")
  server:command("xp set @a 5 levels")
  local window = support.open("enchanting_table")
  refuses("needs level 10", window, "enchant", { input = "iron_sword", offer = 3 })
  local sword = window:enchant { input = "iron_sword", offer = 2 }
  assert_eq(sword.enchantments, { ["minecraft:unbreaking"] = 2 })
  window:close()
  assert_eq(support.holdings(), { iron_sword = 1, lapis_lazuli = 3 })
end)

test("it trades", function()
  give("emerald 12", "book 2")
  server:command("summon villager 0.5 40 6.5")
  local villager = probe.get(server, "/entity/list").data.entities[1]
  probe.post(client, "/action/use", { target = "entity", entityId = villager.id })
  local window = client:wait_window { type = "merchant" }
  local wheat = { price = { id = "minecraft:wheat", count = 20 }, result = { name = "Emerald" } }
  assert_contains(window:trades()[1], wheat)
  assert_eq(window:trade("bread").count, 6)
  assert_eq(window:trade(2).id, "minecraft:name_tag")
  refuses("gives nothing for trade 2", window, "trade", { item = "name_tag", timeout = 0.1 })
  refuses("it costs 20 minecraft:wheat", window, "trade", { item = "emerald", timeout = 0.1 })
  refuses("no trade gives", window, "trade", "diamond")
  assert_eq(support.holdings(), { emerald = 6, book = 1, bread = 6, name_tag = 1 })
end)

test("after any clicks it sees what the server holds", function()
  local seed = tonumber(os.getenv("MCRUN_SEED")) or 1
  math.randomseed(seed)
  give("stone 100", "ender_pearl 20", "iron_sword", "dirt 3")
  support.open("chest")
  local slots = { 0, 1, 2, 27, 54, 55, 56, 57, 58, 59 }
  local inputs = { "pickup", "pickup", "pickup", "quick_move", "swap" }
  local function state(side)
    local data = probe.post(side, "/action/inventory", { op = "slots" }).data
    local stacks = { carried = data.carried }
    for _, stack in ipairs(data.items) do
      stacks[stack.index] = stack.count .. " " .. stack.item
    end
    return stacks
  end
  for step = 1, os.getenv("MCRUN_SOAK") and 400 or 10 do
    probe.post(client, "/action/inventory", {
      op = "click",
      slot = slots[math.random(#slots)],
      input = inputs[math.random(#inputs)],
      button = math.random(0, 1),
    })
    assert_eq(state(client), state(server), ("click %d of seed %d"):format(step, seed))
  end
end)
