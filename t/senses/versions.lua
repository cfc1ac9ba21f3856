-- The same scenes in each version's own packets, from the stand-in puppet.js.
local support = require "_support"

local raises = support.raises

-- stylua: ignore
local RELEASES = os.getenv("MCRUN_SOAK") and {
  "1.8.8", "1.12.2", "1.16.5", "1.18.2", "1.19.4", "1.20.1", "1.20.2", "1.20.4", "1.20.6", "1.21.1",
  "1.21.3", "1.21.4", "1.21.5", "1.21.6", "1.21.8", "1.21.9", "1.21.11", "26.1",
} or { "1.8.8", "1.12.2", "1.16.5", "1.20.1", "1.20.4", "1.21.4" }
local LAST_CAPTURED = "1.20.1"

local addresses

before_all(function()
  addresses = support.node_server("puppet.js", RELEASES)
end)

local function join(release)
  return bot { name = "Notch", address = addresses[release], version = release }
end

local function check_entities(player, protocol)
  local ground = player:position().y
  player:command("entities")
  local zombie, ann = table.unpack(player:entities())
  assert_contains(zombie, { type = "minecraft:zombie", name = "Bob", health = 12, yaw = 90 })
  assert_eq(zombie.position, { x = 8.5, y = ground, z = 6.5 })
  assert_eq(zombie.equipment.head.id, "minecraft:iron_helmet")
  assert_contains(ann, { type = "minecraft:player", name = "Ann", position = { x = 3.5 } })
  assert_contains(player:attack(zombie), { healthBefore = 12, healthAfter = 10 })
  player:use_entity(zombie)
  assert_match(player:messages(), "(?m)^used 1001 with (0|main_hand)$")
  player:command("ride")
  assert_near(player:entities(ann)[1].position, { x = 8.5, y = ground + 1.9, z = 6.5 }, 0.2)
  player:command("vanish")
  assert_eq(player:entities(), {})
  if protocol >= 762 then
    player:command("hologram")
    assert_eq(player:wait_entity({ text = "Top" }).text, "Top players")
  end
end

local function check_vitals(player)
  player:command("vitals")
  local vitals = player:vitals()
  assert_contains(vitals, { health = 9.5, food = 4, level = 3, levelProgress = 0.5 })
  assert_eq(vitals.effects["minecraft:night_vision"].level, 3)
end

local function check_screen(player, protocol)
  player:command("titles")
  assert_contains(player:title(), { title = "Big", subtitle = "Small", actionbar = "Low" })
  player:command("untitle")
  assert_eq({ player:title().title, player:subtitles() }, { "", { "Small" } })

  player:command("sidebar")
  local sidebar = player:sidebar()
  assert_eq({ sidebar.title, sidebar.lines }, { "Stats", { "Coins: 42", "Kills" } })
  assert_eq(
    support.pluck(sidebar.rows, "number"),
    protocol >= 765 and { "", "many" } or { "2", "1" }
  )

  player:command("bars")
  local list = player:tab_list()
  assert_eq({ list.header, list.footer }, { "Top", "Bottom" })
  assert_eq(support.pluck(list.players, "text"), { "[VIP] Ann" })
  local color = protocol > 47 and "red" or "pink"
  assert_contains(player:boss_bars(), { title = "Boss", progress = 0.5, color = color })
  assert_eq(probe.get(player, "/ui/snapshot").data, {})
  if protocol >= 768 then
    player:command("order")
    assert_contains(player:tab_list().players[1], { order = 128 })
  end
end

local function check_hearing(player, protocol)
  player:command("noise")
  assert_eq(player:wait_sound("mymod:jingle").position, { x = 1, y = 2, z = 2.5 })
  if protocol > 47 then
    assert_eq(player:wait_sound("ambient.cave").category, "block")
  end
  assert_eq(player:wait_particle("heart").count, 5)
  if protocol <= 765 then
    player:command("lend")
    assert_eq(player:wait_book("Guide").pages, { "Welcome" })
  end
  player:send_plugin_message("test:echo", "\0\200")
  assert_eq(player:wait_plugin_message("test:echo").data, "\0\200")
end

local function check_typing(player, protocol)
  player:command("sign")
  assert_eq(player:sign(8, player:position().y, 9).lines, { "[1]", "", "", "last" })
  player:answer_sign { "a", "b" }
  player:wait_chat(protocol > 47 and "wrote a and b" or 'wrote "a" and "b"')

  player:command("commands")
  if protocol > 340 then
    assert_eq(player:complete("/w"), { "warp" })
    assert_eq(player:complete("/visit l"), { "list", "lobby" })
    assert_eq(player:complete("/warp lobby "), {})
  else
    assert_eq(player:complete("/warp l"), { "lobby" })
  end
