-- The probe API's contract, as `mcrun conform` checks it on a user's game.
local Game = require "_game"
local harness = require "../_harness"

test("the adapter conforms", function()
  local game = Game.start {}
  game:data("/player/fake", { player = "Ann" })
  local run = harness.run {
    "conform",
    "--probe=server=" .. game.url,
    "--player=Ann",
    env = { MCRUN_TOKEN = Game.TOKEN },
  }
  run:gives(0, " 0 failed")
  assert_eq(run.output:match("[^\n]*not checked +%f[%S][^t][^\n]*"), nil)
end)
