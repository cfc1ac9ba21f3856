-- The results of a run, from which every report is written.
local aspects = require "mcrun.report.aspects"
local errors = require "mcrun.core.errors"
local fold = require "mcrun.report.fold"
local json = require "mcrun.core.json"
local next_step = require "mcrun.report.next_step"

---@class StepResult
---@field id string
---@field verdict string
---@field reason? string
---@field note? string
---@field request? string the last one that it made

---@class TestResult
---@field name string
---@field file string
---@field instance? string
---@field verdict string
---@field duration_ms number
---@field reason? string
---@field checks integer
---@field steps StepResult[]
---@field failures Event[]
---@field context Event[] the last lines of logs and chat, if it failed
---@field screenshots Event[]
---@field seed? integer of the run that it was in
---@field random? true if it, or the set-up of its file, drew a random number
---@field real_client? true if its game had one
---@field worker? string the job or shard that ran it
---@field attempts? AttemptResult[] if it had several
---@field is_further_attempt? boolean

---@class Results
---@field tests TestResult[]
---@field open? TestResult the test that is running
---@field latest? TestResult the one that the last verdict or failure was about
---@field step? table the step that is running
---@field problems string[] mcrun's own
---@field files string[] logs and pictures in the evidence
---@field pictures Event[]
---@field jars Event[] those that were pinned by their hash
---@field review? Event a person's verdict on the pictures
---@field run Event
---@field instance? string of the game in use
---@field instances string[] all that were used
---@field computer_use? string
---@field questions table<string, Event> for the user, by topic
---@field exceptions Event[] those in the games' logs, one for each kind
---@field unlisted_exceptions integer how many came when the list was full
---@field ending? Event
---@field suite Event what was to be run; empty until that is known
---@field lanes table<string, {instance?: string, last?: TestResult}> by worker
---@field last_end number when the last test ended, in milliseconds
---@field exceptions_by_key table<string, Event>
local Results = {}
Results.__index = Results

Results.EXIT_CODES = {
  pass = 0,
  skipped = 0,
  fail = 1,
  flaky = 1,
  inconclusive = 1,
  not_run = 2,
  error = 3,
  unsupported = 3,
}
---Which verdict of a test becomes the run's. A pipeline may accept "flaky", so that hides nothing.
local PRECEDENCE = { "not_run", "fail", "inconclusive", "error", "unsupported", "flaky", "pass" }

---@return Results
function Results.new()
  local self = { questions = {}, exceptions_by_key = {}, unlisted_exceptions = 0 }
  self.suite, self.lanes, self.last_end = {}, {}, 0
  for _, list in ipairs {
    "tests",
    "problems",
    "files",
    "pictures",
    "jars",
    "instances",
    "exceptions",
  } do
    self[list] = json.array()
  end
  return setmetatable(self, Results)
end

Results.add, Results.headline = fold.add, fold.headline

---A name, with its instance if the run has several.
---@param name string
---@param instance? string
---@return string
function Results:qualify(name, instance)
  return self.instances[2] and instance and ("%s [%s]"):format(name, instance) or name
end

---One line that says what was thrown, how often and by whom.
---@param exception Event
---@return string
function Results:describe_exception(exception)
  return ("%s, %s%s%s: %s%s"):format(
    self:qualify(exception.side, exception.instance),
    exception.count == 1 and "once" or exception.count .. " times",
    exception.at_start and ", first while starting" or "",
    exception.mod and ", from " .. exception.mod or "",
    exception.type,
    exception.message and ": " .. exception.message or ""
  )
end

---@return table<string, integer> counts of tests, by verdict
function Results:tally()
  local counts = {}
  for _, test in ipairs(self.tests) do
    counts[test.verdict] = (counts[test.verdict] or 0) + 1
  end
  return counts
end

---As in "3 passed, 1 failed".
---@param instance? string only its tests count
---@return string
function Results:totals(instance)
  local counts = { pass = 0, bad = 0, flaky = 0, skipped = 0 }
  for _, test in ipairs(self.tests) do
    if not instance or test.instance == instance then
      local key = counts[test.verdict] and test.verdict or "bad"
      counts[key] = counts[key] + 1
    end
  end
  return ("%d passed, %d failed"):format(counts.pass, counts.bad)
    .. (counts.flaky > 0 and (", %d flaky"):format(counts.flaky) or "")
    .. (counts.skipped > 0 and (", %d skipped"):format(counts.skipped) or "")
