local support = require "_support"

before_each(support.reset)

test("it sees what the server has just built", function()
  server:command("setblock 1 40 5 oak_stairs[facing=east,half=top]")
  local path = "/world/block?x=1&y=40&z=5"
  local seen, truth = probe.get(client, path).data, probe.get(server, path).data
  assert_contains(seen.properties, { facing = "east", half = "top", waterlogged = "false" })
  for _, field in ipairs { "block", "state", "pos", "dim", "properties" } do
    assert_eq(seen[field], truth[field], field)
  end
  server:command("fill -2 44 2 2 49 3 glass")
  assert_eq(client:block(-2, 49, 3).name, "minecraft:glass")
  assert_eq(client:block(-3, 49, 3).name, "minecraft:air")
end)

test("it reads a crowded chunk after a long teleport", function()
  local woods = { "oak", "birch", "spruce", "jungle", "acacia", "cherry", "mangrove", "bamboo" }
  local blocks = {}
  for _, wood in ipairs(woods) do
    for _, kind in ipairs { "planks", "slab", "stairs", "fence" } do
      blocks[#blocks + 1] = ("minecraft:%s_%s"):format(wood, kind)
    end
  end
  server:command("forceload add -4000 4000")
  for index, block in ipairs(blocks) do
    server:command(("setblock %d %d 4001 %s"):format(-4000 + index % 16, index // 16, block))
  end
  server:command("tp @a -3990 40 4030")
  for index, block in ipairs(blocks) do
    assert_eq(client:block(-4000 + index % 16, index // 16, 4001).name, block)
  end
  assert_eq(client:block(-4000, -64, 4001).name, "minecraft:bedrock")
end)

test("an unloaded block is an error, not air", function()
  local message = support.refused(client, 404, "TARGET_NOT_FOUND", "/world/block?x=900&y=99&z=0")
  assert_contains(message, "not loaded")
end)

test("coordinates never take a default", function()
  for _, query in ipairs { "x=1&y=2", "x=1.5&y=2&z=3", "x=a&y=2&z=3", "x=1&y=2&z=99999999999" } do
    support.refused(client, 400, "BAD_REQUEST", "/world/block?" .. query)
  end
end)

test("it flips a lever, and sees the result at once", function()
  server:command("setblock 0 40 6 lever[face=floor]")
  assert(client:use(0, 40, 6).acknowledged)
  assert_eq(client:block(0, 40, 6).properties.powered, "true")
  probe.post(client, "/player/use", { x = 0, y = 40, z = 6, face = "south" })
  assert_eq(server:block(0, 40, 6).properties.powered, "false")
end)

test("a click that the game would drop is refused", function()
  local far = { target = "block", pos = { 0, 40, 0 } }
  assert_contains(support.refused(client, 400, "BAD_REQUEST", "/action/use", far), "out of reach")
  server:command("gamemode spectator @a")
  local near = { target = "block", pos = { 0, 39, 8 } }
  support.refused(client, 400, "GAMEMODE_MISMATCH", "/action/use", near)
end)

test("a screenshot shows the world of that moment", function()
  local function picture(name)
    local file <close> = assert(io.open(screenshot(name), "rb"))
    return file:read("a")
  end
  server:command("fill -8 40 5 8 50 5 red_wool")
  local red = picture("red")
  assert_eq({ string.unpack(">I4I4", red, 17) }, { 854, 480, 25 })
  server:command("fill -8 40 5 8 50 5 blue_wool")
  assert(picture("blue") ~= red)
  assert_contains(probe.get(client, "/screenshot").data, { rendered = true, exists = true })
end)
