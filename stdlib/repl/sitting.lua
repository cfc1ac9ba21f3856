-- A game and an evaluator that last over many entries, whoever sends them.
local Attempt = require "mcrun.test.attempt"
local Evaluator = require "mcrun.repl.evaluator"
local Game = require "mcrun.game"
local Owner = require "mcrun.test.owner"
local Results = require "mcrun.report.results"
local api = require "mcrun.api"
local errors = require "mcrun.core.errors"
local mishaps = require "mcrun.game.mishaps"
local planner = require "mcrun.game.plan"
local re = require "mcrun.core.re"
local scheduler = require "mcrun.host.scheduler"
local secrets = require "mcrun.core.secrets"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local DEFAULT_TIMEOUT = 300
local CATCH_UP_SECONDS = 1

---An entry with one of these deals with a kick or a death itself.
local HANDLES_MISHAP = re.compile [[\b(wait_kick|wait_death|respawn|recover|allow|connect)\b]]

---@class Sitting
---@field options Options
---@field game Game
---@field attempt Attempt
---@field evaluator Evaluator
---@field on_failure? fun(failure: Failure) told of one that came beside the entries
---@field failures integer
---@field code integer the lowest that a failure asked for
---@field has_acted? boolean since the game was last heard out
---@field signal? integer
local Sitting = {}
Sitting.__index = Sitting

---@param options Options
---@return table
local function new_globals(options)
  local globals, extras = {}, {}
  for _, name in ipairs { "test", "before_all", "before_each", "after_each", "after_all" } do
    extras[name] = function()
      errors.raise("misuse", "%s() belongs in a file; at the prompt, use step()", name)
    end
  end
  extras.params = options.params
  api.install(globals, "./repl", extras)
  return globals
end

---@param failure Failure
function Sitting:count(failure)
  local code = Results.EXIT_CODES[failure.verdict] or 0
  if code ~= 0 then
    self.failures = self.failures + 1
    self.code = self.code == 0 and code or math.min(self.code, code)
  end
end

---A failure beside the entries: a crash, or that of a task.
---@param failure Failure
function Sitting:abort(failure)
  if self.evaluator:cancel(failure) then
    return
  elseif self.on_failure then
    self.on_failure(failure)
  else
    self:count(failure)
    io.stderr:write("mcrun: ", text.printable(secrets.hide(tostring(failure))), "\n")
  end
end

---@param options Options
---@param manner {is_interactive?: boolean, is_confined?: boolean, folder?: string} `folder` chooses the instance
---@return Sitting
function Sitting.new(options, manner)
  local self = setmetatable({ options = options, failures = 0, code = 0 }, Sitting)
  local function abort(failure)
    self:abort(failure)
  end
  local owner, limit = Owner.new(), options.timeout or DEFAULT_TIMEOUT
  self.game = Game.new(planner(options, options.instance)(manner.folder or "."), abort)
  self.attempt =
    Attempt.begin { name = "repl", file = "repl", game = self.game, owner = owner, limit = limit }
  -- No failure ends this attempt: it ends the entry that is running, and no more.
  function self.attempt.abort(_, failure)
    abort(failure)
  end
  self.attempt.fail = self.attempt.abort
  local globals, membrane = new_globals(options), nil
  if manner.is_confined then
    globals, membrane = require("mcrun.api.confined")(globals)
  end
  self.evaluator = Evaluator.new {
    globals = globals,
    membrane = membrane,
    owner = owner,
    timeout = (options.timeout or not manner.is_interactive) and limit or nil,
  }
  timeline.on("request", function(event)
    self.has_acted = self.has_acted or event.method ~= "GET"
  end)
  scheduler.on_error(function(traceback)
    abort(errors.internal(traceback))
  end)
  return self
end

---Runs an entry of mcrun's own.
---@param source string
function Sitting:perform(source)
  local failure = self.evaluator:evaluate(source).failure
  if failure then
    error(failure)
  end
end

---Whether a server was taken down on purpose, or a real client led elsewhere: that is to stay so.
---@param game Game
---@return boolean
local function is_disturbed_on_purpose(game)
  for _, side in pairs(game.sides) do
    if side.is_leaving or side.has_strayed or side.real_client and side.real_client.has_strayed then
      return true
    end
  end
  return false
end

---Mends the game by an entry, so that a saved scenario does it at the same place.
---@param source string the next entry
function Sitting:mend_before(source)
  -- A kick that the last entry caused may still be under way.
  if self.has_acted then
    self.has_acted = false
    task.within(CATCH_UP_SECONDS, function()
      self.game:sync()
    end)
  end
  local is_amiss = self.game:needs_mending() and not is_disturbed_on_purpose(self.game)
  if is_amiss and not HANDLES_MISHAP:find(source) then
    local kick = mishaps.unexpected("kick")
    if kick then
      self:count(errors.new("check", kick))
    end
    self:perform("recover()")
  end
end

---Ends what the entries started, and the game.
function Sitting:close()
  self.attempt:clean_up()
  local crash = self.game:stop()
  if crash then
    self:abort(crash)
  end
end

return Sitting
