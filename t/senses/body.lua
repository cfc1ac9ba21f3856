-- The player's own state, and the blocks that it reads, writes on and sleeps in.
local support = require "_support"

local raises = support.raises

before_each(support.reset)

test("it knows its health, food, experience and effects", function()
  local ann = bot { name = "Ann" }
  server:command("damage Ann 3")
  server:command("hunger Ann 11 2")
  server:command("experience set Ann 7 levels")
  server:command("effect give Ann jump_boost 30 1")
  server:command("effect give Ann unluck infinite")
  local vitals = ann:vitals()
  assert_contains(vitals, { health = 17, food = 11, saturation = 2, level = 7, survival = true })
  assert_eq(vitals.effects["minecraft:unluck"], { level = 1 })
  assert_eq(vitals.effects["minecraft:jump_boost"].level, 2)
  assert_near(vitals.effects["minecraft:jump_boost"].seconds, 25, 5)
  server:command("effect clear Ann")
  assert_eq(ann:vitals().effects, {})
end)

test("only an operator changes its own game mode", function()
  local changed = probe.post(client, "/action/gamemode", { mode = "CREATIVE" }).data
  assert_contains(changed, { before = "survival", after = "creative", applied = true })
  assert_contains(client:vitals(), { gamemode = "CREATIVE", gamemodeId = 1, mayFly = true })
  local denied =
    probe.post(bot { name = "NeverOp" }, "/action/gamemode", { mode = "creative" }).data
  assert_contains(denied, { after = "survival", applied = false })
  support.refused(client, 400, "/action/gamemode", { mode = "god" })
end)

test("it has no mods", function()
  assert_eq(client:mods(), {})
end)

test("it reads signs from updates and from chunks, and forgets those that are gone", function()
  server:command(
    'setblock 0 40 6 oak_sign{front_text:{messages:["[1]","§1two","",""],color:"red"},is_waxed:1b}'
  )
  for _, player in ipairs { client, bot { name = "Ann" } } do
    local sign = player:sign(0, 40, 6)
    assert_eq(sign.lines, { "[1]", "two", "", "" })
    assert_contains(sign, { color = "red", waxed = true, glowing = false, hasMessage = true })
    assert_eq(player:sign(0, 40, 6, { side = "back" }).hasMessage, false)
  end
  assert_eq(client:block_entity(0, 40, 6).is_waxed, 1)
  server:command("setblock 0 40 6 stone")
  raises("is minecraft:stone, not a sign", client, "sign", 0, 40, 6)
  assert_eq(client:block_entity(0, 40, 6), nil)
  server:command("setblock 0 40 6 oak_sign")
  assert_eq(client:sign(0, 40, 6).hasMessage, false)
end)

test("it writes on a sign, unless that is waxed", function()
  server:command("setblock 0 40 6 oak_sign[rotation=8]")
  client:edit_sign(0, 40, 6, { "[Shop]", "5 coins" })
  assert_eq(
    probe.get(server, "/block/sign?x=0&y=40&z=6").data.lines,
    { "[Shop]", "5 coins", "", "" }
  )
  client:use(0, 40, 6)
  client:answer_sign { "typed" }
  wait_until(function()
    assert_eq(client:sign(0, 40, 6, { side = "back" }).lines[1], "typed")
  end)

  raises("at most 4", client, "edit_sign", 0, 40, 6, { "1", "2", "3", "4", "5" })
  raises("must be one line", client, "edit_sign", 0, 40, 6, { "a\nb" })
  server:command("setblock 1 40 6 oak_sign{is_waxed:1b}")
  raises("opened no sign editor", client, "edit_sign", 1, 40, 6, { "no" })
end)

test("it reads a command block that the server has sent", function()
  server:command("setblock 0 40 6 command_block")
  assert_contains(support.refused(client, 404, "/block/command-block?x=0&y=40&z=6"), "has not sent")
  server:command('setblock 1 40 6 chain_command_block{Command:"say hi",auto:1b}')
  local block = probe.get(client, "/block/command-block?x=1&y=40&z=6").data
  assert_contains(block, { command = "say hi", mode = "SEQUENCE", automatic = true })
end)

test("it sleeps at night, and by day is told why not", function()
  server:command("setblock 0 40 7 red_bed")
  server:try("time set day")
  raises("only at night", client, "sleep", 0, 40, 7)
  raises("not asleep", client, "wake")
  raises("not a bed", client, "sleep", 0, 39, 7)
  server:command("time set midnight")
  client:sleep(0, 40, 7)
  assert(client:vitals().sleeping)
  assert(probe.get(server, "/player/state").data.sleeping)
  client:wake()
  assert_eq(client:vitals().sleeping, false)
end)

test("it flies only when it may", function()
  assert_contains(
    support.refused(client, 409, "/action/ability", { flying = true }),
    "does not let"
  )
  support.refused(client, 501, "/action/ability", { invulnerable = true })
  server:command("gamemode creative @a")
  server:command("tp @a 0.5 60 8.5")
  local data = probe.post(client, "/action/ability", { flying = true }).data
  assert_contains(data, { flyingBefore = false, flyingAfter = true, invulnerableAfter = true })
  assert(client:vitals().flying and probe.get(server, "/player/state").data.flying)
  probe.post(client, "/action/ability", { flying = false })
  assert_eq(probe.get(server, "/player/state").data.flying, false)
end)