end

local function check_spectating(player)
  player:command("entities")
  player:command("spectator")
  local zombie = player:entities({ type = "zombie" })[1]
  local data = probe.post(player, "/action/spectate", { entityId = zombie.id }).data
  assert_contains(data, { attached = true, cameraEntity = "entity.minecraft.zombie" })
end

for _, release in ipairs(RELEASES) do
  test(release .. ": entities, vitals, the screen, sounds, signs and completion", function()
    local player = join(release)
    local protocol = player:status().protocol
    check_entities(player, protocol)
    check_vitals(player)
    check_screen(player, protocol)
    check_hearing(player, protocol)
    check_typing(player, protocol)
    check_spectating(player)
  end)
end

for _, release in ipairs(RELEASES) do
  test(release .. ": what the game's own server sent makes sense", function()
    local player = join(release)
    player:command("replay")
    local seen = {}
    for _, entity in ipairs(player:entities { radius = 100000 }) do
      assert_match(entity.type, "^minecraft:")
      assert_eq(entity.unreadable, nil)
      seen[entity.id] = entity.position
    end
    assert(next(seen))
    for line in player:messages():gmatch("[^\n]+") do
      local spawn = json.decode(line)
      local position = assert(seen[spawn.id])
      assert_eq({ position.x, position.y, position.z }, spawn.position)
    end
    for _, read in ipairs { "vitals", "sidebar", "tab_list", "sounds", "particles" } do
      assert_not_contains(json.encode(player[read](player)), "unknown:")
    end
    player:wait_sound(release == "1.8.8" and "random.pop" or "entity.item.pickup")
  end)
  if release == LAST_CAPTURED then
    break
  end
end

test("what an undecodable packet would have changed is an error to read", function()
  local player = join("1.21.4")
  player:command("damage")
  raises("boss_bar could not be decoded", player, "boss_bars")
  raises("update_health could not be decoded", player, "vitals")
  raises("part of the sound stream is unknown", player, "sounds")
  raises("some were lost", player, "wait_sound", "ambient.cave", support.BRIEF)
  raises("teams could not be decoded", player, "sidebar")

  local zombie, pig = table.unpack(player:entities())
  assert_eq({ zombie.position.z, pig.name }, { 6.5 })
  assert_raises(function()
    return zombie.name
  end, "the name of entity 1001 is unknown")
  raises("is unknown", player, "entities", { name = "Bob" })

  player:command("vitals")
  assert_eq(player:vitals().food, 4)
  player:command("chaos")
  raises("spawn_entity could not be decoded", player, "entities")
end)

test("a stream that has overflowed is an error to read, from before the loss", function()
  local player = join("1.21.4")
  player:command("flood")
  raises("more came than the player keeps", player, "plugin_messages")
  local since = player:mark()
  player:send_plugin_message("test:echo", "after")
  assert_eq(player:plugin_messages { since = since }, { { channel = "test:echo", data = "after" } })
end)

test("a server switch clears the screen and the entities, but not what was heard", function()
  local player = join("1.21.4")
  for _, scene in ipairs { "entities", "titles", "sidebar", "bars" } do
    player:command(scene)
  end
  assert(player:sidebar().shown)
  player:command("switch")
  wait_until(function()
    assert_eq(player:sidebar().shown, false)
  end)
  assert_eq({ player:entities(), player:boss_bars(), player:tab_list().players }, { {}, {}, {} })
  assert_eq({ player:title().title, player:titles() }, { "", { "Big" } })
end)

test("a click on an entity says which hand, and whether the player sneaks", function()
  local player = join("1.21.4")
  player:command("entities")
  player:sneak(true)
  player:use_entity({ type = "zombie" }, { hand = "off" })
  assert_eq(player:messages(), "used 1001 with 1, sneaking")
end)

test("harm from elsewhere does not pass for that of a blow", function()
  local player = join("1.21.4")
  player:command("entities")
  player:command("burn")
  local blow = player:attack({ type = "zombie" }, { harmless = true })
  assert_contains(blow, { damaged = false, healthBefore = 12, healthAfter = 10 })
end)

test("a version without dialogs says so", function()
  assert_contains(support.refused(join("1.21.4"), 501, "/dialog"), "from 1.21.6")
end)
