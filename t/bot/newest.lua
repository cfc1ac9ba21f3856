-- 26.3 has no peer to run against. These bytes are written from the same sources as its overlay,
-- so they show that the bot follows the overlay, and not that the overlay is right.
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

test("it joins, knows the new blocks, and answers in the new forms", function()
  local undecodable = support.watch("undecodable")
  local addresses, server = support.node_server("scripted.js", { RELEASE })
  spawn(script_join, server)
  local player = bot { name = "Newest", address = addresses[RELEASE], version = RELEASE }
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
  assert_eq(undecodable, {})
end)
