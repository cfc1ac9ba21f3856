-- Doors, pushing and riding in each version's own packets, from the stand-in pusher.js.
local harness = require "../_harness"
local support = require "../bot/_support"

-- stylua: ignore
local RELEASES = support.matrix({
  "1.8.8", "1.12.2", "1.16.5", "1.18.2", "1.19.4", "1.20.1", "1.20.4", "1.21.1", "1.21.3",
  "1.21.8", "1.21.11", "26.1",
}, { "1.8.8", "1.20.1", "1.21.11" })
local LOW_SEATS = {
  ["1.8.8"] = true,
  ["1.12.2"] = true,
  ["1.16.5"] = true,
  ["1.18.2"] = true,
  ["1.19.4"] = true,
  ["1.20.1"] = true,
}

local addresses

before_all(function()
  addresses = support.node_server("../../motion/pusher.js", RELEASES)
end)

local function wait_for_place(player, place)
  wait_until(function()
    assert_near(player:position(), place, 1e-3)
  end)
end

local function assert_unmoved(player)
  assert_always(function()
    assert_eq(player:position().x, 8.5)
  end, 0.3)
end

local checks = {}

function checks.door(player, release, floor)
  player:command("cell")
  player:command("lock")
  assert_raises(function()
    player:walk_to(8.5, floor, 11.5)
  end, ("the server did not open the minecraft:oak_door at 8 %d 9"):format(floor))
  player:command("unlock")
  player:walk_to(8.5, floor, 11.5)
  local upper = player:block(8, floor + 1, 9).properties
  assert_eq({ tostring(upper.open), upper.facing }, { "true", "south" })
  if release == "1.8.8" or release == "1.12.2" then
    assert_eq(tostring(player:block(10, floor, 8).properties.west), "true")
  end
end

function checks.following(player)
  for _, command in ipairs { "cell", "lock", "stray" } do
    player:command(command)
  end
  harness.raises_in_the_end(function()
    player:follow({ type = "pig" }, { timeout = 0.5 })
  end, "the server did not open the minecraft:oak_door")
  player:command("unlock")
  assert(player:follow({ type = "pig" }).distance <= 2)
end

function checks.pushing(player, release)
  player:command("stand")
  assert_unmoved(player)
  player:command("pig")
  if release == "1.8.8" then
    return assert_unmoved(player)
  end
  -- Out of the pig, which reaches to 8.45, and a short slide further.
  wait_until(function()
    assert_near(player:position().x, 8.85, 0.1)
  end)
end

function checks.team(player, release)
  if release ~= "1.8.8" then
    player:command("team")
    player:command("pig")
    player:wait_entity { type = "pig" }
    assert_unmoved(player)
  end
end

function checks.riding(player, release, floor)
  assert_raises(function()
    player:dismount()
  end, "not riding anything")
  player:command("sit")
  player:wait_chat("rides")
  local legs, seat = 0.6, 1.975
  if LOW_SEATS[release] then
    legs, seat = 0.35, seat * 0.75
  end
  assert_near(player:position(), { x = 4.5, y = floor + seat - legs, z = 8.5 }, 0.02)
  player:command("shrink")
  player:command("carry")
  wait_for_place(player, { x = 6.5, y = floor - legs, z = 8.5 })
  assert_raises(function()
    player:walk_to(2.5, floor, 2.5)
  end, "rides entity 500, and a bot does not steer; dismount first")
  assert_eq(player:dismount().vehicle, 500)
  wait_for_place(player, { x = 3.5, y = floor, z = 3.5 })
  player:walk_to(2.5, floor, 2.5)
end

function checks.captivity(player, _, floor)
  local walking = spawn(assert_raises, function()
    player:walk_to(8.5, floor, 30.5)
  end, "was seated on an entity on the way")
  wait_until(function()
    return player:position().z > 8.6
  end)
  player:command("lock")
  player:command("sit")
  walking:wait()
  assert_raises(function()
    player:dismount()
  end, "the server keeps the player on entity 500")
  player:command("vanish")
  wait_for_place(player, { x = 4.5, y = floor, z = 8.5 })
  player:command("stand")
  player:walk_to(4.5, floor, 9.5)
end

local function play(release)
  local names = { "door", "following", "pushing", "team", "riding", "captivity" }
  bots(#names, { address = addresses[release], version = release }):each(function(player, index)
    wait_until(function()
      return player:status().onGround
    end)
    checks[names[index]](player, release, math.floor(player:position().y))
  end)
end

-- Side by side, since each has to outwait a server that says nothing.
test("a player opens doors, is pushed and rides: " .. table.concat(RELEASES, ", "), function()
  local plays = {}
  for index, release in ipairs(RELEASES) do
    plays[index] = spawn(play, release)
  end
  for _, playing in ipairs(plays) do
    playing:wait()
  end
end)
