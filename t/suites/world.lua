-- Arenas, state and ticks. drivers.lua runs this file through the console too.
local harness = require "../_harness"
local nbt = require "_nbt"

local function is_forced(room)
  local chunk = ("[%d, %d]"):format(room.origin.x // 16, room.origin.z // 16)
  return server:command("forceload query"):find(chunk, 1, true) ~= nil
end

local earlier, home

test("an arena has a structure's blocks, contents and entities", function()
  local room =
    arena { structure = harness.folder { ["a 门.nbt"] = nbt.file(nbt.pen()) } .. "/a 门.nbt" }
  earlier, home = room, client:position()
  assert(is_forced(room))
  assert_contains(tostring(room), "<arena of 8 by 8 by 8 at")
  assert_not_contains(params.rcon and "" or server:log(), "Test passed")
  assert_eq(room.size, { x = 8, y = 8, z = 8 })
  assert_eq(room:block(2, 0, 2), { name = "minecraft:oak_log", properties = { axis = "x" } })
  assert_contains(room:data(0, 1, 0, "Items"), { Slot = 2, id = "minecraft:apple", count = 3 })
  assert_eq(room:data(2, 1, 0, "front_text.messages"), { 'a "b"', "门", "", "" })
  local pig = table.unpack(room:entities())
  assert_contains(pig, { type = "minecraft:pig", name = "Pig", data = { Tags = { "saved" } } })
  assert_near(pig.pos, { x = 1.5, y = 1, z = 2.5 }, 0.1)
  assert_eq(server:data(pig.uuid, "Tags"), { "saved" })

  room:enter(client, 5, 0, 5)
  assert_near(room:relative(client:position()), { x = 5.5, y = 0, z = 5.5 }, 0.1)
  room:command("setblock ~4 ~ ~5 dirt")
  assert_eq(client:block(room:at(4, 0, 5)).name, "minecraft:dirt")
  assert_eq(client:block(room:at(8, 0, 5)).name, "minecraft:barrier")
  assert_eq(
    { room:block(0, -1, 0).name, room:block(0, -2, 0).name },
    { "minecraft:stone", "minecraft:barrier" }
  )
  assert_raises(function()
    room:set(8, 0, 0, "stone")
  end, "outside the arena")
  assert_raises(function()
    room:fill({ 0, 0, 0 }, { 1, 1, 1 }, "stoen")
  end, "Unknown block type")
end)

test("afterwards it is gone, and its visitor is back", function()
  assert_near(client:position(), home, 0.1)
  assert(not is_forced(earlier))
  local x, y, z = earlier.origin.x - 1, earlier.origin.y - 2, earlier.origin.z - 1
  local box = ("%d %d %d %d %d %d"):format(x, y, z, x + 9, y + 10, z + 9)
  assert_eq(server:try("fill " .. box .. " air").outcome, "unchanged")
  assert_eq(server:entities("@e[type=pig]"), {})
  assert_raises(function()
    earlier:set(0, 0, 0, "stone")
  end, "was cleared")
end)

test("an arena goes round what stands in its way", function()
  local x, y, z = earlier.origin.x + 36, earlier.origin.y + 2, earlier.origin.z + 3
  server:command(("setblock %d %d %d gold_block"):format(x, y, z))
  -- The larger is past the limit of one fill.
  local last = harness.IS_SOAK and 39 or 7
  local room = arena { size = { last + 1, 21, last + 1 } }
  assert(room.origin.x > x)
  room:fill({ last, 20, last }, { x = 0, y = 0, z = 0 }, "dirt")
  assert_eq({ room:block(0, 0, 0).name, room:block(last, 20, last).name }, {
    "minecraft:dirt",
    "minecraft:dirt",
  })
  assert_eq(server:try(("setblock %d %d %d air"):format(x, y, z)).outcome, "ok")
  for _, size in ipairs { 0, 2.5, { 8, 49, 8 }, { 8, 8 } } do
    assert_raises(function()
      arena { size = size }
    end, "an arena's size in")
  end
end)

test("and round a chunk that the world keeps loaded", function()
  local near = arena({}).origin
  -- Only the second chunk of the next place.
  local column = ("%d %d"):format(near.x + 48, near.z)
  server:command("forceload add " .. column)
  assert(arena({ size = { 20, 1, 1 } }).origin.x > near.x + 48)
  server:command("forceload remove " .. column)
end)

test("a visitor who has left is not left to join in mid-air", function()
  local ann = bot { name = "Leaver" }
  -- It runs after the arena is cleared.
  defer(function()
    assert(server:player("Leaver").pos.y < 100)
  end)
  arena({}):enter(ann)
  ann:quit()
end)

test("scores and entities are values", function()
  server:command("scoreboard objectives add coins dummy")
  server:command("scoreboard players set Ann coins -7")
  assert_eq({ server:score("Ann", "coins"), server:score("Ben", "coins") }, { -7 })
  server:command("scoreboard objectives remove coins")
  assert_raises(function()
    server:score("Ann", "coins")
  end, "Unknown scoreboard objective")

  local room = arena {}
  room:command([[summon allay ~1 ~ ~1 {CustomName:"Pig",Tags:["}"]}]])
  room:command("summon item ~2 ~ ~2 {Item:{id:apple,count:2}}")
  local found = room:entities()
  assert_eq({ found[1].type, found[2].type, #found }, { "minecraft:allay", "minecraft:item", 2 })
  assert_eq(room:entities("type=item")[1].data.Item.count, 2)
  assert_contains(server:entities("@a"), { type = "minecraft:player", name = client.name })
  assert_raises(function()
    server:entities("@e[tpye=pig]")
  end, "Unknown option")
end)

test("ticks are exact, and so is a wait by them", function()
  server:ticks(1)
  for _, count in ipairs { 1, 2, 300 } do
    local began = server:game_time()
    server:ticks(count)
    assert_contains(server:status(), { frozen = true, gameTime = began + count })
  end
  local function at(time)
    return function()
      return server:game_time() >= time
    end
  end
  local began = server:game_time()
  wait_until(at(began + 5), { ticks = 5 })
  assert_raises(function()
    wait_until(at(began + 11), { ticks = 5 })
  end, "not within 5 ticks")
  assert_contains(server:status(), { frozen = true, gameTime = began + 10 })
  assert_contains(server:command("tick query"), "rate: 20.0")

  server:unfreeze()
  wait_until(at(server:game_time() + 2), { ticks = 10 })
  assert_raises(function()
    wait_until(at(math.huge), { ticks = 3 })
  end, "not within 3 ticks")
end)

test("a test changes rules, the clock and an operator, by every way", function()
  assert_eq(server:gamerule("doDaylightCycle", false), true)
  assert_eq(server:gamerule("advance_time"), false)
  server:command("gamerule keep_inventory true")
  server:command("gamerule keep_inventory true")
  arena({}):command(
    "execute as @a[tag=!run] in minecraft:overworld run gamerule show_death_messages false"
  )
  client:command("gamerule pvp false")
  client:chat("/tick rate 40")
  server:command("execute as @a run tick freeze")
  assert_eq({ server:gamerule("pvp"), server:status().frozen }, { false, true })
  client:set_op(false)
  client:command("tick query")
  client:wait_chat("Unknown or incomplete command")
  assert_raises(function()
    server:gamerule("keepInventroy", true)
  end, "has no game rule 'keepInventroy'")
end)

test("and the next finds them as they were", function()
  local rules = { "advance_time", "keepInventory", "pvp", "show_death_messages" }
  for index, name in ipairs(rules) do
    rules[index] = server:gamerule(name)
  end
  assert_eq(rules, { true, false, true, true })
  client:command("tick query")
  client:wait_chat("The game is running normally")
  client:wait_chat("rate: 20.0")
end)
