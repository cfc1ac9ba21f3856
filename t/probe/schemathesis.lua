-- Requests that Schemathesis makes of openapi.yaml get no 500, and no reply outside the schema.
local harness = require "../_harness"
local mishaps = require "mcrun.game.mishaps"
local sides = require "mcrun.api.sides"

local EXAMPLES_PER_ROUTE = 100

test("Schemathesis finds nothing on the sandbox", { timeout = 600 }, function()
  if not harness.IS_SOAK then
    skip("it takes a minute: set MCRUN_SOAK")
  end
  local target = sides.resolve(server).options
  -- The player is sent anywhere, the void included.
  mishaps.allow("death")
  mishaps.allow("kick")
  local run = spawn {
    harness.ROOT .. "/build/tools/python/bin/schemathesis",
    "--config-file=" .. harness.ROOT .. "/t/probe/schemathesis.toml",
    "run",
    harness.ROOT .. "/probe/openapi.yaml",
    "--url=" .. target.url,
    "--include-tag=server",
    "--exclude-tag=bedd",
    "--max-examples=" .. EXAMPLES_PER_ROUTE,
    "--seed=" .. harness.SEED,
    "--continue-on-failure",
    "--no-color",
    cwd = harness.folder(),
    env = { MCRUN_TOKEN = target.token },
  }
  assert_eq(run:wait { timeout = 600 }, 0, run:output())
  local cases = assert_match(run:output(), [[(\d+) generated, \1 passed]])
  assert(tonumber(cases) > EXAMPLES_PER_ROUTE)
end)
