-- What the console says of a failure beside the failure itself.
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

test("a long run ends by naming what went wrong, and a short one does not", function()
  local source = [[
    for number = 1, tonumber(params.count) do
      test("t" .. number, function() assert(number == 1) end)
    end
  ]]
  local long = harness.lua(source, "--set=count=13"):gives(1).stdout
  assert_match(long, [[\nDid not pass:\n  \S+: t2\n(  \S+: t\d+\n){9}  and 2 more\n\nEvidence]])
  assert_not_contains(harness.lua(source, "--set=count=10"):gives(1).stdout, "Did not pass")
end)
