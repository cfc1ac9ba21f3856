local support = require "_support"

local give, refuses = support.give, support.refuses

before_each(support.reset)

local function ticks_to_mine(block, tool)
  server:command("setblock 0 40 7 " .. block)
  local ticks = client:mine(0, 40, 7, { item = tool }).ticks
  assert_eq(server:block(0, 40, 7).name, "minecraft:air")
  return ticks
end

-- The figures are hardness * 30 / speed, or * 100 without the right tool, rounded up.
test("mining takes as long as the block and the tool say", function()
  give("diamond_pickaxe", "golden_pickaxe[enchantments={efficiency:2}]", "golden_shovel")
  assert_eq(ticks_to_mine("stone", "diamond_pickaxe"), 6)
  assert_eq(ticks_to_mine("stone", "golden_pickaxe"), 3)
  assert_eq(ticks_to_mine("iron_ore", "golden_pickaxe"), 18)
  assert_eq(ticks_to_mine("dirt", "golden_shovel"), 2)
  assert_eq(ticks_to_mine("torch"), 0)
  assert_not_contains(server:log(), "dug too fast")
  client:wait_item("dirt")
end)

test("a creative player mines at once", function()
  server:command("gamemode creative @a")
  assert_eq(ticks_to_mine("obsidian"), 0)
end)

test("mining says why it cannot be done", function()
  refuses("nothing to mine", client, "mine", 0, 41, 7)
  refuses("out of reach", client, "mine", 0, 39, 0)
  server:command("setblock 0 40 7 bedrock")
  refuses("cannot be broken in survival mode", client, "mine", 0, 40, 7)
  server:command("setblock 0 40 7 stone")
  refuses("with this tool it takes 150 ticks", client, "mine", 0, 40, 7, { timeout = 0.1 })
  local slow = probe.get(client, "/player/mine?x=0&y=40&z=7&timeoutMs=100").data
  assert_contains(slow, { broken = false, after = "minecraft:stone" })
  server:command("setblock 0 40 7 torch")
  assert_eq(probe.get(client, "/player/break?x=0&y=40&z=7").data.after, "minecraft:air")
end)

test("a block that changes under the pick ends the dig", function()
  server:command("setblock 0 40 7 obsidian")
  local change = spawn(function()
    sleep(0.3)
    server:command("setblock 0 40 7 glass")
  end)
  refuses("which is now minecraft:glass", client, "mine", 0, 40, 7)
  change:wait()
end)

test("it places a block, and has one fewer", function()
  refuses("that hand is empty", client, "place", 0, 39, 6)
  give("dirt", "gold_block 3")
  local placed = client:place(0, 39, 6, { item = "gold_block" })
  assert_eq(placed.placedAt, { x = 0, y = 40, z = 6 })
  client:place(0, 40, 6, { face = "east" })
  assert_eq(server:block(1, 40, 6).name, "minecraft:gold_block")
  assert_eq(client:held().count, 1)
  client:place(0, 40, 6, { item = "dirt", hand = "off" })
  assert_eq(server:block(0, 41, 6).name, "minecraft:dirt")
end)

test("a placement that does not happen raises", function()
  give("stone")
  refuses("only air", client, "place", 0, 42, 6)
  refuses("0,40,8 is still minecraft:air", client, "place", 0, 39, 8)
  server:command("setblock 0 40 6 lever[face=floor]")
  refuses("did not place", client, "place", 0, 40, 6)
end)

test("it eats, and is refused what it cannot", function()
  give("golden_apple 2", "bread", "stone")
  assert_eq(client:eat().held.count, 1)
  assert_eq(support.holdings().golden_apple, 1)
  refuses("not hungry", client, "eat", { item = "bread", timeout = 0.2 })
  refuses("not food", client, "eat", { item = "stone" })
end)

test("using armour puts it on", function()
  give("iron_boots")
  assert_eq(client:use_item().held.id, "minecraft:air")
  assert_eq(client:inventory():find("iron_boots").slot, 8)
  probe.post(client, "/player/use_item", {}, { status = 404 })
end)

test("it leaves a window before it acts in the world", function()
  give("stone")
  client:command("shop")
  client:place(0, 39, 6)
  assert(not client:has_window())
end)
