-- Whether a case's run went as the case expects.
local Results = require "mcrun.report.results"

local EXIT_PASS, EXIT_FAIL = 0, 1

---@class Judgement
---@field outcome "green"|"red"|"red as expected"|"unexpectedly green"|"crashed"|"not run"
---@field verdict string of the case as a test
---@field reason? string

---@param results table the run's results.json
---@return string?
local function first_reason(results)
  for _, test in ipairs(results.tests) do
    if Results.is_bad(test.verdict) then
      return test.reason
    end
  end
  return results.reason
end

---A check of the author's has a place in the scenario; mcrun's own, such as for a kick, has none.
---@param failure Event
---@return boolean
local function is_failed_check(failure)
  return failure.cause == "check" and (failure.file or failure.step) ~= nil
end

---@param results table the results.json of a run that failed
---@return string? trouble whatever went wrong besides a check
local function other_trouble(results)
  for _, test in ipairs(results.tests) do
    for _, failure in ipairs(test.failures) do
      if failure.verdict ~= "skipped" and not is_failed_check(failure) then
        return Results.headline(failure)
      end
    end
    if test.verdict == "inconclusive" then
      return test.reason
    end
  end
  return results.reason
end

---@param expects_failure? boolean
---@param process Process which has ended
---@param results? table its results.json
---@return Judgement
return function(expects_failure, process, results)
  if not results or results.exit_code ~= process.code then
    local reason = ("its run %s and left no results"):format(process:describe_exit())
    return { outcome = "crashed", verdict = "error", reason = reason }
  elseif process.code == EXIT_PASS and expects_failure then
    local reason = "expectFail is set, but every check held"
    return { outcome = "unexpectedly green", verdict = "fail", reason = reason }
  elseif process.code == EXIT_PASS then
    return { outcome = "green", verdict = "pass" }
  elseif process.code ~= EXIT_FAIL then
    return { outcome = "crashed", verdict = "error", reason = first_reason(results) }
  elseif not expects_failure then
    return { outcome = "red", verdict = "fail", reason = first_reason(results) }
  end
  local trouble = other_trouble(results)
  if trouble then
    local reason = "expectFail is met only by a failed check, not by this: " .. trouble
    return { outcome = "red", verdict = "fail", reason = reason }
  end
  return { outcome = "red as expected", verdict = "pass", reason = first_reason(results) }
end
