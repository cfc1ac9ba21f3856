-- Folds the attempts that --repeat and --retries make at a test into one result.
local tables = require "mcrun.core.tables"

local attempts = {}

local KEPT_FROM_ALL = { "failures", "context", "screenshots" }
---Which attempt speaks for the test.
local RANKS =
  { skipped = 1, pass = 2, inconclusive = 3, unsupported = 4, error = 5, fail = 6, not_run = 7 }

---@class AttemptResult
---@field verdict string
---@field duration_ms number
---@field reason? string

---Kept beside the results, which are written out whole. `worst` is the first such attempt.
---@type table<TestResult, {worst: AttemptResult, passes: integer}>
local tallies = setmetatable({}, { __mode = "k" })

---@param test TestResult
---@param attempt TestResult
local function add_to_list(test, attempt)
  local entry =
    { verdict = attempt.verdict, duration_ms = attempt.duration_ms, reason = attempt.reason }
  table.insert(test.attempts, entry)
  local tally = tallies[test] or { worst = entry, passes = 0 }
  tally.worst = RANKS[entry.verdict] > RANKS[tally.worst.verdict] and entry or tally.worst
  tally.passes = tally.passes + (entry.verdict == "pass" and 1 or 0)
  tallies[test] = tally
  for _, name in ipairs(KEPT_FROM_ALL) do
    for _, event in ipairs(attempt[name]) do
      event.attempt = #test.attempts
    end
  end
end

---As in "passed 2 of 3 attempts".
---@param test TestResult that has several
---@return string
function attempts.score(test)
  return ("passed %d of %d attempts"):format(tallies[test].passes, #test.attempts)
end

---@param test TestResult the attempts so far
---@param attempt TestResult the next
function attempts.add(test, attempt)
  if not test.attempts then
    test.attempts = {}
    add_to_list(test, test)
  end
  add_to_list(test, attempt)
  for _, name in ipairs(KEPT_FROM_ALL) do
    tables.append(test[name], attempt[name])
  end
  local worst, passes = tallies[test].worst, tallies[test].passes
  if attempt.verdict == worst.verdict then
    test.steps, test.checks = attempt.steps, attempt.checks
  end
  test.verdict, test.reason = worst.verdict, worst.reason
  test.duration_ms = test.duration_ms + attempt.duration_ms
  test.random = test.random or attempt.random
  if passes > 0 and (worst.verdict == "fail" or worst.verdict == "inconclusive") then
    test.verdict, test.reason = "flaky", ("%s: %s"):format(attempts.score(test), worst.reason)
  end
end

return attempts
