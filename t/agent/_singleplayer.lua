-- The scenario that client.lua runs in the stand-in's singleplayer world.
local function refusal(status, path, body)
  local answer = probe.request(client, body and "POST" or "GET", path, body, { status = status })
  assert_eq(answer.status, status, path)
  return answer.json.error.message
end

local function act(name, body)
  return probe.post(client, "/action/" .. name, body).data
end

local function swings()
  return probe.post(server, "/command", { cmd = "swings" }).data.result
end

local function put(x, block)
  server:command(("setblock %d 64 0 %s"):format(x, block))
  wait_until(function()
    return client:block(x, 64, 0).name == "minecraft:" .. block:match("[%w_]+")
  end)
end

test("the world has a server, and both sides tell their mods", function()
  assert_eq(server:status().players, 1)
  assert_contains(client:status(), { loader = "fabric", inWorld = true, player = "mcdev" })
  assert_eq(probe.get(client, "/mods").data.ids, "lamps")
end)

test("chat arrives by itself, and a flood is not passed over", function()
  server:command('tellraw mcdev "你好"')
  client:wait_chat("你好")
  client:chat("mine")
  assert_eq(client:wait_chat("mine", { echo = true }), "<mcdev> mine")
  server:command('title mcdev actionbar "Low"')
  server:command("flood 150")
  client:wait_chat("line 149")
  assert_raises(function()
    client:messages()
  end, "lost")
  assert_contains(probe.get(client, "/chat/tail").data, { last = "line 149", actionbar = "Low" })
end)

test("a key binding opens a mod's screen, whose widgets are found by key", function()
  local screen = client:screen()
  client:press("key.lamps.open")
  assert_eq({ screen.name, screen.key }, { "LampScreen", "lamps.title" })
  -- The stand-in knows shortcuts only as 26.3 does.
  if params.version == "26.3" then
    client:type("wrong")
    client:press("control+a")
  end
  client:type("灯 🔥")
  assert_eq(screen:find({ key = "lamps.name" }).value, "灯 🔥")
  assert_eq(screen:find { key = "lamps.secret" }, nil)
  assert_contains(screen:click { key = "lamps.glow" }, { label = "Leuchten: 7", depth = 1 })
  client:wait_chat("灯 🔥 glows")
  client:press("escape")
  assert_eq(screen.name, nil)
  assert_eq(client:messages():match("glows.*glows"), nil)
end)

test("a key that is held walks", function()
  local before = client:position().z
  client:hold("w")
  wait_until(function()
    return client:position().z > before + 0.5
  end)
end)

test("and is let go with its test", function()
  local before = client:position()
  client:press("mouse.left")
  assert_eq(client:position(), before)
end)

test("digging lasts over ticks, and ends with the server's word", function()
  assert_eq(act("gamemode", { mode = "survival" }).applied, true)
  put(2, "stone")
  assert_eq(client:mine(2, 64, 0).ticks, 4)
  assert_eq(swings(), 4)
  assert_eq(server:block(2, 64, 0).name, "minecraft:air")
  put(2, "command_block")
  assert_contains(refusal(409, "/action/mine", { pos = { 2, 64, 0 } }), "did not let the player")
  put(2, "anvil")
  refusal(504, "/action/mine", { pos = { 2, 64, 0 }, timeoutMs = 200 })
  refusal(400, "/action/pick", { pos = { 2, 64, 0 } })
  act("gamemode", { mode = "creative" })
end)

test("a click returns when the server has acted on it", function()
  put(3, "lever")
  client:use(3, 64, 0)
  assert_eq(client:block(3, 64, 0).properties.powered, "true")
  local conjuring = { op = "creative-set", slot = 36, item = "diamond", count = 2 }
  local refused = probe.request(client, "POST", "/action/inventory", conjuring, { status = 200 })
  assert_eq({ refused.data.applied, client:held() }, { false })
  conjuring.item = "gold_block"
  assert_eq(act("inventory", conjuring).applied, true)
  put(4, "stone")
  assert_eq(client:place(4, 64, 0).changed, true)
  assert_eq(server:block(4, 65, 0).name, "minecraft:gold_block")
  act("inventory", { op = "drop", all = true })
  assert_eq(client:held(), nil)
  assert_raises(function()
    client:place(4, 65, 0)
  end, "did not work")
  assert_eq(client:use_item().result, "Pass[]")
end)

test("a jump that the server undoes is not taken for a teleport", function()
  assert_contains(
    act("move", { to = { 90, 64, 0 } }),
    { serverAccepted = false, snappedBack = true }
  )
  assert_eq(act("move", { to = { 3, 64, 3 } }).serverAccepted, true)
  assert_eq(act("move", { mode = "server-teleport", to = { 90, 64, 0 } }).applied, true)
  client:walk_to(91, 64, 1)
end)

test("a walk climbs a ledge, and knows a teleport from an arrival", function()
  server:command("tp mcdev 7.5 64 1.5")
  put(7, "dirt")
  client:walk_to(7.5, 65, 0.5, { sprint = true })
  wait_until(function()
    assert_raises(function()
      client:walk_to(7.5, 65, 0.5, { until_teleported = true, timeout = 0.1 })
    end, "was not teleported")
  end)
  assert_raises(function()
    client:walk_to(7.5, 70, 0.5)
  end, "is stuck")
  server:command("setblock 7 64 2 nether_portal")
  client:walk_to(7.5, 64, 2.5, { until_teleported = true })
  assert_near(client:position().x, 27.5, 0.5)
  assert_eq(server:player("mcdev").pos.x, client:position().x)
end)

