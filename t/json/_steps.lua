-- Runs JSON steps against a stand-in, as JSON and as the Lua that they compile to.
local harness = require "../_harness"

local steps = {}

---Gives the run of the JSON, having checked that the printed Lua comes to the same verdicts.
function steps.run_both(scenario, ...)
  local run = harness.json(scenario, ...)
  local lua = harness.run { "compile", "s.json", folder = run.folder }:gives(0).stdout
  local again = harness.lua(lua, ...)
  assert_eq(again.code, run.code, again.output)
  assert_eq(harness.verdicts(again.test.steps), harness.verdicts(run.test.steps))
  return run
end

---A GET to the server, with further keys.
function steps.get(path, keys)
  local step = keys or {}
  step.target, step.method, step.path = "server", "GET", path
  return step
end

function steps.post(path, body, keys)
  local step = keys or {}
  step.target, step.path, step.body = "server", path, body
  return step
end

return steps
