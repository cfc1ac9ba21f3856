local support = require "_support"
local act, refused = support.act, support.refused

before_each(support.reset)

local function inventory(op, body)
  body = body or {}
  body.op = op
  return act("inventory", body)
end

test("teleport reaches an unloaded chunk, and the client follows", function()
  local reply = act("teleport", { to = { x = 2000.25, y = 40, z = -7 }, look = { 90, 0 } })
  assert_contains(reply, { before = "0.5,40.0,8.5", after = "2000.25,40.0,-7.0", applied = true })
  assert_contains(reply, { player = support.player_name(), backend = "server" })
  wait_until(function()
    assert_near(client:position().x, 2000.25, 0.01)
  end)
end)

test("gamemode says whether it changed anything", function()
  local changed = { before = "SURVIVAL", after = "CREATIVE", applied = true, changed = true }
  assert_contains(act("gamemode", { mode = "Creative" }), changed)
  assert_contains(act("gamemode", { mode = "creative" }), { applied = true, changed = false })
end)

test("ability changes only what it names", function()
  defer(function()
    act("ability", { flying = false, invulnerable = false })
  end)
  local reply = act("ability", { invulnerable = true })
  assert_contains(reply, { invulnerableBefore = false, invulnerableAfter = true })
  assert_eq(reply.flyingAfter, false)
  assert_contains(
    act("ability", { flying = true }),
    { flyingAfter = true, invulnerableAfter = true }
  )
end)

test("place uses up the held block, and mine breaks it", function()
  local below = { pos = { 3, 39, 0 } }
  assert_eq(act("place", below).changed, false)
  inventory("give", { item = "dirt", slot = 0 })
  local placed = { placedAt = "3,40,0", blockAfter = "minecraft:dirt", heldAfter = "air" }
  assert_contains(act("place", below), placed)
  assert_contains(act("mine", { pos = { 3, 40, 0 } }), { broken = true })
  assert_eq(support.block_at(3, 40, 0).block, "minecraft:air")
  refused(404, "TARGET_NOT_FOUND", "/action/mine", { pos = { 3, 40, 0 } })
end)

test("use flips a lever, and raises a shield", function()
  server:command "setblock 3 40 0 lever"
  act("use", { pos = { 3, 40, 0 } })
  assert_eq(support.block_at(3, 40, 0).properties.powered, "true")
  assert_eq(act("use", { target = "item" }).usingItem, false)
  inventory("give", { item = "shield", slot = 0 })
  assert_contains(act("use", { target = "item" }), { held = "minecraft:shield", usingItem = true })
end)

test("attack hurts only the living", function()
  local reply = act("attack", { entityId = support.summon "pig" })
  assert(reply.damaged and reply.healthAfter < reply.healthBefore)
  server:command "kill @e[type=pig]"
  refused(404, "TARGET_NOT_FOUND", "/action/attack", { entityId = reply.entityId })
  refused(404, "TARGET_NOT_FOUND", "/action/attack", { entityId = support.summon "minecart" })
end)

test("pick puts a block's item in the hand", function()
  assert_eq(act("pick", { pos = { 0, 39, 0 } }).mainhand, "minecraft:grass_block")
  refused(404, "TARGET_NOT_FOUND", "/action/pick", { pos = { 0, 45, 0 } })
end)

test("items are given, selected, moved, dropped and cleared", function()
  local given = inventory("give", { item = "minecraft:stick", count = 5, slot = 38, select = true })
  assert_contains(given, { slot = 2, menuSlot = 38, selectedSlot = 2, count = 5 })
  assert_contains(inventory "drop", { dropped = "minecraft:stick", count = 5, mainhandCount = 4 })
  assert_contains(inventory("click", { slot = 38 }), { carriedCount = 4, slotItem = "air" })
  assert_contains(inventory("click", { slot = 9 }), { carried = "air", slotCount = 4 })
  assert_eq(inventory("give").added, true)
  assert_eq(inventory("slots").items, {
    { index = 9, containerSlot = 9, item = "minecraft:stick", count = 4 },
    { index = 36, containerSlot = 0, item = "minecraft:stone", count = 1 },
  })
  assert_eq(inventory("set-selected", { slot = 0 }).mainhand, "minecraft:stone")
  inventory "clear"
  assert_eq(#inventory("slots").items, 0)
end)

test("menu operations need their menu", function()
  refused(404, "TARGET_NOT_FOUND", "/action/inventory", { op = "click", slot = 46 })
  refused(404, "TARGET_NOT_FOUND", "/action/inventory", { op = "button", buttonId = 1 })
  refused(404, "TARGET_NOT_FOUND", "/action/inventory", { op = "rename", name = "x" })
  refused(404, "TARGET_NOT_FOUND", "/action/inventory", { op = "trade" })
end)

test("parameters are checked strictly, and before the player", function()
  for _, case in ipairs {
    { "teleport", { to = { 1, 2 } } },
    { "teleport", { to = { "1", "2", "3" } } },
    { "teleport", { to = { 1e9, 2, 3 } } },
    { "gamemode", { mode = "nonsense" } },
    { "ability", {} },
    { "ability", { flying = "true" } },
    { "mine", { pos = { 0, 39, 0 }, face = "UP" } },
    { "place", { pos = { 0, 39, 0 }, hand = "left" } },
    { "attack", { entityId = 5.5 } },
    { "inventory", { op = "give", count = 100 } },
    { "inventory", { op = "give", item = "no_such_item" } },
    { "inventory", { op = "set-selected", slot = 9 } },
    { "inventory", { op = "juggle" } },
  } do
    case[2].player = "Nobody"
    refused(400, "BAD_REQUEST", "/action/" .. case[1], case[2])
  end
  refused(404, "PLAYER_NOT_FOUND", "/action/gamemode", { mode = "creative", player = "Nobody" })
end)
