local support = require "_support"
local act, state = support.act, support.state

before_each(support.reset)

local function summon(kind, data)
  server:command(("summon %s 0.5 40 6.5 %s"):format(kind, data or "{}"))
  return probe.get(server, "/entity/list").data.entities[1].id
end

test("a block drops only for the tool that it needs", function()
  server:command "setblock 0 40 7 stone"
  act("mine", { pos = { 0, 40, 7 } })
  assert_eq(support.count "@e[type=item]", 0)
  server:command "give @a wooden_pickaxe"
  server:command "setblock 0 40 7 stone"
  act("mine", { pos = { 0, 40, 7 } })
  wait_until(function()
    return support.held "cobblestone" == 1
  end)
end)

test("only the hungry eat, and the bowl is left", function()
  server:command "give @a mushroom_stew"
  server:command "hunger @a 20"
  assert_eq(act("use", { target = "item" }).usingItem, false)
  server:command "hunger @a 10"
  assert_eq(act("use", { target = "item" }).usingItem, true)
  wait_until(function()
    return state().food == 16
  end)
  assert_eq({ support.held "mushroom_stew", support.held "bowl" }, { 0, 1 })
end)

test("losing the item ends its use", function()
  server:command "give @a shield"
  assert_eq(act("use", { target = "item" }).usingItem, true)
  server:command "clear @a"
  assert_eq(act("use", { target = "item" }).usingItem, false)
end)

test("a blow does its weapon's damage, throws back, and in the end kills", function()
  server:command "give @a iron_sword"
  local pig = summon("pig", "{Health:10f}")
  assert_contains(act("attack", { entityId = pig }), { healthBefore = 10, healthAfter = 4 })
  wait_until(function()
    return probe.get(server, "/entity/list").data.entities[1].pos.z < 6
  end)
  assert_eq(server:command "damage @n[type=pig] 4 player_attack by @p", "Applied 4.0 damage to Pig")
  wait_until(function()
    return support.count "@e[type=pig]" == 0
  end)
  summon("pig", "{Invulnerable:true}")
  assert_eq(server:try("damage @n[type=pig] 1").outcome, "failed")
end)

test("a bed takes a sleeper at night and lets go by day", function()
  server:command "setblock 0 40 7 red_bed[part=foot]"
  server:command "setblock 0 40 6 red_bed[part=head]"
  server:command "time set noon"
  act("use", { pos = { 0, 40, 7 } })
  assert_eq(state().sleeping, false)
  server:command "time set midnight"
  act("use", { pos = { 0, 40, 7 } })
  assert_eq({ state().sleeping, support.block(0, 40, 6).properties.occupied }, { true, "true" })
  server:command "time set noon"
  wait_until(function()
    return not state().sleeping
  end)
  assert_eq(support.block(0, 40, 6).properties.occupied, "false")
end)

test("a placed sign faces its maker, or hangs on the wall", function()
  server:command "give @a oak_sign 2"
  server:command "tp @a 0.5 40 8.5 90 0"
  act("place", { pos = { 0, 39, 6 } })
  assert_eq(support.block(0, 40, 6).properties.rotation, "12")
  server:command "setblock 2 40 6 stone"
  local placed = act("place", { pos = { 2, 40, 6 }, face = "south" })
  assert_eq(placed.blockAfter, "minecraft:oak_wall_sign")
end)

test("experience follows vanilla's curve", function()
  server:command "xp set @a 0 levels"
  server:command "xp set @a 0 points"
  server:command "experience add @a 1400"
  assert_eq(server:try("xp query @p levels").result, 30)
  assert_eq(server:try("xp query @p points").result, 5)
  server:command "xp add @a -6"
  assert_eq(server:try("xp query @p points").result, 106)
  assert_eq(server:try("xp set @a 107 points").outcome, "failed")
end)

test("a name can rejoin the moment that it was kicked", function()
  for _ = 1, 5 do
    local guest = bot { name = "Again" }
    server:command "kick Again"
    guest:quit()
  end
  bot { name = "Again" }
  assert_eq(support.count "@a[name=Again]", 1)
  assert_not_contains(server:log(), "already an entity")
end)
