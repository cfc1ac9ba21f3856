-- Against the strict stand-in, which lets in only a client that does all its duties.
local support = require "_support"

-- One release for each protocol number that minecraft-protocol has.
-- stylua: ignore
local RELEASES = support.matrix({
  "1.8.8", "1.12.2", "1.16.5", "1.18.2", "1.19.4", "1.20.1", "1.20.2", "1.20.4", "1.20.6", "1.21.1",
  "1.21.3", "1.21.4", "1.21.5", "1.21.6", "1.21.8", "1.21.9", "1.21.11", "26.1",
}, { "1.8.8", "26.1" })
local DEEP_WORLD_PROTOCOL, SEQUENCE_PROTOCOL = 757, 759
local CONFIGURATION_PROTOCOL, TRANSFER_PROTOCOL = 764, 766

local addresses, stand_in

before_all(function()
  addresses, stand_in = support.node_server("strict.js", { "future", table.unpack(RELEASES) })
end)

local function join(name, release, timeout)
  return bot { name = name, address = addresses[release or "26.1"], timeout = timeout }
end

local function check_chat(player)
  local since = mark()
  player:chat("mine")
  player:command("converse")
  player:command("bar")
  assert_eq(player:messages { since = since }, "<Ann> one\n[Ann] two\n[VIP] Ann: three")
  assert_eq(player:wait_chat("mine", { echo = true }), "<Notch> mine")
  assert_eq(probe.get(player, "/chat/tail").data.actionbar, "Mind the gap")
end

local function check_world(player, protocol)
  local floor = protocol >= DEEP_WORLD_PROTOCOL and 0 or 64
  player:command("nudge")
  player:command("where")
  player:wait_chat(("10.50 %d.00 7.50"):format(floor))
  local used = player:use(9, floor - 1, 8, { face = "west" })
  assert(used.acknowledged or protocol < SEQUENCE_PROTOCOL)
  player:wait_chat(("used 9 %d 8 on face 4"):format(floor - 1))
  player:command("build")
  assert_eq(player:block(8, floor - 1, 8).name, "minecraft:stone")
  assert_eq(player:block(1, floor - 3, 2).properties.face, "wall")
  assert_eq(player:block(1, floor - 13, 18).name, "minecraft:gold_block")
  assert_raises(function()
    player:block(0, floor - 16, 16)
  end, "the unmodded game lacks")
  player:command("unload")
  -- Where the server names no view distance, the bot would wait for the chunk to come back.
  if protocol >= DEEP_WORLD_PROTOCOL or os.getenv("MCRUN_SOAK") then
    assert_raises(function()
      player:block(1, floor - 13, 18)
    end, "not loaded")
  end
end

local function check_death(player)
  player:allow("death")
  player:command("die")
  assert_eq(player:wait_death(), "Notch was pricked to death")
  player:respawn()
  assert_contains(player:status(), { dead = false, health = 20 })
  player:command("idle")
  player:wait_chat("idled")
end

for _, release in ipairs(RELEASES) do
  test(release .. ": join, chat, world, death, server switch, transfer and kick", function()
    local undecodable = support.watch("undecodable")
    local player = join("Notch", release)
    local status = player:status()
    assert_eq(status.version, release)
    player:wait_chat("welcome")
    check_chat(player)
    check_world(player, status.protocol)
    check_death(player)
    if status.protocol >= CONFIGURATION_PROTOCOL then
      player:command("switch")
      player:wait_chat("switched")
      assert_eq(player:dimension(), "test:lobby")
    end
    if status.protocol >= TRANSFER_PROTOCOL then
      player:command("transfer")
      player:wait_chat("welcome with a golden ticket")
    end
    player:allow("kick")
    player:command("kick")
    assert_contains(player:wait_kick(), "idle for too long! [multiplayer.disconnect.idling]")
    assert_eq(undecodable, {})
  end)
end

test("1.8 has its own wording, and a shorter chat", function()
  local player = join("Notch", "1.8.8")
  player:command("report")
  assert_contains(player:messages(), "Block placed\nAnn was slain by Zombie")
  support.refused(player, 400, "BAD_REQUEST", "/chat/send", { message = ("x"):rep(101) })
  support.refused(player, 400, "BAD_REQUEST", "/command", { cmd = ("x"):rep(100) })
  player:chat(("x"):rep(100))
  player:wait_chat(("x"):rep(100), { echo = true })
end)

