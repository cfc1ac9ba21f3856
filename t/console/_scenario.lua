-- Holds whichever way the sandbox is reached: through the agent, its console, or RCON.
local has_log = params.driver ~= "rcon"

test("commands have their outcome and their output", function()
  assert_eq(server:command "setblock 2 40 2 furnace[facing=east]", "Changed the block at 2, 40, 2")
  for command, outcome in pairs {
    ["setblock 2 40 2 furnace[facing=east]"] = "unchanged",
    ["kill @e[type=pig]"] = "unchanged",
    ["tp @e[type=pig] 0 40 0"] = "failed",
    ["execute if block 2 40 2 air"] = "failed",
    ["execute in overworld run time set day"] = "ok",
  } do
    assert_eq(server:try(command).outcome, outcome, command)
  end
  assert_raises(function()
    server:try "misspelt"
  end, "misspelt<--[HERE]")
  local invalid = probe.post(server, "/command", { cmd = "time x" }).data
  assert_eq(invalid.outcome, "invalid")
  assert_match(invalid.output, [=[^Incorrect argument for command\n?time x<--\[HERE\]$]=])
end)

test("a command in a mod's own words is judged by what it returned", function()
  if not has_log then
    skip "RCON has only the words"
  end
  assert_contains(server:try "execute as Tester run rtp", { outcome = "ok", result = 1 })
  assert_eq(server:try("pairedportals info 0 40 0").outcome, "failed")
  assert_eq(server:try("execute as @e[type=pig] run rtp").outcome, "unchanged")
  assert_eq(server:try("fill 3 40 3 4 40 4 dirt").result, 4)
end)

test("blocks", function()
  local furnace = { name = "minecraft:furnace", properties = { facing = "east", lit = "false" } }
  assert_eq(server:block(2, 40, 2), furnace)
  assert_eq(server:block(2, 41, 2), { name = "minecraft:air", properties = {} })
  assert_eq(server:block(0, 39, 0, { dimension = "the_nether" }).name, "minecraft:netherrack")
  local query = { x = 2, y = 40, z = 2, dim = "nowhere" }
  assert_contains(
    probe.get(server, "/world/block", { query = query, status = 400 }).text,
    "nowhere"
  )
end)

test("players and data", function()
  server:command "tp Tester 0.5 40 4.25"
  server:command [[give Tester stone[custom_name='say "门"'] 3]]
  assert_eq(server:players(), { "Tester" })
  assert_contains(server:player "tester", {
    name = "Tester",
    pos = { x = 0.5, y = 40, z = 4.25 },
    position = "0.5,40.0,4.25",
    dimension = "minecraft:overworld",
    health = 20,
    survival = true,
    flying = false,
  })
  probe.get(server, "/player/state", { query = { player = "Nobody" }, status = 404 })
  local named = { ["minecraft:custom_name"] = 'say "门"' }
  assert_eq(
    server:inventory "Tester",
    { { slot = 0, item = "minecraft:stone", count = 3, data = named } }
  )

  server:command "setblock 1 40 2 chest{Items:[{Slot:3b,id:stick,count:2}]}"
  assert_eq(server:data({ 1, 40, 2 }, "Items[0].count"), 2)
  assert_contains(server:data { x = 1.5, y = 40, z = 2 }, { id = "minecraft:chest", x = 1 })
  assert_raises(function()
    server:data("Tester", "Helth")
  end, "Found no elements matching Helth")
end)

test("ticks", function()
  assert_raises(function()
    server:step()
  end, "must be frozen first")
  server:freeze()
  local began = server:game_time()
  server:command "summon pig 0 60 0"
  client:chat "players go on"
  client:wait_chat("players go on", { echo = true })
  assert_eq(server:data("@e[type=pig,limit=1]", "Pos[1]"), 60)
  server:step(3)
  assert(server:data("@e[type=pig,limit=1]", "Pos[1]") < 60)
  server:sprint(400, { timeout = 15 })
  assert_contains(server:status(), { frozen = true, gameTime = began + 403, players = 1 })
  server:tick_rate(100)
end)

test("a test does not inherit a frozen game, and sees nothing of mcrun's own questions", function()
  assert_eq(server:status().frozen, false)
  server:block(2, 40, 2)
  server:player()
  assert_contains(server:command "tick query", "Target tick rate: 20.0")
  assert_not_contains(probe.get(client, "/chat/tail").text, "mcrun")
  if has_log then
    assert_match(server:log(), [[^The game is running normally\nTarget tick rate.*\nAverage.*$]])
  end
end)
