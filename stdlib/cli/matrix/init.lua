-- Runs cases one after another, each in an mcrun of its own. On the timeline a case is a test, so
-- the usual reports cover the whole.
local Children = require "mcrun.cli.children"
local Output = require "mcrun.core.output"
local command_line = require "mcrun.cli.options"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local judge = require "mcrun.cli.matrix.judge"
local render_summary = require "mcrun.report.matrix_summary"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

---The other options go to every case.
local MATRIX_OWN = {
  ["--bail"] = true,
  ["--evidence"] = true,
  ["--filter"] = true,
  ["--format"] = true,
  ["--json"] = true,
  ["--live"] = true,
  ["--pause-on-fail"] = true,
}

---@class Matrix
---@field children Children
---@field private options Options
---@field private results Results
local Matrix = {}
Matrix.__index = Matrix

---@param options Options
---@param results Results
---@return Matrix
function Matrix.new(options, results)
  return setmetatable({ options = options, results = results, children = Children.new() }, Matrix)
end

function Matrix:write_summary()
  local path = files.join(self.results.run.evidence, "matrix-summary.md")
  local _, problem = files.write(path, render_summary(self.results))
  if problem then
    timeline.emit { kind = "problem", message = "evidence was lost: " .. problem }
  end
end

---@private
---@param case Case
---@param evidence string
---@return string[]
function Matrix:words_for(case, evidence)
  local words = { "--fresh", "--instance=" .. case.instance_file, "--evidence=" .. evidence }
  for _, request in ipairs(case.mods) do
    words[#words + 1] = ("--%smod=%s"):format(
      request.side and request.side .. "-" or "",
      request.path
    )
  end
  local passed_on = command_line.words(self.options, MATRIX_OWN)
  table.move(passed_on, 1, #passed_on, #words + 1, words)
  -- Failures quote the path, and a short one is easier to read.
  local here, scenario = tostring(files.real_path(".")) .. "/", case.scenario_file
  words[#words + 1] = "--"
  words[#words + 1] = text.starts_with(scenario, here) and scenario:sub(#here + 1) or scenario
  return words
end

---@private
---@param case Case
---@param evidence string
---@return Process ended
function Matrix:run_child(case, evidence)
  local output = Output.new(case.name)
  output:listen(function(line)
    timeline.emit { kind = "print", text = "  | " .. line }
  end)
  local child = self.children:start {
    name = case.name,
    words = self:words_for(case, evidence),
    -- A case may be meant to fail, so only the matrix as a whole reports to GitHub.
    environment = { GITHUB_ACTIONS = false },
    on_output = function(bytes)
      output:write(bytes)
    end,
  }
  child:wait()
  child:stop()
  output:close()
  return child
end

---@private
---@param case Case
---@return Judgement judgement, table details for results.json
function Matrix:attempt(case)
  local evidence = files.join(self.results.run.evidence, case.name)
  local report = files.join(evidence, "results.json")
  timeline.emit { kind = "print", text = ("\n%s: %s"):format(case.name, case.scenario) }
  -- An earlier run's must not speak for one that dies before it can write.
  os.remove(report)
  local child = self:run_child(case, evidence)
  local results = json.parse(files.read(report) or "")
  local details = { exit_code = child.code, evidence = case.name }
  if results then
    details.counts, details.nextStep = results.counts, results.nextStep
  end
  return judge(case.expectFail, child, results), details
end

---@private
---@param case Case
---@param excuse? string why it is not to run
---@return boolean is_as_expected
function Matrix:record(case, excuse)
  local began = system.now()
  timeline.emit { kind = "test_start", name = case.name, file = self.options.targets[1].path }
  local judgement, details = { outcome = "not run", verdict = "skipped", reason = excuse }, {}
  if not excuse then
    judgement, details = self:attempt(case)
  end
  details.instance, details.scenario, details.note = case.instance, case.scenario, case.note
  details.outcome, details.expectFail = judgement.outcome, case.expectFail
  details.reason = judgement.reason
  for key, value in pairs(details) do
    self.results.open[key] = value
  end
  if judgement.verdict ~= "pass" then
    local message = ("%s: %s"):format(judgement.outcome, judgement.reason)
    timeline.emit { kind = "failure", verdict = judgement.verdict, message = message }
  elseif case.expectFail then
    timeline.emit { kind = "print", text = "  " .. judgement.outcome }
  end
  timeline.emit {
    kind = "test_end",
    verdict = judgement.verdict,
    outcome = judgement.outcome,
    duration_ms = timeline.milliseconds(system.now() - began),
  }
  self:write_summary()
  return judgement.verdict == "pass"
end

---@param cases Case[]
function Matrix:run(cases)
  local excuse
  for _, case in ipairs(cases) do
    local is_as_expected = self:record(case, self.children.signal and "interrupted" or excuse)
    excuse = excuse
      or self.options.bail and not is_as_expected and "--bail stopped the matrix"
      or nil
  end
end

return Matrix
