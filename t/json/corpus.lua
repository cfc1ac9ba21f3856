-- MCModsDevBridge's own scenarios, unchanged. MCRUN_CORPUS names the folder that holds mcdev/.
local harness = require "../_harness"
local steps = require "_steps"

local corpus = os.getenv("MCRUN_CORPUS")

before_all(function()
  if not corpus then
    skip("MCRUN_CORPUS is not set")
  end
end)

-- `make soak` runs each as the Lua that it compiles to as well.
-- The exit code on the sandbox, which has neither mods nor singleplayer worlds.
for name, expected in pairs {
  ["scenarios/smoke.json"] = { 0 },
  ["scenarios/actions.json"] = { 0 },
  ["scenarios/server-only.json"] = { 0, "--side=server" },
  ["docs/examples/pairedportals/case.json"] = { 0 },
  ["scenarios/singleplayer.json"] = { 3 },
  ["scenarios/fixtures/fixture-both.json"] = { 1 },
  ["scenarios/fixtures/fixture-client-missing.json"] = { 1 },
  ["scenarios/fixtures/fixture-client-only-server.json"] = { 1 },
} do
  test(name, function()
    local source = assert(harness.read(corpus .. "/mcdev/" .. name))
    if not harness.IS_SOAK and not name:find("smoke") then
      -- Each takes a game of its own, so only `make soak` runs them all.
      harness.run({ "compile", "s.json", files = { ["s.json"] = source } }):gives(0, "step(")
    else
      steps.run_both(source, "--instance=sandbox", expected[2]):gives(expected[1])
    end
  end)
end
