-- Folds the timeline's events into the results, from which every report is written.
local attempts = require "mcrun.report.attempts"
local json = require "mcrun.core.json"
local next_step = require "mcrun.report.next_step"
local tables = require "mcrun.core.tables"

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
---@field worker? string the job or shard that ran it
---@field attempts? AttemptResult[] if it had several
---@field package is_further_attempt? boolean

---@class Results
---@field tests TestResult[]
---@field open? TestResult the test that is running
---@field latest? TestResult the one that the last verdict or failure was about
---@field step? table the step that is running
---@field problems string[] mcrun's own
---@field files string[] logs and pictures in the evidence
---@field run Event
---@field instance? string of the game in use
---@field instances string[] all that were used
---@field computer_use? string
---@field questions table<string, Event> for the user, by topic
---@field exceptions Event[] those in the games' logs, one for each kind
---@field unlisted_exceptions integer how many came when the list was full
---@field ending? Event
---@field suite Event what was to be run; empty until that is known
---@field package lanes table<string, {instance?: string, last?: TestResult}> by worker
---@field package last_end number when the last test ended, in milliseconds
---@field package exceptions_by_key table<string, Event>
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
local SIGNAL_EXIT_BASE = 128
local MOST_EXCEPTIONS = 100
---Which verdict of a test becomes the run's. A pipeline may accept "flaky", so that hides nothing.
local PRECEDENCE = { "not_run", "fail", "inconclusive", "error", "unsupported", "flaky", "pass" }

---@return Results
function Results.new()
  local self = { questions = {}, exceptions_by_key = {}, unlisted_exceptions = 0 }
  self.suite, self.lanes, self.last_end = {}, {}, 0
  for _, list in ipairs { "tests", "problems", "files", "instances", "exceptions" } do
    self[list] = json.array()
  end
  return setmetatable(self, Results)
end

---@param event Event
---@return Event copy without what only the timeline needs
local function entry_of(event)
  local entry = tables.merge({}, event)
  entry.kind, entry.t = nil, nil
  return entry
end

---One line that says where and what.
---@param failure Event
---@return string
function Results.headline(failure)
  local place = failure.step or failure.file and ("%s:%d"):format(failure.file, failure.line)
  local message = failure.message
  if failure.expected then
    message = ("%s: expected %s, got %s"):format(message, failure.expected, failure.actual)
  end
  return place and failure.verdict ~= "skipped" and place .. ": " .. message or message
end

---@param test TestResult
local function explain(test)
  for _, failure in ipairs(test.failures) do
    if failure.verdict == test.verdict and (not test.reason or failure.cause == "crash") then
      test.reason = Results.headline(failure)
    end
  end
  if test.verdict == "inconclusive" then
    test.reason = "nothing was checked: a test needs at least one assertion or wait"
  end
end

---By kind of event; each takes the results and the event.
local FOLD = {}

function FOLD.run_start(self, event)
  self.run = event
end

---What the jobs and shards of a run do not share.
---@param self Results
---@param event Event
local function lane_of(self, event)
  local worker = event.worker or ""
  self.lanes[worker] = self.lanes[worker] or {}
  return self.lanes[worker]
end

function FOLD.suite(self, event)
  self.suite = event
end

function FOLD.game(self, event)
  self.instance, lane_of(self, event).instance = event.instance, event.instance
  self.computer_use = self.computer_use == "enabled" and "enabled"
    or event.computer_use
    or self.computer_use
  for _, name in ipairs(self.instances) do
    if name == event.instance then
      return
    end
  end
  self.instances[#self.instances + 1] = event.instance
end

function FOLD.question(self, event)
  self.questions[event.topic] = event
end

function FOLD.exception(self, event)
  local key = ("%s %s %s"):format(self.instance, event.side, event.group)
  local known = self.exceptions_by_key[key]
  if known then
    known.count = known.count + event.count
  elseif event.group and #self.exceptions < MOST_EXCEPTIONS then
    known = entry_of(event)
    known.instance, known.group = self.instance, nil
    known.test = not event.at_start and self.open and self.open.name or nil
    self.exceptions[#self.exceptions + 1], self.exceptions_by_key[key] = known, known
  else
    self.unlisted_exceptions = self.unlisted_exceptions + event.count
  end
end

function FOLD.test_start(self, event)
  self.open = { name = event.name, file = event.file, instance = self.instance }
  self.open.seed, self.open.worker = event.seed, event.worker
  self.open.is_further_attempt = event.attempt and true
  for _, list in ipairs { "steps", "failures", "context", "screenshots" } do
    self.open[list] = json.array()
  end
end

function FOLD.step_start(self, event)
  self.step = { id = event.id, attempts = 0 }
end

function FOLD.request(self, event)
  local step = self.step
  if step then
    step.attempts, step.last = step.attempts + 1, event
  end
end

function FOLD.step_end(self, event)
  local step = { id = event.id, verdict = event.verdict, duration_ms = event.duration_ms }
  step.reason, step.note = event.reason, event.note
  local request = self.step and self.step.id == event.id and self.step.last
  if request then
    step.target, step.request = request.side, request.method .. " " .. request.path
    step.status, step.attempts = request.status, self.step.attempts
    step.body = event.verdict ~= "pass" and request.reply or nil
  end
  table.insert(self.open.steps, step)
  self.step = nil
end

function FOLD.failure(self, event)
  local test = self.open or lane_of(self, event).last
  self.latest = test
  if not test then
    table.insert(self.problems, event.message)
    return
  end
  table.insert(test.failures, entry_of(event))
  if not self.open then
    test.verdict = event.verdict
    explain(test)
  end
end

function FOLD.context(self, event)
  table.insert(self.open.context, entry_of(event))
end

function FOLD.artifact(self, event)
  table.insert(self.files, event.path)
end

function FOLD.screenshot(self, event)
  table.insert(self.files, event.path)
  table.insert(self.open.screenshots, entry_of(event))
end

---@param self Results
---@param attempt TestResult
---@return TestResult? test its earlier attempts
local function earlier_attempts(self, attempt)
  for index = #self.tests, 1, -1 do
    local test = self.tests[index]
    if test.name == attempt.name and test.file == attempt.file then
      return test
    end
  end
end

function FOLD.test_end(self, event)
  local test = self.open --[[@as TestResult]]
  local earlier = test.is_further_attempt and earlier_attempts(self, test)
  test.verdict, test.checks, test.duration_ms = event.verdict, event.checks, event.duration_ms
  test.is_further_attempt, self.open, self.step = nil, nil, nil
  self.last_end = math.max(self.last_end, event.t or 0)
  explain(test)
  if event.dropped then
    return
  elseif earlier then
    attempts.add(earlier, test)
  else
    table.insert(self.tests, test)
  end
  self.latest = earlier or test
  lane_of(self, event).last = self.latest
end

function FOLD.problem(self, event)
  table.insert(self.problems, event.message)
end

function FOLD.run_end(self, event)
  self.ending = event
end

---@param event Event
function Results:add(event)
  local fold = FOLD[event.kind]
  if fold then
    if event.worker then
      self.instance = lane_of(self, event).instance
    end
    fold(self, event)
  end
end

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
      test.seed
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
  return SIGNAL_EXIT_BASE + signal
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
    tests = self.tests,
    problems = self.problems,
    exceptions = self.exceptions,
    unlisted_exceptions = self.unlisted_exceptions,
    files = self.files,
    nextStep = next_step(self),
  }
end

return Results
