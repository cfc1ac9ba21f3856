-- Reads the JUnit-like XML that a GameTest server writes.
local errors = require "mcrun.core.errors"
local xml = require "mcrun.host.xml"

local report = {}

---The game writes an optional test that failed as skipped.
local OUTCOMES = { failure = "failed", error = "failed", skipped = "optional" }
---The element that each of a suite's totals counts.
local TOTALS = { tests = "testcase", failures = "failure", errors = "error", skipped = "skipped" }
local SUITES = { testsuites = true, testsuite = true }
---Any other element might be a way to fail that would be read as a pass.
local REMARKS = { properties = true, ["system-out"] = true, ["system-err"] = true }

---@class GameTestCase
---@field name string
---@field outcome "passed"|"failed"|"optional"
---@field structure? string
---@field message? string
---@field seconds? number

---@class GameTestReport
---@field cases GameTestCase[]
---@field began? string the earliest of its times, in UTC, as 2026-01-31T12:00:00

---@param format string
---@param ... any
local function refuse(format, ...)
  errors.raise("check", format, ...)
end

---@param element XmlElement
---@param counts table<string, integer> of elements, which it adds to
---@return GameTestCase
local function read_case(element, counts)
  local attributes = element.attributes
  local name, seconds = attributes.name, tonumber(attributes.time)
  if not name or not name:find("%S") then
    refuse("a testcase has no name")
  end
  local case = { name = name, outcome = "passed", structure = attributes.classname }
  case.seconds = seconds and seconds >= 0 and seconds < 1e9 and seconds or nil
  local seen = { testcase = true }
  for _, child in ipairs(element) do
    if not OUTCOMES[child.name] and not REMARKS[child.name] then
      refuse("the testcase %s holds <%s>, whose meaning is not known", name, child.name)
    elseif OUTCOMES[child.name] and case.outcome ~= "failed" then
      local message = (child.attributes.message or "") .. "\n" .. child.text
      case.outcome, case.message =
        OUTCOMES[child.name], message:match("^%s*(.*%S)") or "no reason given"
    end
    seen[child.name] = true
  end
  for kind in pairs(seen) do
    counts[kind] = (counts[kind] or 0) + 1
  end
  return case
end

---@param suite XmlElement
---@param whole GameTestReport which it adds to
---@return table<string, integer> counts of elements
local function read_suite(suite, whole)
  local counts = {}
  for _, child in ipairs(suite) do
    if child.name == "testcase" then
      table.insert(whole.cases, read_case(child, counts))
    elseif SUITES[child.name] then
      for kind, count in pairs(read_suite(child, whole)) do
        counts[kind] = (counts[kind] or 0) + count
      end
    elseif not REMARKS[child.name] then
      refuse("a suite holds <%s>, whose meaning is not known", child.name)
    end
  end
  for total, kind in pairs(TOTALS) do
    local declared = suite.attributes[total]
    if declared and tonumber(declared) ~= (counts[kind] or 0) then
      refuse('a suite says %s="%s", but holds %d', total, declared, counts[kind] or 0)
    end
  end
  local began = (suite.attributes.timestamp or ""):match(
    "^(%d+%-%d%d%-%d%dT%d%d:%d%d:%d%d)[.%d]*Z$"
  )
  whole.began = began and (not whole.began or began < whole.began) and began or whole.began
  return counts
end

---A test that the server repeats has its name several times.
---@param cases GameTestCase[]
local function number_namesakes(cases)
  local uses = {}
  for _, case in ipairs(cases) do
    local use = (uses[case.name] or 0) + 1
    uses[case.name] = use
    case.name = use > 1 and ("%s (%d)"):format(case.name, use) or case.name
  end
end

---Raises a failed check if it cannot be trusted.
---@param path string
---@return GameTestReport
function report.read(path)
  local file <close>, unreadable = io.open(path, "rb")
  local root, problem = xml.parse(file and file:read(xml.LARGEST_DOCUMENT + 1) or "")
  if not root then
    refuse("%s", unreadable or problem)
  elseif not SUITES[root.name] then
    refuse("it holds <%s>, not <testsuite>", root.name)
  end
  local whole = { cases = {} }
  read_suite(root --[[@as XmlElement]], whole)
  number_namesakes(whole.cases)
  return whole
end

return report
