-- The same steps with any client: the bot, a real one, or Bedrock through Be.D.D.
step("join", function()
  probe.get(client, "/connect")
  wait_until(function()
    return client:status().inWorld
  end)
end)

local start = client:position()

step("look", function()
  assert_near(client:look_at(start.x - 10, start.y + 1.62, start.z).yaw, 90, 1)
end)

step("move", function()
  client:walk_to(start.x - 2, start.y, start.z)
  assert_near(client:position().x, start.x - 2, 0.6)
end)

step("chat", function()
  client:chat("Hello from mcrun")
end)

screenshot("two steps west")
