-- Runs scenario files, one game after another, until they are done or something says stop.
local Attempt = require "mcrun.test.attempt"
local Game = require "mcrun.game"
local Process = require "mcrun.core.process"
local Results = require "mcrun.report.results"
local Suite = require "mcrun.test.suite"
local Tries = require "mcrun.test.tries"
local api = require "mcrun.api"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local loader = require "mcrun.api.loader"
local scenarios = require "mcrun.cli.scenarios"
local scheduler = require "mcrun.host.scheduler"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"
local traits = require "mcrun.test.traits"
local work = require "mcrun.cli.work"

---@class Run
---@field signal? integer
---@field private options Options
---@field private game? Game
---@field is_over? boolean once set, no further test begins
local Run = {}
Run.__index = Run

---Ends the running test with a failure from outside it, or blames the one before.
---@param failure Failure
local function abort(failure)
  if Attempt.current then
    Attempt.current:abort(failure)
  else
    timeline.emit(Attempt.describe(failure))
  end
end

---@package
---@param signal integer
function Run:interrupt(signal)
  if self.signal then
    -- Asked twice: no more grace, not even for the game.
    for _, process in ipairs(Process.all()) do
      task.spawn(process.stop, process, 0)
    end
    return
  end
  self.signal, self.is_over, Attempt.is_hurried = signal, true, true
  if Attempt.current then
    abort(errors.new("environment", ("interrupted by signal %d"):format(signal), { frames = {} }))
  end
  -- One grace for all, not one after another as their owners come to them.
  task.spawn(function()
    task.sleep(Attempt.HURRIED_SECONDS)
    for _, process in ipairs(Process.all()) do
      if not process.stops_itself then
        task.spawn(process.stop, process)
      end
    end
  end)
end

---@param options Options
---@return Run
function Run.new(options)
  local self = setmetatable({ options = options }, Run)
  if options.pause_on_fail then
    require("mcrun.repl.pause").on_failures()
  end
  scheduler.on_stop(function(signal)
    self:interrupt(signal)
  end)
  scheduler.on_error(function(traceback)
    abort(errors.internal(traceback))
  end)
  return self
end

function Run:stop_game()
  local game = self.game
  self.game = nil
  local crash = game and game:stop()
  if crash and not self.signal then
    abort(crash)
  end
end

---@private
---@param name string
---@param tags? string[]
---@return boolean
function Run:selects(name, tags)
  local options = self.options
  return (not options.filter or options.filter:find(name) ~= nil)
    and traits.has_tags(options.tags or {}, tags or {})
end

---A file that is one test shows its name only by running, so its source has to tell.
---@private
---@param file ScenarioFile
---@return boolean
function Run:may_select_from(file)
  return self:selects(files.stem_of(file.path))
    or loader.mentions(file.source, files.folder_of(file.path), "test%s*[({\"']")
end

---@private
---@param file ScenarioFile
---@return Suite
function Run:new_suite(file)
  return Suite.new {
    path = file.path,
    name = files.stem_of(file.path),
    game = self.game,
    timeout = self.options.timeout,
    seed = self.options.seed --[[@as integer]],
    rounds = self.options["repeat"],
    retries = self.options.retries,
    shuffles = self.options.shuffle,
    selects = function(name, tags)
      return self:selects(name, tags)
    end,
    renew_game = function()
      return self:renew_game()
    end,
    is_over = function()
      return self.is_over == true
    end,
    carries_on = function(verdict)
      self.is_over = self.is_over
        or verdict == "not_run"
        or self.options.bail and Results.is_bad(verdict)
      return not self.is_over
    end,
  }
end

---@param plan GamePlan
---@return Game
function Run:use_game(plan)
  if not self.game or self.game.plan ~= plan then
    self:stop_game()
    self.game = Game.new(plan, abort)
    timeline.emit {
      kind = "game",
      label = plan.label,
      instance = plan.instance and plan.instance.name,
      computer_use = plan.instance and plan.instance.computerUse,
    }
  end
  return self.game
end

---Its plan is its own, so the next file does not inherit the game. A warm game is left as it is.
---@private
---@return Game? game, string? reason why there can be no other
function Run:renew_game()
  local game = self.game --[[@as Game]]
  local reason = work.why_only_one(game.plan)
  if reason then
    return nil, reason
  end
  local own = { is_fresh = true, keep_running = false, is_built = game.is_prepared }
  return self:use_game(tables.merge({}, game.plan, own))
end

---@param file ScenarioFile
---@param plan GamePlan
function Run:run_file(file, plan)
  if self.is_over or not self:may_select_from(file) then
    return
  end
  self:use_game(plan)
  local tries = Tries.new(self.options["repeat"], self.options.retries)
  repeat
    local suite = self:new_suite(file)
    local extras = suite:globals()
    extras.params = self.options.params
    local chunk, globals = scenarios.take(file)
    api.install(globals, file.path, extras)
  until not suite:run(chunk, tries)
end

return Run
