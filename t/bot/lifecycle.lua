local support = require "_support"

test("its status has the facts, and no window", function()
  local status = client:status()
  assert_contains(status, {
    side = "client",
    driver = "bot",
    player = "Tester",
    version = "26.2",
    protocol = 776,
    inWorld = true,
    dimension = "minecraft:overworld",
  })
  assert_eq({ status.fps, status.width, status.height }, {})
end)

test("it quits and comes back", function()
  local visitor = bot { name = "Visitor" }
  assert(probe.post(visitor, "/connect").data.alreadyInWorld)
  visitor:quit()
  client:wait_chat("Visitor left the game")
  assert_contains(visitor:status(), { linked = false, inWorld = false })
  support.refused(visitor, 404, "PLAYER_NOT_FOUND", "/chat/send", { message = "anyone?" })
  probe.post(visitor, "/connect")
  visitor:chat("back")
  client:wait_chat("<Visitor> back")
end)

test("a kick is readable", function()
  local rude = bot { name = "Rude" }
  server:command("kick Rude Mind your manners")
  assert_eq(rude:wait_kick(), "kicked: Mind your manners")
  assert_contains(rude:status().disconnectReason, "Mind your manners")
end)

test("a join that cannot work says why", function()
  for reason, options in pairs {
    ["please use 26.2 (version: "] = { version = "1.21.4" },
    ["unknown version 1.7.10: the bot plays 1.8.8, "] = { version = "1.7.10" },
    ["1 to 16 ASCII characters"] = { name = "two words" },
  } do
    assert_raises(function()
      bot(options)
    end, reason)
  end
end)

test("forty join side by side", function()
  local joins = {}
  for index = 1, 40 do
    joins[index] = spawn(bot, { name = "Crowd" .. index })
  end
  for _, join in ipairs(joins) do
    assert_eq(join:wait():position().y, 40)
  end
  assert_eq(server:status().players, 41)
end)
