-- GitHub Actions: annotations, the job's summary, and output that is never taken for a command.
local Results = require "mcrun.report.results"
local describe_failure = require "mcrun.report.failure"
local files = require "mcrun.core.files"
local inline = require("mcrun.report.markdown").inline
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

local github = { is_present = os.getenv("GITHUB_ACTIONS") == "true" }

---GitHub shows no more for one step.
local MOST_ANNOTATIONS = 10
local MOST_ROWS, LONGEST_CELL, LONGEST_MESSAGE = 200, 500, 4000

---The runner obeys "::" at the start of a line, after any blanks, and "##[" anywhere.
local COMMAND = [=[(?m)^[^!-~\n]*+:(?=[^ -~\n]*+:)|#[^ -~\n]*+#(?=[^ -~\n]*+\[)]=]

---@param opening string
---@return string
local function break_off(opening)
  return opening .. " "
end

---@param printable string
---@return string same with a space inside whatever would begin a workflow command
function github.defuse(printable)
  return github.is_present and re.replace(printable, COMMAND, break_off) or printable
end

---@param document string JSON, in which no line begins with text
---@return string same with the same value
function github.defuse_json(document)
  return github.is_present and document:gsub("##%[", "##\\u005b") or document
end

---@param content string
---@param special string a Lua pattern
---@return string
local function escape(content, special)
  return (
    text.printable(content):gsub(special, function(character)
      return ("%%%02X"):format(character:byte())
    end)
  )
end

---@param path string
---@return string path from the repository's root, if it is inside
local function from_root(path)
  local root, full = files.real_path(os.getenv("GITHUB_WORKSPACE") or "."), files.real_path(path)
  return root and full and text.starts_with(full, root .. "/") and full:sub(#root + 2) or path
end

---@param title string
---@param message string
---@param place? {file: string, line?: integer}
---@return string
local function annotation(title, message, place)
  local properties = "title=" .. escape(title, "[%%\n:,]")
  if place then
    properties = properties .. ",file=" .. escape(from_root(place.file), "[%%\n:,]")
    properties = properties .. (place.line and (",line=%d"):format(place.line) or "")
  end
  return ("::error %s::%s\n"):format(
    properties,
    escape(text.shorten(message, LONGEST_MESSAGE), "[%%\n]")
  )
end

---@param test TestResult
---@return {file: string, line?: integer}
local function place_of(test)
  for _, failure in ipairs(test.failures) do
    if failure.file then
      return failure
    end
  end
  return { file = test.file }
end

---@param results Results
---@return string lines
function github.annotations(results)
  local verdict, reason = results:verdict()
  local lines = { reason and annotation("mcrun: " .. verdict, reason) }
  for _, test in ipairs(results.tests) do
    if Results.is_bad(test.verdict) and #lines < MOST_ANNOTATIONS then
      local title = results:qualify(test.name, test.instance)
      lines[#lines + 1] = annotation(title, describe_failure(test), place_of(test))
    end
  end
  return table.concat(lines)
end

---@param content? string
---@return string
local function cell(content)
  return inline(text.shorten(content or "", LONGEST_CELL))
end

---@param results Results
---@return string markdown
function github.summary(results)
  local verdict, reason = results:verdict()
  local lines = { ("### mcrun: %s\n"):format(verdict), results:totals() .. "\n" }
  lines[#lines + 1] = reason and cell(reason) .. "\n"
  local rows = {}
  for _, test in ipairs(results.tests) do
    if Results.is_bad(test.verdict) then
      local name = cell(results:qualify(test.name, test.instance))
      rows[#rows + 1] = ("| %s | %s | %s |"):format(test.verdict, name, cell(test.reason))
    end
  end
  if rows[1] then
    lines[#lines + 1] = "| Verdict | Test | Reason |\n|---|---|---|"
    lines[#lines + 1] = table.concat(rows, "\n", 1, math.min(#rows, MOST_ROWS)) .. "\n"
    lines[#lines + 1] = rows[MOST_ROWS + 1] and ("And %d more.\n"):format(#rows - MOST_ROWS)
  end
  return table.concat(lines, "\n") .. "\n"
end

---A summary that cannot be written is no loss: the evidence holds all of it.
---@param results Results
---@param out file*
function github.publish(results, out)
  if not github.is_present then
    return
  end
  out:write(github.annotations(results))
  local summary <close> = io.open(os.getenv("GITHUB_STEP_SUMMARY") or "", "ab")
  if summary then
    summary:write(github.summary(results))
  end
end

return github
