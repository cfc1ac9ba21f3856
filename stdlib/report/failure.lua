-- A failed test as plain text, the same on the terminal, in summary.md and in junit.xml.
local text = require "mcrun.core.text"

local MOST_FAILURES = 20

---@param failure Event
---@param lines string[]
local function describe(failure, lines)
  local place = failure.file and ("%s:%d"):format(failure.file, failure.line)
  local heading = place and failure.step and place .. ": " .. failure.step or place or failure.step
  lines[#lines + 1] = heading and heading .. ": " .. failure.message or failure.message
  if failure.attempt then
    lines[#lines] = ("attempt %d: %s"):format(failure.attempt, lines[#lines])
  end
  if failure.source then
    lines[#lines + 1] = ("  %d | %s"):format(failure.line, failure.source)
  end
  if failure.expected then
    lines[#lines + 1] = "  expected: " .. failure.expected
    lines[#lines + 1] = "  actual:   " .. failure.actual
  end
  if failure.details then
    lines[#lines + 1] = text.indent(failure.details, "  ")
  end
  if failure.callers then
    lines[#lines + 1] = "  called from " .. failure.callers
  end
  if failure.log then
    lines[#lines + 1] = "  its last output:\n" .. text.indent(failure.log, "    ")
  end
end

---@param test TestResult
---@return string
return function(test)
  local failures, lines = {}, {}
  for _, failure in ipairs(test.failures) do
    -- A crash explains whatever else went wrong, so it comes first.
    table.insert(failures, failure.cause == "crash" and 1 or #failures + 1, failure)
  end
  for index = 1, math.min(#failures, MOST_FAILURES) do
    describe(failures[index], lines)
  end
  if #failures > MOST_FAILURES then
    lines[#lines + 1] = ("and %d more in results.json"):format(#failures - MOST_FAILURES)
  end
  for _, context in ipairs(test.context) do
    local is_last_attempt = context.attempt == test.context[#test.context].attempt
    lines[#lines + 1] = is_last_attempt
        and ("%s %s:\n%s"):format(context.side, context.stream, text.indent(context.text, "  "))
      or nil
  end
  return text.printable(lines[1] and table.concat(lines, "\n") or test.reason or "")
end
