-- The scenario that the bot and the bedd driver run too, with the agent in a real client.
local client = require "_client"
local harness = require "../_harness"

local scenario = harness.ROOT .. "/scenarios/first_steps.lua"
local run = client.mcrun(client.project { world = true }, scenario, "--instance=game"):gives(0)
assert_eq(harness.verdicts(run.test.steps), { "pass", "pass", "pass", "pass" })
assert_contains(run:file("out/logs/client.log"), "Hello from mcrun")
