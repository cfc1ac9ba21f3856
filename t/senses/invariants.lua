-- The general checks, on the bot: each holds when it should, and fails for each of its reasons.
local senses = require "_support"

local function refuses(message, check, ...)
  local arguments = table.pack(...)
  assert_raises(function()
    check(table.unpack(arguments, 1, arguments.n))
  end, message)
end

local function holding(...)
  server:try("clear @a")
  for _, item in ipairs { ... } do
    server:command("give @a " .. item)
  end
  return client:inventory()
end

test("assert_conserved", function()
  local before = holding("cobblestone 70", "iron_sword[damage=1]")
  assert_conserved(before, holding("iron_sword[damage=1]", "cobblestone 70"))
  local fewer = holding("cobblestone 60", "iron_sword[damage=1]")
  assert_conserved(before, fewer, { item = "cobblestone", delta = -10, before = 70, after = 60 })
  for message, options in pairs {
    ["components of minecraft:cobblestone changed"] = {},
    ["the change in the count"] = { item = "cobblestone", delta = -9 },
    ["cobblestone before"] = { item = "cobblestone", delta = -10, before = 71 },
    ["cobblestone after"] = { item = "cobblestone", delta = -10, after = 0 },
    ["the components of minecraft:cobblestone: "] = { item = "cobblestone", components = "0" },
    ["apple picked up"] = { item = "cobblestone", delta = -10, pickup = "apple" },
    ["before it was picked up"] = { item = "cobblestone", delta = -10, pickup = "iron_sword" },
    ["needs the item"] = { delta = -10 },
  } do
    refuses(message, assert_conserved, before, fewer, options)
  end
  refuses("the same inventory twice", assert_conserved, before, before)
  refuses("result of :inventory()", assert_conserved, {}, {})

  local worn = holding("cobblestone 70", "iron_sword[damage=2]")
  refuses("components of minecraft:iron_sword changed", assert_conserved, before, worn)
  refuses("different components changed", assert_conserved, before, worn, { item = "iron_sword" })
  assert_conserved(before, worn, { exact = false })
  local fed = holding("cobblestone 70", "iron_sword[damage=1]", "apple")
  assert_conserved(before, fed, { pickup = "apple" })
end)

test("assert_screen", function()
  senses.reset()
  assert_screen(false)
  refuses("expected ContainerScreen, got none", assert_screen, "ContainerScreen", { timeout = 0.5 })
  server:command("setblock 0 40 6 chest")
  client:use(0, 40, 6)
  assert_screen("ContainerScreen")
  refuses("timed out", assert_screen, false, senses.BRIEF)
  client:screen():close()
end)

test("assert_impulse", function()
  local releases = { "1.21.1", os.getenv("MCRUN_SOAK") and "1.21.11" }
  for release, address in pairs(senses.node_server("puppet.js", releases)) do
    local player = bot { name = "Notch", address = address, version = release }
    player:command("entities")
    local before = player:surroundings(16)
    local push = { type = "zombie", min = 0.49, max = 0.51 }
    assert_impulse(before, player:surroundings(16), { type = "zombie", min = 0, max = 0 })
    refuses("the speed of", assert_impulse, before, player:surroundings(16), push)
    player:command("push")
    local after = player:surroundings(16)
    -- The push is eastward, so it is away from a player that is thought to stand further west.
    before.position.x, after.position.x = 0, 0
    assert_impulse(before, after, push)
    for message, spoil in pairs {
      ["not pushed away"] = function(zombie)
        zombie.velocity.x = -0.5
      end,
      ["zombie moved"] = function(zombie)
        zombie.position.y = zombie.position.y + 1
      end,
      ["the health"] = function(zombie)
        zombie.health = 1
      end,
      ["it is another"] = function(zombie)
        zombie.uuid = "other"
      end,
      ["the number of minecraft:zombie after"] = function(zombie)
        zombie.type = "minecraft:pig"
      end,
      ["the player moved"] = function(_, seen)
        seen.position.z = 0
      end,
      ["the dimension changed"] = function(_, seen)
        seen.dimension = "minecraft:the_end"
      end,
    } do
      local spoilt = player:surroundings(16)
      spoilt.position.x = 0
      spoil(spoilt.entities[1], spoilt)
      refuses(message, assert_impulse, before, spoilt, push)
    end
    refuses("no time has passed", assert_impulse, after, after, push)
    refuses("not at rest", assert_impulse, player:surroundings(16), player:surroundings(16), push)
    push.distance = 3
    refuses("the distance", assert_impulse, before, after, push)
    player:quit()
  end
end)

test("assert_animation", function()
  senses.reset()
  assert_animation("still", { seconds = 0, motion = false })
  refuses("nothing moved", assert_animation, "still", { seconds = 0 })
  local builder = spawn(function()
    for round = 1, math.maxinteger do
      server:command(
        "fill -1 40 6 1 42 6 " .. (round % 2 == 0 and "gold_block" or "redstone_block")
      )
      sleep(0.03)
    end
  end)
  retry({ times = 20 }, function()
    assert(assert_animation("flicker", { seconds = 0.1 }).moved)
  end)
  retry({ times = 20 }, function()
    refuses("had changed", assert_animation, "flicker", { seconds = 0.1, motion = false })
  end)
  builder:stop()
end)
