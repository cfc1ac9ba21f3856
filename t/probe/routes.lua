local Bot = require "mcrun.drivers.bot"
local support = require "_support"
local get, refused = support.get, support.refused

before_each(support.reset)

test("/status describes the game, and its tick advances", function()
  local status = get "/status"
  assert_contains(
    status,
    { side = "server", loader = "minestom", version = "26.2", protocol = 776 }
  )
  assert_eq(status.players, 1)
  assert_contains(status.capabilities, "events")
  assert_contains(status.actions, "teleport")
  wait_until(function()
    return get("/status").tick > status.tick
  end)
end)

---The paths that openapi.yaml describes for a side of Java Edition.
local function described_for(side)
  local file <close> = assert(io.open(support.root .. "/probe/openapi.yaml"))
  local paths = {}
  for path, sides in file:read("a"):gmatch "\n  (/%S+):\n    %l+:\n      tags: (%b[])" do
    paths[#paths + 1] = sides:find(side) and not sides:find("bedd") and path or nil
  end
  return paths
end

test("openapi.yaml has every route of the headless player", function()
  local described = described_for "client"
  for path in pairs(Bot.routes) do
    assert_contains(described, path)
  end
end)

test("openapi.yaml has every route that is served, and each of its own is served or 501", function()
  local served, described = get("/status").routes, described_for "server"
  local is_served = {}
  for _, path in ipairs(served) do
    assert_contains(described, path)
    is_served[path] = true
  end
  for _, path in ipairs(described) do
    if not is_served[path] then
      refused(501, "UNSUPPORTED", path)
    end
  end
end)

test("paths match exactly, and a server has no screen", function()
  refused(404, "UNKNOWN_ROUTE", "/statusXYZ")
  refused(404, "UNKNOWN_ROUTE", "/action/dance", { fast = true })
  refused(501, "UNSUPPORTED", "/screenshot")
end)

test("/mods is empty", function()
  assert_contains(get "/mods", { source = "none", count = 0, ids = "" })
end)

test("/world/block reads any chunk of any dimension", function()
  server:command "setblock 1 41 2 chest[facing=east]{Lock:key}"
  assert_eq(support.block_at(1, 41, 2), {
    dim = "minecraft:overworld",
    pos = "1,41,2",
    block = "minecraft:chest",
    state = "Block{minecraft:chest}[facing=east,type=single,waterlogged=false]",
    properties = { facing = "east", type = "single", waterlogged = "false" },
    blockEntity = '{Lock:"key"}',
  })
  local far = { x = -5000, y = 39, z = 5000, dim = "minecraft:the_nether" }
  assert_eq(get("/world/block", far).block, "minecraft:netherrack")
  assert_eq(support.block_at(0, 1000, 0).block, "minecraft:void_air")
end)

test("a malformed parameter is refused, not defaulted", function()
  for _, query in ipairs { "x=1.5", "y=abc", "z=", "x=99999999999", "dim=moon", "dim=%25" } do
    refused(400, "BAD_REQUEST", "/world/block?" .. query)
  end
end)

test("a query is decoded twice", function()
  assert_eq(get("/item?item=a%252Bb%2Bc%2526").item, "a+b c&")
end)

test("/world/break removes a block", function()
  server:command "setblock 1 41 2 stone"
  local at = { x = 1, y = 41, z = 2 }
  assert_contains(get("/world/break", at), { blockBefore = "minecraft:stone", removed = true })
  assert_contains(get("/world/break", at), { blockBefore = "minecraft:air", removed = false })
end)

test("/world/mine breaks in survival, and /items sees the drop", function()
  server:command "setblock 1 40 2 dirt"
  server:command "gamemode creative @a"
  local at = { x = 1, y = 40, z = 2 }
  local drops = { { item = "minecraft:dirt", count = 1 } }
  assert_contains(
    get("/world/mine", at),
    { removed = true, after = "minecraft:air", drops = drops }
  )
  assert_eq(get("/player/state").gamemode, "CREATIVE")
  assert_eq(get("/items", at).drops, drops)
  assert_eq(get("/items", { x = 4, y = 40, z = 2, r = 2 }).total, 0)
  assert_eq(get("/world/mine", { player = "Nobody" }).found, false)
end)

test("/item gives the durability bar", function()
  local half_worn = { item = "golden_sword", nbt = "components:{damage:16}" }
  assert_contains(get("/item", half_worn), { visible = true, width = 7, color = 0xffff00 })
  assert_contains(get("/item", { item = "golden_sword" }), { found = true, visible = false })
  assert_eq(get("/item", { item = "no such" }).found, false)
  refused(400, "BAD_REQUEST", "/item?item=stone&nbt=count:")
end)

test("/player/state describes a player", function()
  assert_contains(get "/player/state", {
    gamemode = "SURVIVAL",
    survival = true,
    health = 20,
    dead = false,
    dimension = "minecraft:overworld",
    position = "0.5,40.0,8.5",
    pos = { x = 0.5, y = 40, z = 8.5 },
  })
  refused(404, "PLAYER_NOT_FOUND", "/player/state?player=Nobody")
end)

test("/entity/list keeps to its radius", function()
  server:command "summon pig 3.5 40 4.5"
  assert_contains(get("/entity/list").entities[1], { type = "entity.minecraft.pig", distance = 5 })
  assert_eq(get("/entity/list", { r = 4 }).count, 0)
end)

test("/block/sign reads and writes each side", function()
  server:command 'setblock 1 41 2 oak_sign{front_text:{color:red,messages:[a,{text:b},"",""]}}'
  local back = { pos = { 1, 41, 2 }, op = "set", side = "back", lines = { "c" } }
  assert_eq(probe.post(server, "/block/sign", back).data.lines, { "c", "", "", "" })
  local front = get("/block/sign", { x = 1, y = 41, z = 2 })
  assert_eq(front.lines, { "a", "b", "", "" })
  assert_contains(front, { pos = "1, 41, 2", color = "red", hasMessage = true })
  assert_eq(probe.post(server, "/block/sign", { pos = { 1, 41, 2 }, op = "open" }).data, front)
  refused(404, "TARGET_NOT_FOUND", "/block/sign?x=0&y=39&z=0")
  refused(400, "BAD_REQUEST", "/block/sign?x=1&z=2")
end)

test("/run/dump writes what it answers", function()
  server:command "say dumped"
  local dump = get("/run/dump", { n = 1 })
  local file <close> = assert(io.open(dump.path))
  assert_eq(json.decode(file:read "a"), dump)
  assert_eq(dump.logs[1].message, "[Server] dumped")
end)
