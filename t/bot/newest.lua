-- 26.3 has no peer to run against. The ids here are those of Pumpkin's packet list and ViaVersion's
-- mappings, and the layouts ViaVersion's. They show that the bot agrees with those, and no more.
local host = require "mcrun.host.bot"
local support = require "_support"

local RELEASE = "26.3"

local function hex(format, ...)
  return (
    string.pack(">" .. format, ...):gsub(".", function(byte)
      return ("%02x"):format(byte:byte())
    end)
  )
end

local function decoded(bytes)
  return { host.decode_packet(RELEASE, "play", support.unhex(bytes)) }
end

test("an entity's steps add up, and a path ends at its last point", function()
  assert_eq(
    decoded("36 07 05" .. hex("B hhh B hhh", 1, 100, 0, -5, 2, 20, 3, -5)),
    { "rel_entity_move", { entityId = 7, dX = 120, dY = 3, dZ = -10, onGround = true } }
  )
  assert_eq(
    decoded("36 07 00" .. hex("hhh", 1, 2, 3))[2],
    { entityId = 7, dX = 1, dY = 2, dZ = 3, onGround = false }
  )
  local path = hex("dddB dddB ffB", 1, 2, 3, 1, 4, 5, 6, 1, 90, 0, 1)
  assert_contains(decoded("23 07 01 02" .. path)[2], { x = 4, y = 5, z = 6, yaw = 90 })
  assert_eq(decoded("23 07 01 00" .. hex("ffB", 0, 0, 0)), { nil, "a list is empty" })
  assert_eq(decoded("36 07 feffffff07")[1], nil)
end)

test("an animation keeps its older number", function()
  assert_eq(decoded("02 07 01"), { "animation", { entityId = 7, animation = 4 } })
end)

local function teleport(id, x, relative)
  return "49" .. hex("B ddd ddd ff I4", id, x, 0, 8, 0, 0, 0, 90, 0, relative)
end

local function script_join(server)
  server:expect("00" .. hex("s1", "Newest"))
  server:send("02" .. hex("c16 s1 B c16", "", "Newest", 0, ""))
  server:expect(re.compile "^03$")
  server:send("07" .. hex("s1 B s1 B", "minecraft:dimension_type", 1, "minecraft:overworld", 0))
  server:send("03")
  server:expect(re.compile "^03$")

  -- Pings and statistics.
  server:send("on 26 3f*\non 0c 0300")
  local world = hex("B s1 i8 BB BB B BB", 0, "minecraft:overworld", 0, 1, 0, 0, 0, 0, 0, 63)
  server:send("32" .. hex("i4 BB BBB BBB", 1, 0, 0, 1, 2, 2, 0, 1, 0) .. world .. "0000")
  server:send(teleport(1, 8, 0))
  -- Four sections of the last block of all, and then twenty of poplar planks.
  local sections = ("00000000 00 8a9702 0000"):rep(4) .. ("00000000 00 1b 0000"):rep(20)
  local chunk = ("2e 00000000 00000000 00 c801 %s 00 00000000 0000"):format(sections)
  server:send((chunk:gsub(" ", "")))
end

local player, server, undecodable

before_all(function()
  local addresses
  undecodable = support.watch("undecodable")
  addresses, server = support.node_server("scripted.js", { RELEASE })
  spawn(script_join, server)
  player = bot { name = "Newest", address = addresses[RELEASE], version = RELEASE }
end)

after_each(function()
  assert_eq(undecodable, {})
end)

local function text(words)
  return "08" .. hex("s2", words)
end

---Sends packets, and waits until the player has them.
local function send(...)
  for _, packet in ipairs { ... } do
    server:send((packet:gsub(" ", "")))
  end
  server:send("7c" .. text("sent") .. "00")
  player:wait_chat("sent")
end

test("it joins, knows the new blocks, and answers in the new forms", function()
  assert_contains(player:status(), { protocol = 777, gamemode = "creative" })
  assert_eq(player:block(0, -1, 0).name, "minecraft:firefly_bush")
  assert_eq(player:block(0, 0, 0).name, "minecraft:poplar_planks")

  server:send(teleport(2, 3, 1))
  server:expect("00" .. hex("B ddd ff", 2, 11, 0, 8, 90, 0))
  player:send_packet("arm_animation", { hand = 0 })
  server:expect(re.compile "^2e$")
  local finish_digging = { status = 2, location = {}, face = 1, sequence = 5 }
  player:send_packet("block_dig", finish_digging)
  server:expect("29" .. hex("B i8 BB", 3, 0, 1, 5))
end)

