-- Calls to Be.D.D., beside a client on Node's `ws`. mcrun also writes each one into its evidence.
local files = require "mcrun.core.files"
local measure = require "_measure"

local CALLS, ROUNDS = 10000, 15

test("10,000 calls to Be.D.D.", function()
  local scenario = measure.file(
    "bedrock.lua",
    ("for _ = 1, %d do assert_eq(client:bedd('world').inLevel, true) end"):format(CALLS)
  )
  local home = files.real_path(measure.SCRATCH)
  local game = spawn {
    "node",
    "t/servers/node/bedd.js",
    "client",
    "bench",
    home,
    env = { BEDD_HOME = home, BEDD_QUIRKS = '{"inWorld": true}' },
    ready = "loaded",
  }
  local ours = measure.mcrun("--bedd=client=" .. game.pid, scenario)
  ours.env = { BEDD_HOME = home }
  local run_file = ("%s/run/%d.json"):format(home, game.pid)
  local costs = measure.side_by_side(ROUNDS, {
    mcrun = ours,
    ws = { "node", "tools/bench/bedrock/ws.js", run_file, tostring(CALLS) },
  })
  measure.show("mcrun", costs.mcrun)
  measure.show("Node with ws", costs.ws)
  measure.goal("times less CPU than ws", costs.ws.cpu / costs.mcrun.cpu, { at_least = 2 })
end)
