-- What a run leaves for a person or a desktop agent to do, in MCModsDevBridge's `nextStep` form.
-- None of it bears on the verdict.
local json = require "mcrun.core.json"

local MOST_LISTED = 50
local RERUN = "run again with --keep-running, so that the game stays open"

local LOOKERS = {
  enabled = "A desktop agent can look at the game itself: " .. RERUN .. ".",
  unknown = 'If a desktop agent can see this screen, set "computerUse" to "enabled" in the instance.',
}

---@param question Event
---@return table
local function describe_question(question)
  local options = json.array()
  for choice in (question.choices or ""):gmatch("[^\n]+") do
    options[#options + 1] = choice
  end
  return { kind = "question", affectsVerdict = false, question = question.text, options = options }
end

---@param results Results
---@return table[] screenshots, table[] failed
local function to_look_at(results)
  local screenshots, failed = json.array(), json.array()
  for _, test in ipairs(results.tests) do
    for _, shot in ipairs(test.screenshots) do
      screenshots[#screenshots + 1] = #screenshots < MOST_LISTED
          and {
            test = test.name,
            instance = test.instance,
            path = shot.path,
            rendered = shot.rendered,
          }
        or nil
    end
    if results.is_bad(test.verdict) and #failed < MOST_LISTED then
      failed[#failed + 1] =
        { test = test.name, instance = test.instance, file = test.file, reason = test.reason }
    end
  end
  return screenshots, failed
end

---@param results Results
---@return table
return function(results)
  local computer_use = results.computer_use or "unknown"
  local ask, backup = computer_use == "enabled", results.questions.backup
  local screenshots, failed = to_look_at(results)
  local hints =
    { screenshots[1] and "Look at the screenshots: they show more than the checks cover." }
  hints[#hints + 1] = LOOKERS[computer_use]
  return {
    kind = "hint",
    affectsVerdict = false,
    computerUse = computer_use,
    ask = ask,
    question = ask and "Shall the desktop agent look at the game for what no check covers?"
      or json.null,
    options = ask and { RERUN .. ", and look", "leave it at these results" } or json.array(),
    hint = table.concat(hints, " "),
    onFailure = "Read each failure's reason, then the exceptions and logs/. To look at the game, "
      .. RERUN
      .. ".",
    backup = backup and describe_question(backup) or json.null,
    screenshots = screenshots,
    failed = failed,
  }
end
