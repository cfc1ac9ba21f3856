-- The tools of agents and of MCP, and the player's errands behind them.
local harness = require "../_harness"
local support = require "../items/_support"
local tools = require "mcrun.agent.tools"

before_all(support.hurry)
before_each(function()
  support.reset()
  server:command("fill -12 40 0 12 45 16 air")
end)

local function does(name, arguments, expected)
  local result = tools.call(client, name, arguments)
  assert(result.ok, result.text)
  assert_contains(result.text, expected)
  return result
end

local function refuses(name, arguments, expected)
  local result = tools.call(client, name, arguments)
  assert_eq(result.ok, false, result.text)
  assert_contains(result.text, expected)
  return result
end

test("find_blocks gives what is uncovered, nearest first", function()
  server:command("fill 3 40 7 5 42 9 stone")
  server:command("setblock 4 41 8 gold_block")
  server:command("setblock -7 40 8 gold_block")
  server:command("setblock 0 43 8 gold_block")
  assert_eq(client:find_blocks("gold_block"), {
    { name = "minecraft:gold_block", x = 0, y = 43, z = 8, distance = 3 },
    { name = "minecraft:gold_block", x = -7, y = 40, z = 8, distance = 7 },
  })
  assert_eq(#client:find_blocks("gold_block", { radius = 6 }), 1)
  assert_contains(client:find_blocks("gold_block", { limit = 1 }), { y = 43 })
  support.refuses("has no block minecraft:gold_blok", client, "find_blocks", "gold_blok")
  local seen = does("look", {}, "gold_block at 0 43 8")
  assert_contains(seen.text, "stone at 3 40 8")
  assert_not_contains(seen.text, "-7 40 8")
  assert_eq(seen.lines, {})
end)

test("collect walks, mines and picks up, and says how far it got", function()
  server:command("fill 6 40 8 6 42 8 oak_log")
  support.give("netherite_axe")
  local result =
    does("collect", { block = "Oak Log", count = "2", tool = "netherite_axe" }, "Got 2 oak_log")
  assert_eq(result.lines, { 'client:collect("oak_log", { count = 2, item = "netherite_axe" })' })
  result =
    refuses("collect", { block = "oak_log", count = 2 }, "mined 1 of 2 oak_log: it sees no more")
  assert_eq(result.failed_line, 'client:collect("oak_log", { count = 2 })')
  assert_eq(support.holdings().oak_log, 3)
end)

test("build fills a box that the player stands in, and builds on a chest", function()
  support.give("stone 9")
  server:command("setblock 1 40 8 chest")
  server:command("setblock 0 40 9 short_grass")
  does("build", { block = "stone", at = { 0, 40, 8 }, to = { 1, 41, 9 } }, "Placed 7 stone")
  assert_eq(server:block(0, 40, 8).name, "minecraft:stone")
  assert_eq(server:block(1, 41, 8).name, "minecraft:stone")
  assert_eq(server:block(0, 40, 9).name, "minecraft:stone")
  assert_eq(server:block(1, 40, 8).name, "minecraft:chest")
  does("build", { block = "stone", at = { 0, 40, 8 } }, "Placed 0")
  refuses(
    "build",
    { block = "stone", at = { 1, 40, 8 } },
    "no room to build: there is minecraft:chest at 1 40 8"
  )
  refuses("build", { block = "stone", at = { 0, 44, 5 } }, "nothing to build against at 0 44 5")
  refuses("build", { block = "stone", at = { 0, 40, 0 }, to = { 9e6, 40, 9e6 } }, "more than 512")
end)

test("go, equip, eat and fight", function()
  support.give("netherite_sword", "dried_kelp")
  server:command("hunger @a 10")
  server:command('summon pig 5.5 40 8.5 {CustomName:"Ham",Health:9f}')
  does("go", { to = { 2.5, 40, 8.5 } }, "You are at")
  does("eat", { item = "dried_kelp" }, "food is now 11")
  does("equip", { item = "netherite_sword" }, "netherite_sword")
  assert_eq(
    does("go", { target = "Ham" }, "You are at").lines,
    { 'client:follow { name = "Ham" }' }
  )
  does("fight", { target = "pig" }, "It died at blow 2")
  assert_eq(client:entities { type = "pig" }, {})
end)

test("craft, chest, smelt and trade find their stations", function()
  support.give("oak_log 2", "raw_iron", "coal", "emerald")
  does("craft", { item = "oak_planks", count = 8 }, "You now have 8 oak_planks")
  server:command("setblock 6 40 8 crafting_table")
  server:command("setblock 6 40 9 furnace")
  server:command("setblock 6 40 7 chest")
  server:command("summon villager 4.5 40 10.5")
  assert_eq(does("craft", { item = "chest" }, "1 chest").lines, {
    'client:open("crafting_table")',
    'client:craft { item = "chest" }',
    "client:window():close()",
  })
  does("smelt", { item = "raw_iron", fuel = "coal" }, "Got 1 iron_ingot")
  does("chest", { action = "put", item = "iron_ingot" }, "It holds 1 iron_ingot")
  does("chest", { action = "take", item = "iron_ingot", at = { 6, 40, 7 } }, "It holds nothing")
  does("trade", {}, "1: 6 bread for 1 emerald")
  does("trade", { offer = 1 }, "Got 6 bread")
  assert_eq(support.holdings(), { chest = 1, iron_ingot = 1, bread = 6 })
end)

test("see gives a picture", function()
  assert_eq(does("see", { toward = { 0, 40, 0 } }, "picture").png:sub(2, 4), "PNG")
end)

test("a bad call is answered, and does nothing", function()
  refuses("colect", {}, "there is no tool 'colect'; did you mean 'collect'?")
  refuses("collect", {}, "'block' is missing")
  refuses("collect", { blok = "stone" }, "did you mean 'block'?")
  refuses("collect", { block = "stone", count = 0 }, "a whole number from 1 to 64")
  refuses("collect", { block = 'stone")' }, "expected an id")
  refuses("collect", "stone", "expected an object")
  refuses("go", { to = { 1, 2 } }, "expected [x, y, z]")
  refuses("go", {}, "either 'to' or 'target'")
  for _, message in ipairs { "/stop", " /stop", "\u{3000}/stop", "\u{A0}\u{200B}/stop" } do
    assert_eq(refuses("chat", { message = message }, "sends no commands").failed_line, nil)
  end
  refuses("chat", { message = "hi\n/stop" }, "one line")
end)

test("whatever is said, its line says the same and nothing else", function()
  math.randomseed(harness.SEED)
  for _ = 1, harness.ROUNDS do
    local message, heard = harness.awkward_text(), {}
    local listener = {
      chat = function(_, said)
        heard[#heard + 1] = said
      end,
    }
    local result = tools.call(listener, "chat", { message = message }, "ann")
    assert(load(table.concat(result.lines, "\n"), "replay", "t", { ann = listener }))()
    assert_eq(heard, result.ok and { message, message } or {})
  end
end)

test("a talker slows down before the game would kick it", function()
  local talker = { chat = function() end }
  for _ = 1, 8 do
    assert_eq(#tools.call(talker, "chat", { message = "hi" }).lines, 1)
  end
  assert_eq(
    tools.call(talker, "chat", { message = "hi" }).lines,
    { "sleep(1)", 'client:chat("hi")' }
  )
end)
