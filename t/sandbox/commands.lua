local support = require "_support"
local block, count = support.block, support.count

before_each(support.reset)

test("fill has vanilla's modes", function()
  assert_eq(server:try("fill 0 41 0 2 43 2 stone outline").result, 26)
  assert_eq(server:try("fill 0 41 0 2 43 2 dirt keep").result, 1)
  assert_eq(server:try("fill 0 41 0 2 43 2 glass replace dirt").result, 1)
  assert_eq(block(1, 42, 1).block, "minecraft:glass")
  assert_eq(server:try("fill 2 43 2 0 41 0 stone hollow").result, 1)
  assert_eq(block(1, 42, 1).block, "minecraft:air")
  server:command "setblock 0 41 0 air destroy"
  assert_eq(count "@e[type=item]", 1)
  assert_contains(server:try("fill 0 0 0 99 99 99 stone").output, "Too many blocks")
end)

test("a block is matched by the properties and data that are stated", function()
  server:command 'setblock 0 41 0 chest[facing=west]{Lock:"a b",Other:1}'
  assert_eq(server:command 'execute if block 0 41 0 chest{Lock:"a b"}', "Test passed")
  assert_eq(server:command "execute unless block 0 41 0 chest[facing=east]", "Test passed")
  assert_eq(server:try("execute if block 0 41 0 chest{Lock:c}").output, "Test failed")
end)

test("coordinates are absolute, relative or local", function()
  server:command "tp @a 3 41 -2.0 90 0"
  assert_contains(support.state().pos, { x = 3.5, z = -2 })
  server:command "execute positioned 5 41 5 run setblock ~-1 ~1 ~ stone"
  assert_eq(block(4, 42, 5).block, "minecraft:stone")
  server:command "execute at @p positioned 5 41 5 run setblock ^1 ^2 ^3 dirt"
  assert_eq(block(2, 43, 6).block, "minecraft:dirt")
end)

test("selectors filter, sort and limit", function()
  server:command "summon pig 10 40 0 {Tags:[near],CustomName:Babe}"
  server:command "summon pig 20 40 0"
  server:command "execute in the_nether run summon cow 0 40 0"
  assert_eq(count "@e[type=!player]", 3)
  assert_eq(count "@e[type=!player,distance=0..]", 2)
  assert_eq(count "@e[x=19,y=40,z=0,dx=1,dy=0,dz=0]", 1)
  assert_eq(count "@e[type=pig,tag=!near]", 1)
  assert_eq(count "@e[name=Babe,tag=near]", 1)
  assert_eq(count "@a[gamemode=creative]", 0)
  assert_eq(server:command "kill @e[type=pig,sort=furthest,limit=1]", "Killed Pig")
  server:command "execute as @e[type=pig] run say oink"
  server:wait_log "[Babe] oink"
  server:command "tp @a @n[type=cow]"
  assert_eq(support.state().dimension, "minecraft:the_nether")
end)

test("give and clear count items", function()
  local name = support.state().name
  assert_eq(server:command "give @a oak_log 70", "Gave 70 [Oak Log] to " .. name)
  server:command "give @a diamond_sword[damage=3]"
  assert_eq(server:try("clear @a oak_log 0").result, 70)
  assert_eq(server:command "clear @a oak_log 66", "Removed 66 item(s) from player " .. name)
  assert_eq(server:try("clear @a").result, 5)
end)

test("messages reach the players", function()
  server:command "say to all"
  client:wait_chat "[Server] to all"
  server:command "tell @p just you"
  client:wait_chat "Server whispers to you: just you"
  server:command 'tellraw @a ["raw ", {"text": "text", "color": "gold"}]'
  client:wait_chat "raw text"
end)

test("time, weather and forceload answer as vanilla does", function()
  server:command "gamerule advance_time false"
  defer(function()
    server:command "gamerule advance_time true"
  end)
  server:command "time set noon"
  server:command "time add 1.5s"
  assert_eq(server:command "time query daytime", "The time is 6030")
  assert_eq(server:command "weather clear", "Set the weather to clear")
  assert_eq(server:try("forceload add -1 0 16 0").result, 3)
  assert_eq(server:try("forceload add 0 0").outcome, "unchanged")
  server:command "forceload remove 0 0"
  assert_contains(server:command "forceload query", "at: [-1, 0], [1, 0]")
  server:command "forceload remove all"
end)

test("a syntax error names its cause", function()
  for command, cause in pairs {
    ["setblock 0.5 41 0 stone"] = "Invalid integer '0.5'",
    ["setblock ^ ~ ~ stone"] = "Cannot mix world & local coordinates",
    ["setblock 0 41 0 lever[on=true]"] = "does not have property 'on'",
    ["setblock 0 41 0 lever[powered=yes]"] = "does not accept 'yes' for powered property",
    ["setblock 0 41 0 chest{a:"] = "Expected value",
    ["give @a no_such_item"] = "Unknown item 'minecraft:no_such_item'",
    ["give @a stone 0"] = "Integer must not be less than 1, found 0",
    ["gamemode god @a"] = "Unknown game mode: god",
    ["kill @e[size=1]"] = "Unknown option 'size'",
    ["tp @p @e"] = "Only one entity is allowed",
    ["execute as @e[type=cow] run nothing"] = "Unknown or incomplete command",
  } do
    local reply = probe.post(server, "/command", { cmd = command }).data
    assert_eq(reply.outcome, "invalid")
    assert_contains(reply.output, cause)
  end
end)
