local support = require "_support"

local give, refuses = support.give, support.refuses

before_all(support.hurry)
before_each(support.reset)

test("it reads names, lore, enchantments and wear", function()
  give(
    'diamond_sword[custom_name="Sting",lore=["Old","Sharp"],enchantments={sharpness:3},damage=781]',
    "paper[custom_data={shop:{price:5}}] 12",
    "tnt"
  )
  local inventory = client:inventory()
  assert_contains(inventory[1], {
    id = "minecraft:diamond_sword",
    name = "Sting",
    customName = "Sting",
    lore = { "Old", "Sharp" },
    enchantments = { ["minecraft:sharpness"] = 3 },
    damage = 781,
    slot = 36,
  })
  assert_eq(inventory:find("paper").components, { custom_data = { shop = { price = 5 } } })
  assert_eq(inventory:find({ name = "TNT" }).customName, nil)
  assert_eq({ inventory:count("paper"), inventory:count("stone"), #inventory }, { 12, 0, 3 })
  local hand = probe.get(client, "/item/mainhand").data
  assert_contains(hand, { item = "minecraft:diamond_sword", barVisible = true, barWidth = 6 })
  assert_eq(hand.barColor, 0xfffe00)
end)

test("the inventory route has the shape of a real client's", function()
  give("stone 3")
  local data = probe.get(client, "/player/inventory").data
  assert_eq({ data.opened, data.slotCount, #data.slots }, { true, 46, 46 })
  local stone = { id = "minecraft:stone", count = 3 }
  assert_contains(data.slots[37], { index = 36, containerSlot = 0, item = stone })
  assert_eq(data.slots[6], { index = 5, containerSlot = 39, active = true })
end)

test("a locator that is ambiguous, empty or misspelt is an error", function()
  give('stick[custom_name="A"]', 'stick[custom_name="B"]')
  refuses("is ambiguous", client:inventory(), "find", "stick")
  refuses('"A" in slot 36, 1 minecraft:stick "B" in slot 37', client, "equip", "stick")
  refuses("has no item stik", client:inventory(), "count", "stik")
  refuses("needs an item, a name", client, "equip", {})
  refuses("no option 'nmae'", client, "equip", { nmae = "A" })
  refuses("the inventory holds 1 minecraft:stick", client, "equip", { name = "C", timeout = 0 })
  probe.post(client, "/action/inventory", { op = "equip", find = { id = "x" } }, { status = 400 })
  probe.post(client, "/action/inventory", { op = "set-selected", slot = 9 }, { status = 404 })
end)

test("it equips from the hotbar, from storage, and as armour", function()
  give("stone 576", "iron_helmet", "shield", "bow")
  assert_eq(client:equip("bow").slot, 36)
  assert_eq(client:held().id, "minecraft:bow")
  assert_eq(client:equip({ item = "iron_helmet", to = "armor" }).slot, 5)
  assert_eq(client:equip({ item = "shield", to = "off_hand" }).slot, 45)
  assert_eq(client:equip("stone").count, 64)
  refuses("is not worn", client, "equip", { item = "bow", to = "armor" })
  local truth = probe.post(server, "/action/inventory", { op = "slots" }).data
  assert_contains(truth.items, { index = 5, item = "minecraft:iron_helmet" })
  assert_contains(truth.items, { index = 45, item = "minecraft:shield" })
  assert_eq(truth.selectedSlot, client:held().slot - 36)
  assert(truth.selectedSlot > 0)
end)

test("it drops what it holds, and what a locator names", function()
  refuses("the main hand is empty", client, "drop")
  give("stone 5", "dirt 66")
  client:drop()
  client:drop { item = "dirt", count = 65 }
  assert_eq(support.holdings(), { stone = 4, dirt = 1 })
  assert_eq(client:inventory():count("dirt"), 1)
end)

test("wait_item holds when the items come, and fails when they do not", function()
  server:command('summon item 0.5 40 8.5 {Item:{id:"apple",count:2}}')
  assert_eq(client:wait_item({ item = "apple", count = 2 }).name, "Apple")
  refuses("lacks the item", client, "wait_item", { item = "apple", count = 3, timeout = 0.1 })
end)

test("it walks to a dropped item and picks it up", function()
  server:command('summon item 3.5 40 5.5 {Item:{id:"apple",count:2}}')
  refuses("it sees none", client, "pick_up", "stick", { timeout = 0.1 })
  client:pick_up("apple")
  assert_eq(support.holdings(), { apple = 2 })
end)

test("a creative player makes items, and no other", function()
  local body = { op = "creative-set", slot = 36, item = "diamond", count = 7 }
  probe.post(client, "/action/inventory", body, { status = 400 })
  server:command("gamemode creative @a")
  assert(probe.post(client, "/action/inventory", body).data.applied)
  assert_eq(support.holdings(), { diamond = 7 })
  assert_eq(client:held().count, 7)
  probe.post(client, "/action/inventory", { op = "creative-set", slot = 36 })
  assert_eq(support.holdings(), {})
end)

test("it keeps its inventory and its hand across dimensions", function()
  give("stone", "dirt")
  client:select(1)
  server:command("execute in the_nether run tp @a 0.5 40 8.5")
  defer(function()
    server:command("execute in overworld run tp @a 0.5 40 8.5")
  end)
  wait_until(function()
    assert_eq({ client:dimension(), #client:inventory() }, { "minecraft:the_nether", 2 })
  end)
  client:equip("dirt")
  client:drop()
  assert_eq(support.holdings(), { stone = 1 })
end)
