-- summary.md
local Results = require "mcrun.report.results"
local aspects = require "mcrun.report.aspects"
local attempts = require "mcrun.report.attempts"
local describe_failure = require "mcrun.report.failure"
local inline = require("mcrun.report.markdown").inline
local next_step = require "mcrun.report.next_step"
local text = require "mcrun.core.text"

---Pictures that are parts of something else: of a contact sheet, or of the map in report.html.
local LEFT_OUT = { frame = true, ground = true }

---@param shot Event
---@return string
local function picture(shot)
  local words = { inline(shot.name) }
  words[#words + 1] = shot.role and inline(shot.role)
  words[#words + 1] = shot.attempt and "attempt " .. shot.attempt
  local remark = shot.rendered and " (a rendering by mcrun, not the game's picture)" or ""
  return ("%s%s\n\n![](%s)\n"):format(table.concat(words, ", "), remark, shot.path)
end

---@param content string
---@return string
local function code_block(content)
  local fence = "```"
  while text.contains(content, fence) do
    fence = fence .. fence
  end
  return ("%stext\n%s\n%s\n"):format(fence, content, fence)
end

---@param test TestResult
---@param title string
---@param lines string[]
local function add_test(test, title, lines)
  lines[#lines + 1] = ("## %s: %s\n"):format(test.verdict:upper(), inline(title))
  local facts = { inline(test.file), text.duration(test.duration_ms / 1000) }
  facts[#facts + 1] = test.attempts and attempts.score(test)
  lines[#lines + 1] = table.concat(facts, ", ") .. "\n"
  if Results.is_bad(test.verdict) then
    lines[#lines + 1] = code_block(describe_failure(test))
  elseif test.reason then
    lines[#lines + 1] = inline(test.reason) .. "\n"
  end
  if test.steps[1] then
    lines[#lines + 1] = "| Step | Request | Verdict | Reason or note |\n|---|---|---|---|"
    for _, step in ipairs(test.steps) do
      local request, remark = inline(step.request), inline(step.reason or step.note)
      lines[#lines + 1] = ("| %s | %s | %s | %s |"):format(
        inline(step.id),
        request,
        step.verdict,
        remark
      )
    end
    lines[#lines + 1] = ""
  end
  for _, shot in ipairs(test.screenshots) do
    lines[#lines + 1] = not LEFT_OUT[shot.role] and picture(shot) or nil
  end
end

---@param results Results
---@param lines string[]
local function add_instances(results, lines)
  if not results.instances[2] then
    lines[#lines + 1] = results.instances[1]
      and ("Instance: %s\n"):format(inline(results.instances[1]))
    return
  end
  lines[#lines + 1] = "| Instance | Tests |\n|---|---|"
  for _, instance in ipairs(results.instances) do
    lines[#lines + 1] = ("| %s | %s |"):format(inline(instance), results:totals(instance))
  end
  lines[#lines + 1] = ""
end

---Left out where there is only the first of the three.
---@param results Results
---@param lines string[]
local function add_aspects(results, lines)
  local all = aspects.of(results)
  if all.client.count + all.visual.count == 0 then
    return
  end
  local visual = all.visual
  local signature = visual.reviewer
    and inline((", by %s at %s"):format(visual.reviewer, visual.checked_at))
  lines[#lines + 1] = "| Evidence | Count | Result |\n|---|---|---|"
  for _, row in ipairs {
    { "Deterministic: tests without a real client", all.deterministic },
    { "Client: tests with one", all.client },
    { "Visual: pictures", visual, signature },
  } do
    local status = inline((row[2].status:gsub("_", " ")))
    lines[#lines + 1] = ("| %s | %d | %s%s |"):format(row[1], row[2].count, status, row[3] or "")
  end
  lines[#lines + 1] = ""
end

---@param results Results
---@param lines string[]
local function add_jars(results, lines)
  local others = 0
  for _, jar in ipairs(results.jars) do
    if jar.role == "installed" then
      others = others + 1
    else
      local role = jar.note and ("%s, %s"):format(jar.role, jar.note) or jar.role
      lines[#lines + 1] = inline(("%s (%s): SHA-256 %s"):format(jar.name, role, jar.sha256)) .. "\n"
    end
  end
  if others > 0 then
    lines[#lines + 1] = ("Installed jars: %d, with their hashes in results.json.\n"):format(others)
  end
end

---@param results Results
---@param lines string[]
local function add_exceptions(results, lines)
  lines[#lines + 1] = results.exceptions[1] and "## Exceptions in the game's log\n"
  for _, exception in ipairs(results.exceptions) do
    lines[#lines + 1] = inline(results:describe_exception(exception)) .. "\n"
    lines[#lines + 1] = code_block(text.printable(exception.trace))
  end
  if results.unlisted_exceptions > 0 then
    lines[#lines + 1] = ("%d more are only in the log.\n"):format(results.unlisted_exceptions)
  end
end

---@param results Results
---@param lines string[]
local function add_questions(results, lines)
  local step = next_step(results)
  for _, asking in ipairs { step.backup, step } do
    if type(asking) == "table" and type(asking.question) == "string" then
      lines[#lines + 1] = ("## A question for you\n\n%s\n"):format(inline(asking.question))
      for _, option in ipairs(asking.options) do
        lines[#lines + 1] = "- " .. inline(option)
      end
      lines[#lines + 1] = ""
    end
  end
end

---@param results Results
---@return string
return function(results)
  local verdict, reason = results:verdict()
  local counts = results:count_steps()
  local lines = {
    ("# mcrun: %s\n"):format(verdict),
    ("PASS=%d FAIL=%d total=%d\n"):format(counts.pass, counts.fail, counts.total),
  }
  lines[#lines + 1] = reason and inline(reason) .. "\n"
  local replay = results:replay()
  lines[#lines + 1] = replay and inline(replay) .. "\n"
  add_instances(results, lines)
  add_aspects(results, lines)
  add_jars(results, lines)
  for _, test in ipairs(results.tests) do
    add_test(test, results:qualify(test.name, test.instance), lines)
  end
  add_exceptions(results, lines)
  add_questions(results, lines)
  return table.concat(lines, "\n")
end
