-- Runs a GameTest server to its end, and gives its cases if all that it left agrees on them.
local Output = require "mcrun.core.output"
local Process = require "mcrun.core.process"
local console = require "mcrun.drivers.console"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local launch_of = require "mcrun.game.gametest.launch"
local loaded = require "mcrun.game.mods.loaded"
local re = require "mcrun.core.re"
local report = require "mcrun.game.gametest.report"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local workspace = require "mcrun.game.workspace"

local gametest = {}

local NAME = "gametest"
local DEFAULT_SECONDS = 1800
local CLOCK_SLACK_SECONDS = 2
local EXIT_CODES = 256
local LONGEST_LIST = 500
local ORDINARY_START = re.compile(console.READY)
---The game has it whatever else was loaded.
local BUILT_IN = "minecraft:always_pass"

---@class GameTestRun
---@field launch GameTestLaunch
---@field process Process
---@field output Output
---@field began integer by the calendar
---@field logged_total? integer
---@field is_ordinary? boolean it has started as a server that waits for players

---@param launch GameTestLaunch
---@return GameTestRun
local function start(launch)
  local run = { launch = launch, output = Output.new(NAME), began = os.time() }
  run.output:listen(function(line)
    run.logged_total = tonumber(line:match("(%d+) GAME TESTS COMPLETE")) or run.logged_total
    run.is_ordinary = run.is_ordinary or launch.counts_failures and ORDINARY_START:find(line)
  end)
  run.process = Process.new {
    name = NAME,
    command = launch.command,
    folder = launch.folder,
    environment = launch.environment,
    on_output = function(bytes)
      run.output:write(bytes)
    end,
    on_gone = function()
      run.output:close()
    end,
  }
  return run
end

---@param run GameTestRun
---@param kind string
---@param format string
---@param ... any
local function fail(run, kind, format, ...)
  error(errors.new(kind, format:format(...), { log = run.output:tail() }))
end

---@param run GameTestRun
---@param seconds number
local function await_end(run, seconds)
  local process = run.process
  errors.need("run the GameTest server", process:started())
  process:end_input()
  local code = process.changed:await(function()
    return process.code or run.is_ordinary
  end, seconds) and process.code
  -- Also what it has left running, such as Gradle's daemon.
  process:stop()
  if run.is_ordinary then
    local hint = "Fabric needs the module fabric-gametest-api-v1, and vanilla 1.21.5 or later"
    fail(
      run,
      "environment",
      "the server started as an ordinary one, and ran no GameTests: %s",
      hint
    )
  elseif not code then
    fail(run, "timeout", "the GameTest server did not end within %s", text.duration(seconds))
  end
end

---@param run GameTestRun
---@param found GameTestReport
---@return string? problem
local function disagreement(run, found)
  local cases, failed, code = found.cases, {}, run.process.code
  for _, case in ipairs(cases) do
    failed[#failed + 1] = case.outcome == "failed" and case.name or nil
  end
  local code_agrees = (code == 0) == (#failed == 0)
  if run.launch.counts_failures then
    code_agrees = code % EXIT_CODES == #failed % EXIT_CODES
  end
  if
    found.began and found.began < os.date("!%Y-%m-%dT%H:%M:%S", run.began - CLOCK_SLACK_SECONDS)
  then
    return ("it is of an earlier run, at %s UTC"):format(found.began)
  elseif not cases[1] then
    return "it has no cases"
  elseif run.logged_total and run.logged_total ~= #cases then
    return ("it has %d cases, and the server logged %d"):format(#cases, run.logged_total)
  elseif not code_agrees then
    local names = failed[1]
        and " (" .. text.shorten(table.concat(failed, ", "), LONGEST_LIST) .. ")"
      or ""
    local message = "%d of its required tests failed%s, and the server %s"
    return message:format(#failed, names, run.process:describe_exit())
  end
end

---The game's own case must not stand in for the user's, nor may optional failures be all there is.
---@param run GameTestRun
---@param cases GameTestCase[]
---@return GameTestCase[]
local function worth_showing(run, cases)
  local kept, excuses = {}, {}
  for _, case in ipairs(cases) do
    local is_built_in = case.name:match("^%S*") == BUILT_IN and case.outcome == "passed"
    kept[#kept + 1] = not is_built_in and case or nil
    excuses[#excuses + 1] = case.outcome == "optional" and case.name .. ": " .. case.message or nil
  end
  if not kept[1] then
    fail(run, "check", "the GameTest report has no case but the game's own %s", BUILT_IN)
  elseif #excuses == #kept then
    local listed = text.shorten(table.concat(excuses, "; "), LONGEST_LIST)
    fail(run, "check", "no GameTest passed: all are optional, and failed (%s)", listed)
  end
  return kept
end

---@param run GameTestRun
---@param path string
---@param stamp_before? string
---@return GameTestCase[]
local function judge(run, path, stamp_before)
  local ending = "the GameTest server " .. run.process:describe_exit()
  if files.kind(path) ~= "file" then
    local hint = "; if the build names a report, give its path as 'report'"
    fail(run, "check", "%s, and wrote no report%s", ending, run.process.code == 0 and hint or "")
  elseif files.listing(path) == stamp_before then
    fail(run, "check", "%s, and left %s as an earlier run wrote it", ending, path)
  end
  local was_read, found = xpcall(report.read, errors.catch, path) ---@type boolean, any
  local problem = not was_read and found.message or disagreement(run, found)
  if problem then
    fail(run, "check", "the GameTest report cannot be trusted: %s", problem)
  end
  loaded.confirm(run.launch.mods or {}, nil, run.output, run.launch.folder)
  return worth_showing(run, found.cases)
end

---@param options GameTestOptions
---@param plan GamePlan
---@param at_end fun(closer: function) has that called later, however this ends
---@return GameTestCase[]
function gametest.run(options, plan, at_end)
  local folder, began = workspace.fill(tostring), system.now()
  local run ---@type GameTestRun?
  at_end(function()
    if run then
      run.process:stop()
    end
    workspace.remove(folder)
  end)
  local path = options.report or files.join(folder, "gametest-report.xml")
  local launch = launch_of(options, plan, folder, path)
  local stamp_before = files.kind(path) and files.listing(path)
  timeline.emit { kind = "starting", side = NAME }
  run = start(launch)
  await_end(run, options.timeout or DEFAULT_SECONDS)
  timeline.ready({ id = NAME }, began)
  return judge(run, path, stamp_before)
end

return gametest
