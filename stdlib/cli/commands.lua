-- The subcommands. Each gives its exit code and what --format json prints.
local Recording = require "mcrun.cli.recording"
local Run = require "mcrun.cli.run"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local planner = require "mcrun.cli.plan"
local scenarios = require "mcrun.cli.scenarios"
local text = require "mcrun.core.text"

local commands = {}

local EXIT_NOT_RUN = 2

---@alias Command fun(options: Options, mistake: Failure?): integer, table

---Loads every file and instance before anything starts, so that a slip costs no waiting.
---@param options Options
---@param mistake? Failure
---@return ScenarioFile[] files, GamePlan[] plans
local function prepare(options, mistake)
  if mistake then
    error(mistake)
  end
  local found, plans, plan_for = scenarios.find(options.targets), {}, planner(options)
  for index, file in ipairs(found) do
    scenarios.load(file)
    plans[index] = plan_for(file)
  end
  return found, plans
end

---@param results Results
---@return string? refusal
local function refusal_in(results)
  local last = results.tests[#results.tests]
  if not last then
    return "no test was selected"
  end
  return last.verdict == "not_run" and last.reason or nil
end

---@type Command
function commands.run(options, mistake)
  -- A folder that was named may hold an old green result, which even a usage error must replace.
  local recording = options.evidence and Recording.begin(options.evidence, io.output())
  local is_prepared, found, plans = xpcall(prepare, errors.catch, options, mistake)
  if not is_prepared then
    if recording then
      recording:finish { refusal = tostring(found) }
    end
    error(found)
  end
  recording = recording or Recording.begin(nil, io.output())

  local run = Run.new(options)
  for index, file in ipairs(found) do
    run:run_file(file, plans[index])
  end
  run:stop_game()
  local refusal = not run.signal and refusal_in(recording.results) or nil
  recording:finish { signal = run.signal, refusal = refusal }
  if refusal then
    errors.raise("usage", "%s", refusal)
  end
  recording.console:show_totals()
  return recording.results:exit_code(), recording.results:document()
end

---@type Command
function commands.compile(options)
  if #options.targets ~= 1 then
    errors.raise("usage", "compile takes one JSON scenario")
  end
  options.targets[1].is_json = true
  local file = scenarios.find(options.targets)[1]
  scenarios.load(file)
  if options.format ~= "json" then
    io.write(file.source)
  end
  return 0, { schema = 1, file = file.path, lua = file.source }
end

---@type Command
function commands.check(options)
  local checked, is_valid, plan_for = json.array(), true, planner(options)
  for index, file in ipairs(scenarios.find(options.targets)) do
    local is_fine, failure = xpcall(function()
      scenarios.load(file)
      plan_for(file)
    end, errors.catch)
    local reason = failure and text.valid(tostring(failure))
    checked[index] = { file = text.valid(file.path), valid = is_fine, reason = reason }
    is_valid = is_valid and is_fine
    if reason then
      io.stderr:write(text.printable(reason), "\n")
    else
      io.write(text.printable("ok " .. file.path), "\n")
    end
  end
  return is_valid and 0 or EXIT_NOT_RUN, { schema = 1, valid = is_valid, files = checked }
end

return commands
