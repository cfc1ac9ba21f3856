-- The last lines of chat and log that follow a failure.
local harness = require "../_harness"

test("a chat that only tells who came and went is left out", function()
  local source = [[
    local ann, ben = bot { name = "Ann" }, bot { name = "Ben" }
    ann:wait_chat("Ben joined the game")
    ben:command("shop stock 1")
    ben:wait_chat("You may not manage the shop")
    assert(false)
  ]]
  local run = harness.lua(source, "--instance=sandbox"):gives(1)
  assert_match(run.stdout, [[Ben chat:\n(.*\n)? +You may not manage the shop]])
  assert_not_contains(run.stdout, "Ann chat:")
end)