end

---@return string verdict, string? reason when no single test gives it
function Results:verdict()
  local ending, counts = self.ending, self:tally()
  if not ending then
    return "error", "the run has not finished: it is still going, or it was killed"
  elseif ending.refusal then
    return "not_run", ending.refusal
  end
  local reason = ending.signal and ("interrupted by signal %d"):format(ending.signal)
    or self.problems[1]
  counts.error = counts.error or reason and 1
  for _, verdict in ipairs(PRECEDENCE) do
    if counts[verdict] then
      return verdict, reason
    end
  end
  -- Whether the suite as a whole checked anything is for the merge to say.
  if self.suite.shard then
    return "skipped"
  end
  return "inconclusive", "every test was skipped"
end

---@return string? advice on how to get the failed tests' randomness again
function Results:replay()
  local seeds, workers, ways = {}, {}, {}
  for _, test in ipairs(self.tests) do
    if
      test.random
      and (test.verdict == "fail" or test.verdict == "flaky")
      and not workers[test.seed]
    then
      seeds[#seeds + 1], workers[test.seed] = test.seed, (test.worker or ""):match("^[^,]*")
    end
  end
  for index, seed in ipairs(seeds) do
    ways[index] = ("--seed %d"):format(seed) .. (seeds[2] and " for " .. workers[seed] or "")
  end
  return ways[1] and "To replay it with the same randomness, add " .. table.concat(ways, "; ")
end

---@param signal integer
---@return integer
function Results.exit_code_after(signal)
  return errors.SIGNAL_EXIT_BASE + signal
end

---@return integer
function Results:exit_code()
  local signal = self.ending and self.ending.signal
  return signal and Results.exit_code_after(signal) or Results.EXIT_CODES[self:verdict()]
end

---@param verdict string
---@return boolean
function Results.is_bad(verdict)
  return verdict ~= "pass" and verdict ~= "skipped"
end

---Counts steps. A test without any counts as one, and so does one that went wrong outside its
---steps, or a run that went wrong outside its tests: a red run never says FAIL=0.
---@return {pass: integer, fail: integer, total: integer}
function Results:count_steps()
  local counts = { pass = 0, fail = 0, total = 0 }
  local function count(verdict)
    counts.total = counts.total + 1
    counts.pass = counts.pass + (verdict == "pass" and 1 or 0)
    counts.fail = counts.fail + (Results.is_bad(verdict) and 1 or 0)
  end
  for _, test in ipairs(self.tests) do
    local failed_before = counts.fail
    for _, step in ipairs(test.steps) do
      count(step.verdict)
    end
    if #test.steps == 0 or Results.is_bad(test.verdict) and counts.fail == failed_before then
      count(test.verdict)
    end
  end
  local verdict = self:verdict()
  if counts.fail == 0 and Results.is_bad(verdict) and verdict ~= "inconclusive" then
    count(verdict)
  end
  return counts
end

---The content of results.json.
---@return table
function Results:document()
  local verdict, reason = self:verdict()
  return {
    schema = 1,
    verdict = verdict,
    reason = reason,
    exit_code = self:exit_code(),
    mcrun = self.run.version,
    instance = not self.instances[2] and self.instances[1] or nil,
    instances = self.instances,
    started_at = self.run.started_at,
    duration_ms = self.ending and math.max(self.ending.t or 0, self.last_end),
    seed = self.suite.seed,
    shard = self.suite.shard and ("%d/%d"):format(self.suite.shard, self.suite.shards),
    evidence = self.run.evidence,
    counts = self:count_steps(),
    aspects = aspects.of(self),
    jars = self.jars,
    tests = self.tests,
    problems = self.problems,
    exceptions = self.exceptions,
    unlisted_exceptions = self.unlisted_exceptions,
    files = self.files,
    nextStep = next_step(self),
  }
end

return Results
