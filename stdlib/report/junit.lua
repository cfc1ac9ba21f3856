-- junit.xml
local Results = require "mcrun.report.results"
local describe_failure = require "mcrun.report.failure"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local ENTITIES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;", ['"'] = "&quot;" }
local ELEMENTS = {
  fail = "failure",
  flaky = "failure",
  inconclusive = "failure",
  error = "error",
  unsupported = "error",
  not_run = "error",
  skipped = "skipped",
}

---@param content string
---@return string
local function escape(content)
  -- XML has no way to write U+FFFE and U+FFFF, nor most control characters.
  return (text.printable(content):gsub("\xEF\xBF[\xBE\xBF]", "\u{FFFD}"):gsub('[<>&"]', ENTITIES))
end

---@param test TestResult
---@param suite string
---@return string
local function test_case(test, suite)
  local opening = '    <testcase name="%s" classname="%s" time="%.3f"'
  opening = opening:format(escape(test.name), suite, test.duration_ms / 1000)
  local element = ELEMENTS[test.verdict]
  if not element then
    return opening .. "/>"
  end
  local details = Results.is_bad(test.verdict) and escape(describe_failure(test)) or ""
  local outcome = '%s>\n      <%s type="%s" message="%s">%s</%s>\n    </testcase>'
  return outcome:format(opening, element, test.verdict, escape(test.reason or ""), details, element)
end

---@param tests TestResult[]
---@return string attributes
local function totals(tests)
  local counts, milliseconds = { failure = 0, error = 0, skipped = 0 }, 0
  for _, test in ipairs(tests) do
    local element = ELEMENTS[test.verdict]
    if element then
      counts[element] = counts[element] + 1
    end
    milliseconds = milliseconds + test.duration_ms
  end
  local attributes = 'tests="%d" failures="%d" errors="%d" skipped="%d" time="%.3f"'
  return attributes:format(
    #tests,
    counts.failure,
    counts.error,
    counts.skipped,
    milliseconds / 1000
  )
end

---@param results Results
---@return string
return function(results)
  local tests = tables.joined(results.tests)
  local verdict, reason = results:verdict()
  if reason then
    -- A CI page shows only test cases, so what went wrong with the run has to be one.
    local run = { name = "the run", file = "mcrun", verdict = verdict, reason = reason }
    run.duration_ms, run.failures, run.context = 0, {}, {}
    tests[#tests + 1] = run
  end
  local suites, by_name = {}, {}
  for _, test in ipairs(tests) do
    local name = escape(results:qualify(test.file, test.instance))
    if not by_name[name] then
      by_name[name] = { name = name }
      suites[#suites + 1] = by_name[name]
    end
    table.insert(by_name[name], test)
  end

  local lines = {
    '<?xml version="1.0" encoding="UTF-8"?>',
    ('<testsuites name="mcrun" %s>'):format(totals(tests)),
  }
  for _, suite in ipairs(suites) do
    lines[#lines + 1] = ('  <testsuite name="%s" %s>'):format(suite.name, totals(suite))
    lines[#lines + 1] = suite[1].seed
      and ('    <properties><property name="seed" value="%d"/></properties>'):format(suite[1].seed)
    for _, test in ipairs(suite) do
      lines[#lines + 1] = test_case(test, suite.name)
    end
    lines[#lines + 1] = "  </testsuite>"
  end
  return table.concat(lines, "\n") .. "\n</testsuites>\n"
end
