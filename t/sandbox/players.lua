local support = require "_support"

before_each(support.reset)

test("a guest spawns as a plain player, until op", function()
  local guest = bot { name = "Guest" }
  server:wait_log "Guest joined the game"
  assert_contains(support.state "Guest", { pos = { x = 0.5, y = 40, z = 8.5 }, survival = true })
  assert_match(server:command "list", "^There are 2 of a max of \\d+ players online: .*Guest")
  guest:command "gamemode creative"
  guest:wait_chat "Unknown or incomplete command"

  server:command "op Guest"
  guest:command "gamemode creative"
  server:wait_log "[Guest: Set own game mode to Creative Mode]"
  server:command "deop Guest"
  guest:command "help fill"
  guest:wait_chat "Unknown command or insufficient permissions"

  assert_eq(server:command "kick Guest enough", "Kicked Guest: enough")
  server:wait_log "Guest left the game"
end)

test("anyone may use rtp", function()
  local guest = bot { name = "Wanderer" }
  guest:command "rtp"
  guest:wait_chat "Teleported to"
  local position = support.state("Wanderer").pos
  assert_near(math.abs(position.x), 300, 201)
  assert_near(math.abs(position.z), 300, 201)
  assert_eq(position.y, 40)
end)

test("a death in the nether spills the inventory and ends at spawn", function()
  local victim = bot { name = "Victim" }
  server:command "execute in the_nether run tp Victim 50 40 50"
  server:command "give Victim stick"
  server:command "kill Victim"
  server:wait_log "Victim was killed"
  assert_eq(support.count "@e[type=item]", 1)
  wait_until(function()
    return probe.post(victim, "/action/respawn", nil, { status = { 200, 400 } }).status == 200
  end)
  wait_until(function()
    assert_contains(support.state "Victim", { dead = false, dimension = "minecraft:overworld" })
    assert_near(victim:position().z, 8.5, 0.01)
  end)
end)

test("a door opens as a whole, unless it is iron", function()
  for x, door in ipairs { "oak_door", "iron_door" } do
    server:command(("setblock %d 40 6 %s[half=lower]"):format(x, door))
    server:command(("setblock %d 41 6 %s[half=upper]"):format(x, door))
    support.act("use", { pos = { x, 40, 6 } })
    assert_eq(support.block(x, 41, 6).properties.open, tostring(door == "oak_door"))
  end
end)

test("a broken block is picked up", function()
  server:command "setblock 0 40 7 dirt"
  support.act("mine", { pos = { 0, 40, 7 } })
  wait_until(function()
    return server:try("clear @a dirt 0").result == 1
  end)
end)
