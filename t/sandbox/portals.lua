local support = require "_support"

before_each(support.reset)

local PORTAL = "minecraft:nether_portal"

local function build(x, name, dimension)
  local function run(command, ...)
    server:command(("execute in %s run " .. command):format(dimension or "overworld", ...))
  end
  run("fill %d 40 0 %d 44 0 obsidian", x, x + 3)
  run("fill %d 41 0 %d 43 0 air", x + 1, x + 2)
  run('setblock %d 41 0 oak_sign{front_text:{messages:["%s","","",""]}}', x + 1, name)
  run("setblock %d 41 0 fire", x + 2)
end

local function pass_ticks(count)
  local function tick()
    return probe.get(server, "/status").data.tick
  end
  local last = tick() + count
  wait_until(function()
    return tick() >= last
  end)
end

test("a player walks in, comes out of the twin, and goes back only after leaving it", function()
  build(0, "alpha")
  build(20, "alpha")
  client:walk_to(1.5, 41, 0.5, { until_teleported = true })
  server:wait_log "travel: "
  pass_ticks(3)
  assert_near(support.state().pos.x, 21.5, 1)

  server:command "tp @a 21.5 40 3.5"
  pass_ticks(2)
  server:command "tp @a 22.25 41 0.5"
  server:wait_log "travel: "
  assert_eq(support.state().pos, { x = 2.25, y = 41, z = 0.5 })
end)

test("twins may be in different dimensions", function()
  build(0, "deep")
  build(4, "deep", "the_nether")
  server:command "tp @a 1.5 41 0.5"
  server:wait_log "travel: "
  assert_contains(support.state(), { dimension = "minecraft:the_nether", pos = { x = 5.5 } })
end)

test("twins may face different ways", function()
  build(0, "turn")
  server:command "fill 20 40 0 20 44 3 obsidian"
  server:command "fill 20 41 1 20 43 2 air"
  server:command 'setblock 20 41 1 oak_sign{front_text:{messages:["turn","","",""]}}'
  server:command "give @a flint_and_steel"
  support.act("use", { pos = { 20, 40, 2 } })
  assert_eq(support.block(20, 43, 1).properties, { axis = "z" })
  server:command "tp @a 2.5 41 0.5"
  server:wait_log "travel: "
  assert_eq(support.state().pos, { x = 20.5, y = 41, z = 2.5 })
end)

test("only the same text pairs, and only two", function()
  for x, name in pairs { [0] = "a", [10] = "b" } do
    build(x, name)
  end
  assert_contains(server:command "pairedportals list", "2 portal(s): 0 bound pair(s) (0 door(s))")
  build(20, "a")
  build(30, "a")
  assert_contains(server:command "pairedportals list", "4 portal(s): 1 bound pair(s) (2 door(s))")
  assert_contains(server:command "pairedportals info 21 42 0", "state: BOUND")
  assert_contains(server:command "pairedportals info 31 42 0", "state: PENDING")
  assert_eq(server:try("pairedportals info 5 42 0").outcome, "failed")
end)

test("without text or a whole frame the fire just burns", function()
  build(0, "")
  assert_eq(support.block(2, 41, 0).block, "minecraft:fire")
  server:command 'setblock 1 41 0 oak_sign{front_text:{messages:["gap","","",""]}}'
  server:command "setblock 3 43 0 stone"
  server:command "setblock 2 42 0 fire"
  assert_eq(support.block(2, 42, 0).block, "minecraft:fire")
end)

test("breaking a frame takes down both twins, but its corners do not count", function()
  build(0, "alpha")
  build(20, "alpha")
  server:command "setblock 0 44 0 air"
  assert_eq({ support.block(1, 42, 0).block, support.block(22, 43, 0).block }, { PORTAL, PORTAL })
  server:command "setblock 0 42 0 air"
  assert_eq(support.block(1, 42, 0).block, "minecraft:air")
  assert_eq(support.block(22, 43, 0).block, "minecraft:air")
  server:wait_log "went down with its twin"
end)