test("it claims the UUID that the game gives an offline player", function()
  local player = join("Notch")
  player:command("uuid")
  player:wait_chat("b50ad385-829d-3141-a216-7e7d7539ba7f")
end)

test("packets that cannot be decoded are recorded, and the connection lives", function()
  local player, undecodable = join("Notch"), support.watch("undecodable")
  player:wait_chat("welcome")
  player:command("garbage")
  player:wait_chat("still here")
  assert_eq(#undecodable, 3)
  assert_contains(undecodable[1], { packet = "block_change", head = "ff", state = "play" })
  assert_contains(undecodable[3], { id = 16383 })

  -- What they would have changed is not passed off as known.
  assert_raises(function()
    player:messages()
  end, "were lost")
  support.refused(player, 502, "UNDECODABLE", "/chat/tail?n=2")
  assert_eq(probe.get(player, "/chat/tail?n=1").data.last, "still here")
  assert_eq(support.host_player(player):block(8, -1, 8), nil)
end)

test("an echo in a plugin's format is known for one", function()
  local player = join("Nicked")
  player:chat("pong")
  assert_not_contains(player:messages(), "pong")
  assert_eq(player:wait_chat("pong", { echo = true }), "[VIP] Nick: pong")
end)

test("being set back does not pass for a teleport", function()
  local player = join("Notch")
  player:command("guard")
  assert_raises(function()
    player:walk_to(8.5, 0, 14.5, { until_teleported = true })
  end, "is stuck")
end)

test("the known packs are answered whenever the feature flags come", function()
  join("Racy"):wait_chat("welcome")
  join("Featureless"):wait_chat("welcome")
end)

test("a server that kicks a quick player is joined more slowly", function()
  assert(join("Quick"):status().inWorld)
end)

test("a dialog on the way into the world, or to another server, waits for the test", function()
  local player = join("Asked", "26.1")
  assert_eq(player:status().inWorld, false)
  assert_eq(player:dialog().buttons, { "Agree", "Quit" })
  assert_raises(function()
    player:click_dialog("Quit")
  end, "not yet in a world")
  player:click_dialog("Agree")
  player:wait_chat("welcome")
  assert_eq(player:dialog(), nil)
  player:command("switch")
  player:wait_dialog { title = "Rules" }
  player:click_dialog("Agree")
  player:wait_chat("switched")
  player:command("uuid")
  assert_match(player:messages(), "switched\n.{36}$")
end)

-- These two take as long as the player's patience.
if os.getenv("MCRUN_SOAK") then
  test("a server that kicks at every pace is given up", function()
    assert_raises(function()
      join("Doomed")
    end, "kicked: Error during login!")
  end)

  test("a server that answers no barrier is played all the same", function()
    local notes = support.watch("unsynchronised")
    assert_eq(join("Ignored"):block(0, -1, 0).name, "minecraft:stone")
    assert_eq(#notes, 1)
  end)
end

test("a dropped connection is noticed", function()
  local player = join("Notch")
  player:allow("kick")
  player:command("drop")
  assert_match(player:wait_kick(), "closed the connection|connection reset")
end)

test("a failed join names its cause", function()
  for name, reason in pairs {
    Online = "(online mode: ",
    Stranger = "on this server! [multiplayer.disconnect.not_whitelisted] (whitelist: ",
    Keyless = "the server's public key is of no use",
    Dropped = "the server closed the connection, during login",
    Flooded = "a frame is longer than the protocol allows",
  } do
    assert_raises(function()
      join(name)
    end, reason)
  end
  assert_raises(function()
    join("Notch", "future")
  end, "unknown version: the server runs Strict 99.1 (protocol 9999)")
end)

test("a port that nobody listens on is named as refused", function()
  local gone, process = support.node_server("strict.js", { "future" })
  process:stop()
  assert_raises(function()
    bot { address = gone.future }
  end, "connection refused")
end)

test("a join that is cancelled hangs up", function()
  local joining = spawn(join, "Stalled")
  stand_in:expect("stalling")
  joining:stop()
  stand_in:expect("the stalled player has gone")
end)
