-- What driver.lua runs on the stand-ins. A name like "fail: why" says how that test must end.
local function with_quirk(name, value)
  client:bedd("fixture", { quirks = { [name] = value } })
  defer(function()
    client:bedd("fixture", { quirks = { [name] = json.null } })
  end)
end

local function pause_menu()
  client:press("escape")
  client:screen():wait("Resume Game")
  defer(function()
    while client:screen().name do
      client:screen():close()
    end
  end)
  return client:screen()
end

test("the server's commands", function()
  assert_eq(server:command("/setblock 0 70 0 stone"), "Block placed")
  assert_eq(server:try("setblock 0 70 0 stone").outcome, "unchanged")
  assert_eq(server:try("kill Nobody").outcome, "unchanged")
  assert_raises(function()
    server:command("tp Nobody 0 0 0")
  end, "failed: No targets matched selector")
  assert_raises(function()
    server:try("nonsense")
  end, "is not a valid command: Unknown command")
  assert_contains(server:status(), { side = "server", driver = "bedd", players = 1 })
end)

test("any op, and its refusal under Be.D.D.'s code", function()
  assert_eq(server:bedd("server").players, { { name = "Steve 1", xuid = "" } })
  assert_eq(client:bedd("manager").you, true)
  assert_raises(function()
    client:bedd("nonsense")
  end, "unknown op 'nonsense'")
  local refused = probe.post(
    client,
    "/bedd/op",
    { op = "ui", action = "click", ref = "e0" },
    { status = 409 }
  )
  assert_contains(refused.json.error, { code = "stale_ref", detail = { candidates = {} } })
  local raw = probe.post(client, "/bedd/op", '{"op": "ping", "id": "mine"} \n')
  assert_contains(raw.json, { ok = true, data = { protocol = 2 } })
  assert_eq(json.decode(raw.text), raw.json)
  assert_eq(raw.headers["Content-Type"], "application/json")
  assert_eq(probe.post(client, "/bedd/op", "[]", { status = 400 }).json.ok, false)
  assert_raises(function()
    client:bedd("fixture", { delayMs = 100 }, { timeout = 0.01 })
  end, "no reply within 10 ms")
end)

test("a walk arrives, or says why not", function()
  assert_eq({ client.name, client:position() }, { "Steve 1", { x = 0.5, y = 64, z = 0.5 } })
  server:command('tp "Steve 1" 10.5 64 0.5')
  wait_until(function()
    return client:position().x == 10.5
  end)
  client:walk_to(10.5, 64, -2, { sprint = true })
  assert_near(client:position().z, -2, 0.5)
  assert_near(client:look_at(10.5, 1000, 0).pitch, -90, 1)
  assert_raises(function()
    client:walk_to(20, 64, -2)
  end, "is stuck")
end)

test("locators on the screen", function()
  assert_eq(client:screen().name, nil)
  local screen = pause_menu()
  assert_eq(screen.name, "PauseScreen")
  assert_contains(screen:find("Marketplace"), { type = "Button", active = false, depth = 0 })
  assert_eq(screen:click({ type = "Toggle" }).checked, false)
  assert_eq(screen:find("mute_toggle").checked, true)
  assert_raises(function()
    screen:click("Covered")
  end, "is covered")
  assert_raises(function()
    screen:click { type = "Button" }
  end, "ambiguous")
  assert_eq(
    probe.get(client, "/ui/click", { query = { x = 500, y = 160 } }).data.reason,
    "it is disabled"
  )
  probe.get(client, "/ui/hover", { query = { x = 500, y = 110 } })
  assert_eq(screen:find("Resume Game").hovered, true)
  screen:click("Settings")
  screen:wait { contains = "new world" }
  assert_eq(screen.name, "/play/all")
end)

test("nothing that a screen would swallow is taken as done", function()
  assert_raises(function()
    client:type("a")
  end, "no screen is open")
  assert_raises(function()
    client:screen():close()
  end, "no screen is open")
  pause_menu()
  assert_raises(function()
    client:chat("xxx")
  end, "PauseScreen is open")
  assert_raises(function()
    client:walk_to(0, 64, 0)
  end, "PauseScreen is open")
end)

test("keys and chat", function()
  client:press("control+a")
  client:press("key.use")
  assert_raises(function()
    client:press("shift+nonsense")
  end, "unknown key")
  assert_eq(client:bedd("state").held, {})
  client:chat("é门 😀")
  client:command("say one")
  with_quirk("chatStays", true)
  client:chat("stays")
  assert_eq(client:screen().name, nil)
  assert_raises(function()
    client:chat("xxx\n/stop")
  end, "one line")
end)

test("several slots at once", function()
  local starts = {}
  for slot = 2, 3 do
    starts[slot] = spawn(bedrock_client, { name = "guest" .. slot, slot = slot })
  end
  local second, third = starts[2]:wait(), starts[3]:wait()
  assert_eq({ second.name, third.name, server:status().players }, { "Steve 2", "Steve 3", 3 })
  third:chat("from the third slot")
  assert_raises(function()
    bedrock_client { name = "other" }
  end, "one of slot, instance and attach")
  assert_raises(function()
    bedrock_client { name = "other", instance = "--all" }
  end, "a name of letters")
end)

test("a kick can be waited for", function()
  server:command('kick "Steve 1"')
  assert_contains(client:wait_kick(), "disconnect_screen")
end)

test("fail: Steve 1 was disconnected", function()
  server:bedd("command", { command = 'kick "Steve 1"' })
  wait_until(function()
    return not client:status().inWorld
  end)
end)

test("leaving is no kick", function()
  assert_eq(probe.get(client, "/world/leave").data.left, true)
  assert_contains(client:status(), { inWorld = false, screen = "StartScreen" })
  local refused = probe.get(client, "/connect", { query = { host = "elsewhere" }, status = 409 })
  assert_eq(refused.json.error.code, "not_allowed")
end)

test("fail: the client stopped answering", function()
  assert(client:status().inWorld)
  client:bedd("fixture", { crash = true })
end)

test("the next test has a client again", function()
  assert_contains(client:status(), { inWorld = true, player = "Steve 1" })
end)

test("a server may be stopped", function()
  assert_contains(server:command("stop"), "Stopping")
end)

test("the next test has a server again, with the client on it", function()
  assert_eq(server:status().players, 1)
end)

test("unsupported: /chat/tail", function()
  client:wait_chat("anything")
end)

test("unsupported: no route /world/block", function()
  client:block(0, 0, 0)
end)

test("unsupported: tells no translation keys", function()
  client:screen():find { key = "menu.quit" }
end)

test("unsupported: tells no dimension", function()
  assert(client:dimension() ~= "minecraft:the_nether")
end)

test("unsupported: reports no death", function()
  client:wait_death()
end)

test("unsupported: look is off", function()
  with_quirk("disabled", { "look" })
  client:look_at(0, 0, 0)
end)
