-- Failures that other bots have met on real servers, and packets by name.
local support = require "_support"

local RELEASE = "1.21.11"

local address

before_all(function()
  address = support.node_server("strict.js", { RELEASE })[RELEASE]
end)

local function join(name, timeout)
  return bot { name = name, address = address, timeout = timeout }
end

local function refusal(name, timeout)
  return tostring(select(2, pcall(join, name, timeout)))
end

test("no movement leaks into configuration, however often a proxy switches servers", function()
  local player = join("Walker")
  for _ = 1, os.getenv("MCRUN_SOAK") and 10 or 1 do
    local walking = spawn(support.walk, player, { durationMs = 5000 })
    wait_until(function()
      return player:position().z > 8.6
    end)
    player:command("switch")
    player:wait_chat("switched")
    walking:stop()
  end
  player:walk_to(8.5, 0, 9.5)
  player:command("where")
  player:wait_chat(re.compile [[^8\.50 0\.00 9\.]])
end)

test("a resource pack gets a final answer under its UUID, and can be declined", function()
  local player = join("Picky")
  player:answer_resource_packs("decline")
  player:allow("kick")
  pcall(player.command, player, "switch")
  assert_contains(player:wait_kick(), "server requires a custom resource pack")
  assert_contains(support.refused(player, 502, "CONNECT_FAILED", "/connect", {}), "resource pack")
  player:answer_resource_packs("accept")
  assert(probe.post(player, "/connect").data.inWorld)
  support.refused(player, 400, "BAD_REQUEST", "/resource-packs", { answer = "maybe" })
  assert_raises(function()
    bot { name = "Pickier", address = address, decline_packs = true }
  end, "resource pack")
end)

test("a join that times out names the state and the last packets", function()
  assert_contains(
    refusal("Stalled", 1),
    "still in the configuration state; last packets: login_plugin_request, compress, success"
  )
end)

test("chat stays valid long after the list of seen messages has wrapped", function()
  local player = join("Talker")
  for round = 1, 3 do
    player:command("flood")
    player:wait_chat("acknowledged 65")
    for line = 1, 25 do
      player:chat(("round %d line %d"):format(round, line))
    end
  end
  player:wait_chat("round 3 line 25", { echo = true })
end)

test("an item with an unknown component is recorded, and fails what needed it", function()
  local player, undecodable = join("Collector"), support.watch("undecodable")
  player:watch_packets("set_slot")
  player:command("gadget")
  player:wait_chat("still here")
  assert_contains(undecodable[1], { packet = "set_slot", head = "0001002401010100ff0100" })
  assert_raises(function()
    player:packets("set_slot")
  end, "a kind that this version does not have")
  assert_raises(function()
    player:inventory()
  end, "set_slot could not be decoded")
end)

test("NeoForge's refusal is readable, keeps its key, and asks for a real client", function()
  assert_contains(
    refusal("Unmodded"),
    "Please install NeoForge [neoforge.network.negotiation.failure.vanilla.client.not_supported]"
      .. " (loader: this server needs a real modded client)"
  )
end)

test("Fabric's refusal is given whole, and asks for a real client", function()
  assert_contains(
    refusal("Loaderless"),
    "This server requires Fabric Loader and Fabric API installed on your client! (loader: "
  )
end)

test("a connection throttle names the settings that switch it off", function()
  assert_match(refusal("Hasty"), "throttle: .*connection-throttle.*connection_throttle.*ratelimit")
end)

test("packets go out and come in by name", function()
  local player = join("Raw")
  player:watch_packets("custom_payload")
  player:send_packet("custom_payload", { channel = "test:echo", data = { hex = "00ff" } })
  player:send_packet("custom_payload", { channel = "test:echo", data = "hi" })
  assert_eq(player:packets("custom_payload"), {
    { channel = "test:echo", data = { hex = "00ff" } },
    { channel = "test:echo", data = { hex = "6869" } },
  })
end)

test("a bundle takes effect all at once, and a wait takes each packet once", function()
  local player = join("Raw")
  player:wait_chat("welcome")
  local heard = support.watch("chat")
  player:watch_packets("experience")
  -- The answer to the command's barrier is held back in the bundle too.
  local command = spawn(player.command, player, "bundle")
  wait_until(function()
    return heard[1]
  end)
  assert_never(function()
    return heard[#heard].text == "in the bundle"
  end, 0.1)
  support.host_player(player):send_packet("arm_animation", { hand = 0 })
  command:wait()
  player:wait_chat("in the bundle")
  assert_eq(player:wait_packet("experience", { level = 8 }).experienceBar, 0.25)
  local first = player:wait_packet("experience", function(fields)
    return fields.totalExperience >= 100
  end)
  assert_eq(first.level, 7)
  assert_raises(function()
    player:wait_packet("experience", nil, { timeout = 0.05 })
  end, "got no such packet")
end)

test("a packet that cannot be named, written or known is refused", function()
  local player = join("Raw")
  for reason, action in pairs {
    ["sends no packet 'kep_alive'; did you mean 'keep_alive'?"] = { "send_packet", "kep_alive" },
    ["a server of 1.21.11 sends no packet 'pong'"] = { "watch_packets", "pong" },
    ["the field id of pong is missing"] = { "send_packet", "pong" },
    ["the field id of pong is missing or does not fit"] = { "send_packet", "pong", { id = 2 ^ 40 } },
    ["not bytes in hexadecimal"] = { "send_packet", "custom_payload", { data = { hex = "0g" } } },
    ["does not watch 'experience'"] = { "wait_packet", "experience" },
  } do
    assert_raises(function()
      player[action[1]](player, table.unpack(action, 2))
    end, reason)
  end
  player:command("where")
  player:wait_chat("8.50")
end)
