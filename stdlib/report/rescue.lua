-- Writes the reports of a run that is stuck, from its timeline. See lua/rescue.h.
local Evidence = require "mcrun.report.evidence"
local Results = require "mcrun.report.results"
local files = require "mcrun.core.files"
local github = require "mcrun.report.github"
local json = require "mcrun.core.json"
local text = require "mcrun.core.text"

local MESSAGE = "timed out, stuck in a call that cannot be interrupted, "
  .. "such as a Lua pattern that backtracks or a __gc that never ends"

---@param folder string
---@param signal? integer
return function(folder, signal)
  local results, began, latest = Results.new(), 0, 0
  for event in Evidence.events_in(folder) do
    results:add(event)
    began, latest = event.kind == "test_start" and event.t or began, event.t
  end
  local name = results.open and results.open.name or "the run"
  -- On the timeline too, since `mcrun report` and `mcrun merge` read that.
  local timeline <close> = io.open(files.join(folder, Evidence.TIMELINE), "ab")
  local function record(event)
    event.t = latest
    results:add(event)
    if timeline then
      timeline:write(json.lines { event })
      timeline:flush()
    end
  end
  record { kind = "failure", cause = "timeout", verdict = "fail", message = MESSAGE }
  if results.open then
    record { kind = "test_end", verdict = "fail", checks = 0, duration_ms = latest - began }
  end
  record { kind = "run_end", signal = signal }
  Evidence.write_reports(folder, results)
  local said = ("FAIL %s: %s\nEvidence: %s\n"):format(name, MESSAGE, folder)
  github.publish(results, io.stderr)
  io.stderr:write(github.defuse(text.printable(said)))
end
