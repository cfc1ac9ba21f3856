-- A run's three results, which say nothing about each other: its tests without a real client, those
-- with one, and what a person made of its pictures.
local digest = require "mcrun.core.digest"

local aspects = {}

---The first that any test has is that of all.
local PRECEDENCE = { "fail", "inconclusive", "error", "unsupported", "flaky", "pass" }

---@class Aspect
---@field status string a verdict, "not_run", or for pictures "not_reviewed"
---@field count integer of tests or pictures
---@field reviewer? string
---@field checked_at? string

---@param results Results
---@param has_real_client boolean
---@return Aspect
local function of_tests(results, has_real_client)
  local count, verdicts = 0, {}
  for _, test in ipairs(results.tests) do
    if (test.real_client or false) == has_real_client then
      count, verdicts[test.verdict] = count + 1, true
    end
  end
  for _, verdict in ipairs(PRECEDENCE) do
    if verdicts[verdict] then
      return { status = verdict, count = count }
    end
  end
  return { status = "not_run", count = count }
end

---Stands for exactly these pictures, so that a review of them approves no others.
---@param results Results
---@return string
function aspects.seal(results)
  local hashes = {}
  for index, picture in ipairs(results.pictures) do
    hashes[index] = tostring(picture.sha256)
  end
  return digest.of_text(table.concat(hashes, " "))
end

---@param results Results
---@return {deterministic: Aspect, client: Aspect, visual: Aspect}
function aspects.of(results)
  local count, review = #results.pictures, results.review
  local visual = { status = count > 0 and "not_reviewed" or "not_run", count = count }
  if review and review.seal == aspects.seal(results) then
    visual.status, visual.reviewer, visual.checked_at = review.verdict, review.reviewer, review.at
  end
  return {
    deterministic = of_tests(results, false),
    client = of_tests(results, true),
    visual = visual,
  }
end

return aspects
