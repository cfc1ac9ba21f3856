-- gametest{}: the game's own tests, as tests of the scenario file.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Suite = require "mcrun.test.suite"
local arguments = require "mcrun.core.arguments"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"

local OPTIONS = {
  task = "string",
  args = "table",
  cwd = "string",
  env = "table",
  report = "string",
  tests = "string",
  timeout = "seconds",
}

---Its list is a command. With neither that nor a task, it runs the instance's server.
---@class GameTestOptions
---@field task? string Gradle's
---@field args? string[] further arguments, in which `{{report}}` is where to write
---@field cwd? string where a task or command runs
---@field env? table<string, string>
---@field report? string the XML file, if the build itself says where that goes
---@field tests? string a selector such as "mymod:*", for Fabric and the vanilla jar
---@field timeout? number

---@param given? GameTestOptions
---@return GameTestOptions options with absolute paths
local function read_options(given)
  local options = tables.merge({}, arguments.options(given, OPTIONS, "gametest", true))
  for _, word in ipairs(tables.joined(options, options.args)) do
    arguments.check(word, "string", "a word of gametest's command")
  end
  if options.task and options[1] then
    errors.raise("misuse", "gametest takes a task or a command, not both")
  elseif not (options.task or options[1]) and (options.cwd or options.report) then
    errors.raise("misuse", "gametest's cwd and report belong to a task or a command")
  end
  options.cwd = files.join(files.real_path(".") or ".", options.cwd or ".")
  options.report = options.report and files.join(options.cwd, options.report)
  return options
end

---@param case GameTestCase
---@return function body
local function replay(case)
  return function()
    Attempt.current.seconds_elsewhere = case.seconds
    if case.outcome == "passed" then
      return checks.held()
    elseif case.outcome == "optional" then
      errors.raise("skip", "optional, and failed: %s", case.message)
    end
    local structure = case.structure and (" (structure %s)"):format(case.structure) or ""
    checks.fail(case.message .. structure)
  end
end

---Runs a GameTest server of Fabric, NeoForge or vanilla to its end, and declares each of its cases
---as a test. It belongs at the top of a file.
---@param options? GameTestOptions
local function gametest(options)
  local suite = Suite.loading
  if not suite then
    error(
      errors.new("misuse", "gametest{} belongs at the top of a scenario file, outside any test")
    )
  end
  options = read_options(options)
  local closers = Owner.current().closers
  local _ <close> = task.outside_deadlines()
  local cases = require("mcrun.game.gametest").run(
    options,
    Attempt.current.game.plan,
    function(closer)
      closers[closer] = true
    end
  )
  local declare = suite:globals().test
  for _, case in ipairs(cases) do
    declare(case.name, replay(case))
  end
end

return gametest