if os.getenv("MCRUN_SOAK") then
  test("it jumps, and sneaks though its key is a toggle", function()
    local jump = client:jump()
    assert_contains(jump, { onGround = true, teleported = false })
    assert_near(jump.height, 1.25, 0.1)
    assert_eq(act("sneak", {}).sneaking, true)
    assert_eq(act("move", { durationMs = 100, sneak = true }).horizontalDistance < 0.5, true)
    assert_eq(act("sneak", { sneak = false }).sneaking, false)
    refusal(400, "/action/move", { sneak = true, sprint = true })
    refusal(400, "/action/move", { untilTeleported = true })
  end)

  test("it sleeps in a bed", function()
    put(6, "red_bed[occupied=false]")
    assert_eq(act("sleep", { bedPos = { 6, 64, 0 } }).sleeping, true)
  end)
end

test("a spectator follows an entity", function()
  server:command("summon pig 92 64 0")
  local pig = client:wait_entity { type = "pig" }
  assert_eq(act("use", { target = "entity", entityId = pig.id }).result, "Pass[]")
  local before = swings()
  assert_eq(act("attack", { entityId = pig.id }).damaged, true)
  assert_eq(swings(), before + 1)
  refusal(400, "/action/spectate", { entityId = pig.id })
  act("gamemode", { mode = "spectator" })
  assert_eq(act("spectate", { entityId = pig.id }).attached, true)
  act("gamemode", { mode = "creative" })
end)

test("the slot under the pointer is named", function()
  put(5, "chest")
  client:use(5, 64, 0)
  wait_until(function()
    return client:screen().name == "ContainerScreen"
  end)
  assert_eq(probe.get(client, "/player/inventory", { query = { own = true } }).data.slotCount, 45)
  assert_eq(probe.get(client, "/ui/hover_slot?x=100&y=60").data.hoveredSlot, "1")
  assert_eq(act("inventory", { op = "button", buttonId = 0 }).containerId, 1)
  act("inventory", { op = "close" })
end)

test("the general checks", function()
  assert_screen(false)
  server:command("give mcdev stone 5")
  client:wait_item { item = "stone", count = 5 }
  local before = client:inventory()
  client:use(5, 64, 0)
  assert_screen("ContainerScreen")
  assert_eq(client:inventory():find("stone").slot, before:find("stone").slot)
  act("inventory", { op = "close" })
  server:command("give mcdev stone 2")
  client:wait_item { item = "stone", count = 7 }
  local more = client:inventory()
  assert_conserved(before, more, { item = "stone", delta = 2 })
  server:command("wear mcdev")
  wait_until(function()
    assert_raises(function()
      assert_conserved(more, client:inventory())
    end, "components of")
  end)
  assert_conserved(more, client:inventory(), { exact = false })

  local at = client:position()
  server:command(('summon cow %s %s %s {Tags:["cow"]}'):format(at.x, at.y + 3, at.z))
  client:wait_entity { type = "cow" }
  local still, push = client:surroundings(4), { type = "cow", min = 0.4, max = 0.6, distance = 3 }
  assert_raises(function()
    assert_impulse(still, client:surroundings(4), push)
  end, "the speed of")
  server:command("push cow")
  wait_until(function()
    assert_impulse(still, client:surroundings(4), push)
  end)
  assert_animation("still", { seconds = 0, motion = false })
end)

test("a screenshot goes into the evidence", function()
  local shot = probe.get(client, "/screenshot").data
  assert_contains(shot, { width = 640, height = 480, exists = true })
  assert_contains(shot.path, "out/screenshots/")
end)

test("what is malformed or impossible is refused", function()
  for _, path in ipairs {
    "/ui/click?x=1",
    "/ui/click?x=NaN&y=1",
    "/ui/click?x=1&y=1&button=3",
    "/connect?port=0",
    "/world/singleplayer?name=../up",
    "/world/singleplayer?reuse=yes",
    "/world/singleplayer?seed=1.5",
    "/player/mine?x=0.5",
  } do
    refusal(400, path)
  end
  refusal(409, "/world/singleplayer")
  refusal(400, "/input/key", { key = "nothing" })
  refusal(400, "/input/key", { key = "a", modifiers = { "hyper" } })
  assert_contains(refusal(409, "/input/key", { key = "key.lamps.spare" }), "bound to no key")
  refusal(400, "/input/text", { text = "two\nlines" })
  refusal(409, "/input/text", { text = "nowhere" })
  refusal(400, "/chat/send", { message = ("a"):rep(257) })
end)

test("a death is seen with its cause", function()
  server:command("kill mcdev")
  assert_eq(client:wait_death(), "mcdev was killed")
  client:respawn()
  assert_eq(client:status().dead, false)
end)

test("a kick is seen with its reason", function()
  server:command("kick mcdev Go §caway")
  assert_eq(client:wait_kick(), "Go away")
end)

test("and the next test has both sides again", function()
  assert_eq(server:status().players, 1)
  assert_eq(probe.post(client, "/world/leave").data.left, true)
  wait_until(function()
    return client:screen().name == "TitleScreen"
  end)
  refusal(404, "/command", { cmd = "list" })
  probe.post(client, "/connect", { port = 9 })
  client:screen():wait("No way to 127.0.0.1:9")
end)
