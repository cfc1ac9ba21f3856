-- The sandbox gives the same answers through its console as through the agent.
local harness = require "../_harness"

local SCENARIO = harness.read(harness.ROOT .. "/t/console/_scenario.lua")

local RESTARTS = [[
test("what was saved outlives a kill, and what was not does not", function()
  server:command "setblock 0 40 0 chest[facing=east]{Items:[{Slot:0b,id:stick,count:2}]}"
  server:command "save-all"
  server:command "setblock 1 40 0 stone"
  server:restart { kill = true }
  assert_eq(server:block(0, 40, 0).properties.facing, "east")
  assert_eq(server:data({ 0, 40, 0 }, "Items[0].count"), 2)
  assert_eq(server:block(1, 40, 0).name, "minecraft:air")
  server:command "setblock 1 40 0 stone"
  server:restart()
  assert_eq(server:block(1, 40, 0).name, "minecraft:stone")
end)
test("a crash during a command", function()
  server:command "crash"
end)
]]

test("through the console, with restarts and a crash", function()
  local run = harness.lua(SCENARIO .. RESTARTS, "--instance=sandbox", "--driver=console")
  run:gives(1, "7 passed, 1 failed", "exited with code 1", "Crash requested by command")
  assert_eq(run.results.tests[8].verdict, "fail")
  assert_not_contains(run.output, "mcrun:console")
end)

harness.soak_test("through the agent", function()
  harness.lua(SCENARIO, "--instance=sandbox"):gives(0, "6 passed")
end)
