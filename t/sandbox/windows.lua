local support = require "_support"
local held, inventory = support.held, support.inventory

before_each(function()
  support.reset()
  server:command "xp set @a 0 levels"
end)

local function give(...)
  for _, item in ipairs { ... } do
    server:command("give @a " .. item)
  end
end

local function open(block)
  server:try("setblock 0 40 6 " .. block)
  support.act("use", { pos = { 0, 40, 6 } })
end

local function click(slot, button)
  return inventory("click", { slot = slot, button = button })
end

local function shift(slot)
  return inventory("click", { slot = slot, input = "quick_move" })
end

---The window's slot for a place in the hotbar, counted from 0.
local function hotbar(place)
  local window = inventory "slots"
  return (window.containerId == 0 and 36 or window.slotCount - 9) + place
end

---What a slot holds, as "4 stick", or nil.
local function slot(index)
  for _, stack in ipairs(inventory("slots").items) do
    if stack.index == index then
      return ("%d %s"):format(stack.count, stack.item:match ":(.*)")
    end
  end
end

local function level()
  return server:try("xp query @p levels").result
end

test("a chest keeps its items until it is broken or replaced", function()
  give "dirt 9"
  open "chest{Items:[{Slot:3b,id:apple,count:2}]}"
  shift(hotbar(0))
  inventory "close"
  support.act("use", { pos = { 0, 40, 6 } })
  assert_eq({ slot(0), slot(3), held "dirt" }, { "9 dirt", "2 apple", 0 })

  support.act("mine", { pos = { 0, 40, 6 } })
  assert_eq(support.count "@e[type=item]", 3)
  wait_until(function()
    return inventory("slots").menu == "inventory"
  end)
  open "chest"
  assert_eq(slot(3), nil)
end)

test("the small grid crafts wherever the pattern lies, and gives back what is left", function()
  give "oak_planks 5"
  click(hotbar(0))
  click(2, 1)
  assert_eq(slot(0), nil)
  click(4)
  assert_eq(slot(0), "4 stick")
  assert_contains(click(0), { carried = "minecraft:stick", carriedCount = 4, slotItem = "air" })
  inventory "close"
  assert_eq({ held "stick", held "oak_planks", slot(4) }, { 4, 3 })
end)

test("a shift click crafts all that it can, and nothing goes into the result", function()
  give("oak_log 3", "dirt")
  open "crafting_table"
  shift(hotbar(0))
  click(hotbar(1))
  assert_eq(click(0).carried, "minecraft:dirt")
  click(hotbar(1))
  shift(0)
  assert_eq({ slot(hotbar(8)), slot(0), slot(1) }, { "12 oak_planks" })
end)

test("a double click does not gather an unpaid result", function()
  give("oak_log", "oak_planks")
  open "crafting_table"
  shift(hotbar(0))
  click(hotbar(1))
  assert_eq(inventory("click", { slot = hotbar(1), input = "pickup_all" }).carriedCount, 1)
  assert_eq(slot(0), "4 oak_planks")
end)

test("an armour slot takes only its own armour", function()
  give("iron_boots", "iron_helmet")
  for place, worn in ipairs { "air", "minecraft:iron_helmet" } do
    assert_eq(inventory("click", { slot = 5, input = "swap", button = place - 1 }).slotItem, worn)
  end
end)

test("a furnace smelts with fuel, and only fuel goes under it", function()
  give("raw_iron 2", "coal", "dirt")
  open "furnace"
  click(hotbar(2))
  assert_eq(click(1).slotItem, "air")
  click(hotbar(2))
  shift(hotbar(0))
  shift(hotbar(1))
  wait_until(function()
    assert_eq(slot(2), "2 iron_ingot")
  end)
  assert_eq(support.block(0, 40, 6).properties.lit, "true")
  shift(2)
  assert_eq({ held "iron_ingot", held "coal", slot(0) }, { 2, 0 })
end)

test("an anvil renames for a level", function()
  give "stick"
  open "anvil"
  shift(hotbar(0))
  assert_eq(inventory("rename", { name = "Wand" }).resultName, "Wand")
  assert_eq(click(2).carried, "air")
  server:command "xp add @a 3 levels"
  assert_eq(click(2).carried, "minecraft:stick")
  assert_eq({ level(), slot(0) }, { 2 })
end)

test("an enchantment needs its level and takes levels and lapis", function()
  give("iron_sword", "lapis_lazuli 5")
  server:command "xp set @a 6 levels"
  open "enchanting_table"
  shift(hotbar(0))
  shift(hotbar(1))
  for _, case in ipairs { { 2, 6, 5 }, { 1, 4, 3 }, { 0, 4, 3 } } do
    inventory("button", { buttonId = case[1] })
    assert_eq({ level(), slot(1) }, { case[2], case[3] .. " lapis_lazuli" })
  end
end)

test("a villager trades until it runs out", function()
  give("emerald 12", "book 2")
  server:command "summon villager 0.5 40 6.5"
  local villager = probe.get(server, "/entity/list").data.entities[1].id
  support.act("use", { target = "entity", entityId = villager })
  assert_contains(inventory("trade", { index = 0 }), { offers = 3, resultItem = "air" })
  assert_eq(inventory("trade", { index = 2 }).resultItem, "minecraft:name_tag")
  shift(2)
  assert_eq({ held "name_tag", slot(0), slot(1), slot(2) }, { 1, "7 emerald", "1 book" })
  assert_eq(inventory("trade", { index = 1 }).resultItem, "minecraft:bread")
  click(2)
  inventory "close"
  assert_eq({ held "bread", held "emerald", held "book" }, { 6, 6, 1 })
end)

test("the probe knows the recipes, and crafts all or nothing", function()
  local function get(path, query)
    return probe.get(server, path, { query = query }).data
  end
  local torch = { item = "minecraft:torch", count = 4 }
  assert_contains(get("/recipe", { id = "minecraft:torch" }), torch)
  assert_eq(get("/recipe", { id = "cake" }), { id = "cake", found = false })
  assert_contains(get("/recipe", { id = "No Cake" }).error, "malformed")

  give "coal"
  local failed = get("/craft", { recipe = "torch" })
  assert_contains(failed, { crafted = false, missing = { "minecraft:stick" } })
  give "stick 2"
  assert_contains(get("/craft", { recipe = "torch" }), { crafted = true, result = torch })
  assert_eq({ held "torch", held "coal", held "stick" }, { 4, 0, 1 })
end)

test("the shop sells for emeralds, keeps its buttons and turns its page", function()
  give "emerald 6"
  server:command "execute as @p run shop"
  assert_contains(click(11), { carried = "air", slotItem = "minecraft:diamond_sword" })
  client:wait_chat "Bought Diamond Sword for 5 emeralds"
  shift(11)
  client:wait_chat "You need 5 emeralds but have 1"
  assert_eq(click(hotbar(0)).carried, "air")
  assert_eq({ held "diamond_sword", held "emerald" }, { 1, 1 })

  local first = inventory("slots").containerId
  click(26)
  assert(inventory("slots").containerId ~= first)
  assert_eq(slot(13), "1 ender_pearl")
  click(22)
  assert_eq(inventory("slots").menu, "inventory")
end)
