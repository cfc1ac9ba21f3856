-- matrix-summary.md
local inline = require("mcrun.report.markdown").inline

local HEADING =
  "| case | instance | scenario | exit | summary | verdict | note |\n|---|---|---|---|---|---|---|"

---A case's entry in results.json.
---@class CaseResult: TestResult
---@field instance string
---@field scenario string
---@field outcome string
---@field note? string
---@field exit_code? integer of its run
---@field counts? {pass: integer, fail: integer, total: integer}

---@param counts {pass: integer, fail: integer, total: integer}
---@return string
local function counted(counts)
  return ("PASS=%d FAIL=%d total=%d"):format(counts.pass, counts.fail, counts.total)
end

---@param case CaseResult
---@return string
local function row_of(case)
  local remarks = { case.note }
  remarks[#remarks + 1] = case.reason
  local cells = {
    inline(case.name),
    inline(case.instance),
    inline(case.scenario),
    inline(case.exit_code),
    case.counts and counted(case.counts) or "",
    case.outcome,
    inline(table.concat(remarks, "; ")),
  }
  return ("| %s |"):format(table.concat(cells, " | "))
end

---The first line of counts is the one that tools take, so it counts the cases, and all of them.
---@param results Results whose tests are cases
---@return string
return function(results)
  local verdict, reason = results:verdict()
  local lines = { ("# mcrun matrix: %s\n"):format(verdict), counted(results:count_steps()) .. "\n" }
  lines[#lines + 1] = reason and inline(reason) .. "\n"
  lines[#lines + 1] = HEADING
  for _, case in ipairs(results.tests) do
    lines[#lines + 1] = row_of(case --[[@as CaseResult]])
  end
  return table.concat(lines, "\n") .. "\n"
end