-- By name: the id, and the data.
local COMPONENTS = {
  attack_animation = "28 02 06",
  interact_animation = "29 01 06",
  block_transformer = "2b 00",
  villager_food = "2c 8201",
  instrument = "3f 00 01" .. hex("ffB", 7, 256, 1) .. text("Horn"),
  provides_trim_material = "40 00" .. hex("s1", "a:trim/b") .. text("B"),
  pot_decorations = "4c 00 01 48010000 00 00",
  consumable = "18" .. hex("f BBB B B f B", 1, 1, 1, 1, 1, 3, 16, 0),
  compostable = "54 01 00000002",
  cooking_fuel = "55" .. hex("B i4 B s1", 1, 1600, 0, "a:b"),
  mob_visibility = "57" .. hex("B s1 f", 0, "minecraft:skeletons", 0.5),
  sign_text_front = "76" .. text("A"):rep(4) .. "00 0b 01",
  waxed = "78",
  ["cushion/color"] = "79 0e",
}
local PLANKS, SHULKER_BOX, SWORD, EMERALD = "48", "9005", "9a08", "f507"

test("it reads the new items and components", function()
  for name, component in pairs(COMPONENTS) do
    send("14 00 01 0024 01" .. PLANKS .. "01 00" .. component)
    assert_contains(player:held(), { id = "minecraft:poplar_planks" })
    assert(player:held().components[name], name)
  end
  local sword = SWORD .. "01 02 00 06" .. text("Edge") .. "03 07"
  send("6e 00 01" .. SHULKER_BOX .. "01 00 4d 02 00 01" .. sword)
  assert_contains(player:held(), { id = "minecraft:shulker_box" })
  local inner = { id = "minecraft:diamond_sword", name = "Edge", damage = 7, slot = 1 }
  assert_contains(player:held().contents[1], inner)
end)

test("it clicks in a window, names an item and writes on the back of a sign", function()
  local slots = "05" .. EMERALD .. "0000" .. ("00"):rep(38)
  send("3c 01 08" .. text("Mend"), "12 01 07 27" .. slots .. "00")
  local anvil = player:wait_window { title = "Mend", type = "anvil" }
  assert_eq(anvil:count("emerald"), 5)
  assert(anvil:click("emerald").cancelled)
  server:expect(re.compile "^120107000000000000$")
  anvil:type_name("Hi")
  server:expect("31" .. hex("s1", "Hi"))
  anvil:close()

  send("3d" .. hex("i8 B", 0, 0))
  player:answer_sign { "a" }
  server:expect("3e" .. hex("i8 s1 s1 s1 s1 B", 0, "a", "", "", "", 0))
end)

test("it sees entities, and strikes one", function()
  local at = player:position()
  local function spawned(id, kind)
    return "01"
      .. hex("B c16", id, "")
      .. kind
      .. hex("ddd B BBB B", at.x, at.y, at.z + 4, 0, 0, 0, 0, 0)
  end
  send(
    spawned(7, "9a01"),
    spawned(8, "6a"),
    "65 07 02 06 01" .. text("Bob") .. "09 03" .. hex("f", 12) .. "ff",
    "68 07 00 01" .. SWORD .. "0000",
    "37 07 03" .. hex("B hhh BB", 1, 0, 0, -8192, 64, 0),
    "7b 07 00 01 06"
  )
  local zombie, boat = table.unpack(player:entities())
  assert_contains(zombie, { type = "minecraft:zombie", name = "Bob", health = 12, yaw = 90 })
  assert_eq({ zombie.position.z, zombie.equipment.mainhand.name }, { at.z + 2, "Diamond Sword" })
  assert_eq(boat.type, "minecraft:poplar_boat")
  server:send("on 01 65070903" .. hex("f", 10) .. "ff")
  send()
  assert_eq(player:attack(zombie).healthAfter, 10)
end)

test("it is shown titles, sounds, particles, dialogs and commands", function()
  local dialog = "0a" .. hex("B s2 s2 B s2 s2 B", 8, "type", "notice", 8, "title", "Hello", 0)
  -- The root, /find, and an argument of the last kind of all.
  local commands = "10 03 000101 010102"
    .. hex("s1", "find")
    .. "0200"
    .. hex("s1", "id")
    .. "3d 00"
  send(
    "74" .. text("Big"),
    "77 de0e 05" .. hex("i4 i4 i4 ff i8", 8, 16, 24, 1, 1, 0),
    "30 37 00 00" .. hex("ddd fff fff BB", 1, 2, 3, 0, 0, 0, 2, 2, 2, 5, 0),
    "8f01 00" .. dialog,
    commands
  )
  player:wait_title("Big")
  assert_eq(player:wait_sound("entity.zombie.hurt").position, { x = 1, y = 2, z = 3 })
  assert_contains(player:wait_particle("heart"), { count = 5, speed = 2 })
  assert_eq(player:dialog().title, "Hello")
  assert_eq(player:complete("/f"), { "find" })
end)
