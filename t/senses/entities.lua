local support = require "_support"

local BRIEF, raises = support.BRIEF, support.raises

before_each(support.reset)

test("it sees entities with their types, names and exact places, nearest first", function()
  server:command('summon pig 3.123456789 40 4.5 {CustomName:"§dBabe",Health:7}')
  server:command("summon zombie 0.5 40 6.5")
  local pig = client:wait_entity { type = "pig" }
  assert_contains(pig, { type = "minecraft:pig", name = "Babe", health = 7, dead = false })
  assert_eq(pig.position, { x = 3.123456789, y = 40, z = 4.5 })
  client:wait_entity { type = "minecraft:zombie" }
  assert_eq(support.pluck(client:entities(), "type"), { "minecraft:zombie", "minecraft:pig" })

  assert_eq(client:entities({ name = "Babe" })[1].id, pig.id)
  assert_eq(client:entities({ text = "abe" })[1].id, pig.id)
  assert_eq(client:entities { name = "abe" }, {})
  assert_eq(client:entities { type = "pig", radius = 4 }, {})
  local known = probe.get(server, "/entity/list").data.entities
  assert_contains(known, { id = pig.id, uuid = pig.uuid, type = "entity.minecraft.pig" })
end)

test("a wait for an entity that is not there says which are", function()
  server:command('summon pig 0.5 40 6.5 {CustomName:"Babe"}')
  client:wait_entity { name = "Babe" }
  raises("sees no such entity", client, "wait_entity", { type = "cow" }, BRIEF)
  raises("did you mean 'zombie'", client, "entities", { type = "zombi" })
  raises("has no option 'nmae'", client, "entities", { nmae = "Babe" })
end)

test("it follows another player, who wears its team's prefix, until that one leaves", function()
  local ann = bot { name = "Ann" }
  server:command("team add walkers")
  defer(function()
    server:command("team remove walkers")
  end)
  server:command('team modify walkers prefix "[W] "')
  server:command("team join walkers Ann")
  assert_eq(client:wait_entity({ type = "player", name = "Ann" }).label, "[W] Ann")
  ann:walk_to(3.5, 40, 5.5)
  wait_until(function()
    assert_near(client:entities({ name = "Ann" })[1].position, ann:position(), 0.01)
  end)
  ann:quit()
  wait_until(function()
    assert_eq(client:entities(), {})
  end)
end)

test("entities stay behind in their dimension", function()
  server:command("summon pig 0.5 40 6.5")
  client:wait_entity { type = "pig" }
  server:command("execute in the_nether run tp @a 0.5 40 8.5")
  wait_until(function()
    return client:dimension() == "minecraft:the_nether"
  end)
  assert_eq(client:entities(), {})
  server:command("execute in overworld run tp @a 0.5 40 8.5")
  client:wait_entity { type = "pig" }
end)

test("each of two blows in a row lands, and the dead are told apart", function()
  server:command("summon zombie 0.5 40 6.5 {Health:2}")
  local zombie = client:wait_entity { type = "zombie" }
  assert_contains(client:attack(zombie), { damaged = true, healthBefore = 2, healthAfter = 1 })
  server:command("tp @e[type=zombie] 0.5 40 6.5")
  assert_eq(client:attack({ type = "zombie" }).healthAfter, 0)
  assert_eq(client:entities { type = "zombie" }, {})
  assert_eq(#client:entities { id = zombie.id, dead = true }, 1)
end)

test("a blow that does no harm raises, unless it may be harmless", function()
  server:command("summon zombie 0.5 40 6.5 {Invulnerable:1b}")
  raises("do no damage", client, "attack", { type = "zombie" })
  assert_eq(client:attack({ type = "zombie" }, { harmless = true }).damaged, false)
end)

test("a blow waits for its target to come within reach", function()
  server:command("summon zombie 0.5 40 2.5")
  local zombie = client:wait_entity { type = "zombie" }
  raises("out of reach: 5.7 blocks away", client, "attack", zombie, BRIEF)
  local blow = spawn(client.attack, client, zombie)
  server:command("tp @e[type=zombie] 0.5 40 6.5")
  assert(blow:wait().damaged)
end)

test("attacks that the game forbids are refused", function()
  server:command('summon item 0.5 40 5.5 {Item:{id:"stone",count:1}}')
  local item = client:wait_entity { type = "item" }
  raises("the game kicks", client, "attack", item)
  support.refused(client, 404, "/action/attack", { entityId = 987654 })
  support.refused(client, 404, "/action/attack", { entityId = client:vitals().entityId })
  support.refused(client, 400, "/action/attack", { entityId = "1" })
  raises("GAMEMODE_MISMATCH", client, "spectate", item)
  server:command("gamemode spectator @a")
  raises("GAMEMODE_MISMATCH", client, "attack", item)
end)

test("it sees what lies on the ground, and what others hold", function()
  server:command('summon item 0.5 40 4.5 {Item:{id:"diamond",count:3}}')
  assert_contains(client:wait_entity({ item = "diamond" }).item, { name = "Diamond", count = 3 })
  assert_eq(client:entities { item = "stone" }, {})
  bot { name = "Ann" }
  server:command('give Ann iron_sword[custom_name="Edge"]')
  wait_until(function()
    local held = client:wait_entity({ name = "Ann" }).equipment.mainhand
    assert_contains(held or {}, { id = "minecraft:iron_sword", name = "Edge" })
  end)
end)

test("using a villager opens its trades", function()
  server:command("summon villager 0.5 40 6.5")
  client:use_entity { type = "villager" }
  assert(client:has_window())
  assert(client:attack({ type = "villager" }).damaged)
  assert_eq(client:has_window(), false)
end)

test("a blow does not pass through a wall, but under one", function()
  server:command("summon zombie 0.5 40 6.5")
  local zombie = client:wait_entity { type = "zombie" }
  server:command("fill -2 40 7 2 42 7 glass")
  raises("out of sight: minecraft:glass is in the way", client, "attack", zombie, BRIEF)
  raises("out of sight", client, "use_entity", zombie, BRIEF)
  -- Only its legs show.
  server:command("fill -2 40 7 2 40 7 air")
  server:command("fill -2 41 7 2 41 7 stone_slab[type=top]")
  assert(client:attack(zombie).damaged)
end)
