-- How each event of the timeline changes the results.
local attempts = require "mcrun.report.attempts"
local json = require "mcrun.core.json"
local tables = require "mcrun.core.tables"

local fold = {}

local MOST_EXCEPTIONS = 100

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
function fold.headline(failure)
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
      test.reason = fold.headline(failure)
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
  table.insert(self.files, tostring(event.path))
end

function FOLD.pin(self, event)
  for _, known in ipairs(self.jars) do
    if known.sha256 == event.sha256 then
      tables.merge(known, entry_of(event))
      return
    end
  end
  table.insert(self.jars, entry_of(event))
end

function FOLD.review(self, event)
  self.review = event
end

function FOLD.screenshot(self, event)
  table.insert(self.pictures, event)
  table.insert(self.files, tostring(event.path))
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
  test.real_client = event.real_client
  test.verdict, test.checks, test.duration_ms = event.verdict, event.checks, event.duration_ms
  test.random, test.is_further_attempt, self.open, self.step = event.random, nil, nil, nil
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

---@param results Results
---@param event Event
function fold.add(results, event)
  local change = FOLD[event.kind]
  if change then
    if event.worker then
      results.instance = lane_of(results, event).instance
    end
    change(results, event)
  end
end

return fold
