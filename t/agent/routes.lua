-- The routes of the adapter for Mojang's server, on a stand-in with the game's names.
local Game = require "_game"
local harness = require "../_harness"

local game

local function act(name, body, expected)
  return game:gives("/action/" .. name, body, expected or {})
end

local function inventory(body, expected)
  return act("inventory", body, expected)
end

local function get(path, expected)
  return game:gives(path, nil, expected)
end

local function summon(kind, data)
  game:command(("summon %s 1.5 64 0.5 {Tags:[test]%s}"):format(kind, data or ""))
  return game:data("/entity/list").entities[1].id
end

local function events_of(work, wanted)
  local cursor, found = game:data("/events").cursor, {}
  work()
  for _, event in ipairs(game:data("/events?since=" .. cursor).events) do
    found[#found + 1] = (event.type == "log") == (wanted == "log") and event or nil
  end
  return found
end

before_all(function()
  game = Game.start { loaders = "net.fabricmc" }
end)

before_each(function()
  game:send("/player/fake", { player = "Ann", op = "leave" })
  game:command "kill @e[tag=test]"
  game:gives("/player/fake", { player = "Ann" }, { online = true })
end)

test("status tells the game, the loader and every route", function()
  local status = get("/status", { version = "26.2", protocol = 776, players = 1, level = "world" })
  assert_eq({ status.loader, status.dayTime - status.gameTime >= 1000 }, { "fabric", true })
  assert_eq(#status.routes, 31)
  get("/mods", { mods = { { id = "lamps", name = "Lamps", version = "1.2" } }, ids = "lamps" })
  game:refuses(501, "/screenshot")
end)

test("a command's outcome comes from the game's callbacks and feedback", function()
  local cases = {
    { "/setblock 9 9 9 stone", "ok", 1, "Changed the block at 9, 9, 9" },
    { "setblock 9 9 9 stone", "unchanged", 0, "Could not set the block" },
    { "execute if block 9 9 9 glass", "failed", 0, "Test failed" },
    { "tp Nobody 0 0 0", "failed", 0, "No player was found" },
    { "refuse", "failed", 0, "Not today" },
    { "fail silently", "failed", 0, "" },
    { "gamemode survival Ann", "unchanged", 0, "" },
    { "lag 7", "ok", 7, "" },
  }
  for _, case in ipairs(cases) do
    local data = game:command(case[1])
    assert_eq({ data.cmd, data.outcome, data.result, data.output }, case)
  end
  assert_eq(game:command("nonsense").outcome, "invalid")
  act("command", { cmd = "refuse" }, { outcome = "failed", player = "Ann" })
end)

test("the log comes from log4j, once, with traces and without debug lines", function()
  local lines = events_of(function()
    game:command "setblock 9 9 8 glass"
    game:command "warn"
  end, "log")
  assert_eq(
    { lines[1].message, lines[1].thread },
    { "Changed the block at 9, 9, 8", "Server thread" }
  )
  assert_eq({ lines[2].message, lines[2].level, lines[2].logger }, { "Trouble", "WARN", "mod" })
  assert_eq(lines[3].message, "java.lang.IllegalStateException: deep down")
  assert_contains(lines[4].message, "\tat net.minecraft")
end)

test("joining, chat, death and leaving are events", function()
  local events = events_of(function()
    game:data("/player/fake", { player = "Bob" })
    game:command "chat Bob hello > you"
    game:command "chat Nobody hello"
    game:command "kill Bob"
    game:data("/player/fake", { player = "Bob", op = "leave" })
  end)
  local seen = {}
  for index, event in ipairs(events) do
    seen[index] = table.concat({ event.type, event.player, event.message }, " ")
  end
  assert_eq(seen, { "join Bob", "chat Bob hello > you", "death Bob", "quit Bob" })
end)

test("a fake player is ticked, and a kick removes it", function()
  get("/player/state", { name = "Ann", position = "0.5,64.0,0.5", gamemode = "SURVIVAL" })
  game:command "summon item 0.5 64 0.5 {Item:{id:diamond,count:2}}"
  wait_until(function()
    return inventory({ op = "slots" }).items[1] ~= nil
  end)
  game:refuses(400, "/player/fake", { player = "ann" })
  game:command "kick Ann"
  wait_until(function()
    return game:data("/status").players == 0
  end)
  game:refuses(404, "/player/fake", { player = "Ann", op = "leave" })
  game:refuses(404, "/player/state")
end)

test("tick times show a slow tick, and only since the cursor", function()
  local function times_since(cursor)
    return wait_until(function()
      local times = game:data("/tick/times?since=" .. cursor)
      return times.count >= 5 and times
    end)
  end
  local began = game:data("/tick/times").cursor
  game:command "lag 200"
  local times = wait_until(function()
    local latest = times_since(began)
    return latest.max >= 200 and latest
  end)
  assert_eq(
    { times.p50 < times.max, times.p99, times.count },
    { true, times.max, times.cursor - began }
  )
  assert_eq(times_since(times.cursor).max ~= times.max, true)
end)

test("blocks are read, broken and mined", function()
  game:command "setblock 20 64 0 oak_log[axis=x]"
  get("/world/block?x=20&y=64&z=0", { block = "minecraft:oak_log", properties = { axis = "x" } })
  get("/world/block?x=20&y=64&z=0&dim=the_nether", { block = "minecraft:air" })
  local log = { { item = "minecraft:oak_log", count = 1 } }
  get("/world/break?x=20&y=64&z=0", { removed = true, drops = log })
  get("/world/break?x=20&y=64&z=0", { removed = false })
  get("/items?x=22&y=64&z=0&r=2", { total = 1 })
  get("/items?x=22&y=64&z=0&r=1", { total = 0 })

  game:command "setblock 40 64 0 stone"
  act("gamemode", { mode = "Creative" }, { before = "SURVIVAL", applied = true, changed = true })
  act("ability", { flying = true }, { flyingBefore = false, flyingAfter = true })
  get("/world/mine?x=40&y=64&z=0", { removed = true, total = 1 })
  get("/player/state", { creative = true, gamemodeId = 1, flying = true })
end)

test("actions report what came of them", function()
  local at = { 60, 64, 0 }
  act(
    "teleport",
    { to = { 1, 70, 2.5 }, look = { 90, 0 } },
    { after = "1.0,70.0,2.5", applied = true }
  )
  game:command "setblock 60 64 0 short_grass"
  act("place", { pos = at }, { changed = false, result = "Pass[]" })
  inventory({ op = "give", item = "glass", count = 2 }, { added = true, count = 2 })
  act("place", { pos = at }, { placedAt = "60,64,0", heldCount = 2, changed = true })
  act("place", { pos = at, face = "north" }, { placedAt = "60,64,-1", heldAfter = "air" })
  act("pick", { pos = at }, { mainhand = "minecraft:glass" })
  act("gamemode", { mode = "adventure" })
  act("mine", { pos = at }, { broken = false })
  act("gamemode", { mode = "survival" })
  act("mine", { pos = at }, { broken = true, blockAfter = "minecraft:air" })
  game:refuses(404, "/action/mine", { pos = at })
  inventory { op = "give", item = "apple", slot = 37, select = true }
  act("use", { target = "item" }, { held = "minecraft:apple", usingItem = true })
  act("attack", { entityId = summon "pig" }, { healthAfter = 19, damaged = true })
  inventory({ op = "drop" }, { dropped = "minecraft:apple", mainhand = "air" })
  inventory({ op = "set-selected", slot = 0 }, { mainhand = "minecraft:glass" })
  inventory { op = "clear" }
  inventory({ op = "slots" }, { items = {} })
end)

test("containers are read, opened and clicked", function()
  local diamonds = { { slot = 3, item = "minecraft:diamond", count = 5 } }
  local items = "Items:[{Slot:3b,id:diamond,count:5}]"
  game:command(("setblock 80 64 0 chest{%s}"):format(items))
  get("/container?x=80&y=64&z=0", { size = 27, items = diamonds, block = "minecraft:chest" })
  get("/world/block?x=80&y=64&z=0", { analog = 1, blockEntity = "{" .. items .. "}" })
  get("/container?entityId=" .. summon("chest_minecart", "," .. items), { items = diamonds })
  game:refuses(404, "/container?x=81&y=64&z=0")
  act("use", { pos = { 80, 64, 0 } }, { result = "Success[]" })
  inventory({ op = "click", slot = 3 }, { carriedCount = 5, slotItem = "air" })
  get("/container?x=80&y=64&z=0", { items = {} })
  game:refuses(404, "/action/inventory", { op = "click", slot = 63 })
  inventory({ op = "button", buttonId = 0 }, { handled = false })
  inventory({ op = "close" }, { containerIdBefore = 1, closed = true })
end)

test("merchants trade and anvils rename", function()
  game:refuses(404, "/action/inventory", { op = "trade" })
  act("use", { target = "entity", entityId = summon "villager" })
  inventory({ op = "trade", index = 1 }, { offers = 2, resultItem = "minecraft:diamond" })
  game:refuses(404, "/action/inventory", { op = "trade", index = 2 })
  game:refuses(404, "/action/inventory", { op = "rename" })
  game:command "setblock 90 64 0 anvil"
  game:command "give Ann iron_sword 1"
  act("use", { pos = { 90, 64, 0 } })
  inventory { op = "click", slot = 30 }
  inventory { op = "click", slot = 0 }
  inventory({ op = "rename", name = "Edge" }, { menu = "AnvilMenu", resultName = "Edge" })
end)

test("recipes, loot and items come from the game, and an unknown id is not air", function()
  get("/recipe?id=stick", { found = true, item = "minecraft:stick", count = 4 })
  get("/recipe?id=wand", { found = false })
  game:command "give Ann oak_planks 1"
  get("/craft?recipe=stick", { crafted = false, missing = { "ingredient 2 of 2" } })
  game:command "give Ann oak_planks 1"
  get("/craft?recipe=stick", { crafted = true })
  inventory(
    { op = "slots" },
    { items = { { index = 36, containerSlot = 0, item = "minecraft:stick", count = 4 } } }
  )
  get("/loot?block=stone", { total = 1 })
  get("/loot?block=glass", { found = true, total = 0 })
  get("/loot?block=cheese", { found = false })
  get("/item?item=cheese", { found = false })
  get("/item?item=iron_sword", { visible = false, width = 13 })
  get("/item?item=iron_sword&nbt=damage:125", { visible = true, width = 7 })
end)

test("signs and command blocks are written and read back", function()
  local sign, block = { 100, 64, 0 }, { 101, 64, 0 }
  game:command "setblock 100 64 0 oak_sign"
  game:data("/block/sign", { pos = sign, op = "set", side = "back", lines = { "a", "门" } })
  get("/block/sign?x=100&y=64&z=0&side=back", { lines = { "a", "门", "", "" }, color = "black" })
  game:gives("/block/sign", { pos = sign, op = "open" }, { hasMessage = false })
  game:refuses(404, "/block/command-block?x=100&y=64&z=0")
  game:command "setblock 101 64 0 command_block"
  game:data("/block/command-block", { pos = block, op = "set", command = "say hi", auto = true })
  game:gives(
    "/block/command-block",
    { pos = block, op = "run" },
    { command = "say hi", automatic = true, mode = "redstone", successCount = 1 }
  )
end)

test("a malformed parameter is a 400", function()
  for _, path in ipairs {
    "/world/block?x=1.5",
    "/world/block?dim=moon",
    "/container?x=1",
    "/container?entityId=a",
    "/tick/times?n=0",
    "/tick/times?since=999999999",
    "/item?item=stick&nbt=%7Ba:%7B",
    "/item?item=stick&nbt=count:0",
  } do
    game:refuses(400, path)
  end
  for _, case in ipairs {
    { "/command", { cmd = " " } },
    { "/player/fake", { player = "no spaces" } },
    { "/player/fake", { player = "Cy", op = "stay" } },
    { "/action/gamemode", { mode = "hardcore", player = "Nobody" } },
    { "/action/ability", { flying = "yes" } },
    { "/action/place", { pos = { 0, 0, 0 }, face = "top" } },
    { "/action/inventory", { op = "give", item = "cheese" } },
    { "/block/sign", { pos = { 0, 0, 0 }, op = "set", lines = { "", "", "", "", "" } } },
  } do
    game:refuses(400, case[1], case[2])
  end
end)

test("mcrun conform finds no fault, and nothing keeps it from a check", function()
  local run = harness.run {
    "conform",
    "--probe=server=" .. game.url,
    "--player=Ann",
    env = { MCRUN_TOKEN = Game.TOKEN },
  }
  run:gives(0, " 0 failed")
  for reason in run.output:gmatch("not checked  +([^\n]*)") do
    assert_contains(reason, "the contract has no check")
  end
end)

test("the probe has not failed inside a tick", function()
  assert_eq(game.process:output():find("mcrun probe failed"), nil)
end)
