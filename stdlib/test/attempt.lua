-- One run of a test, or of a file's set-up or clean-up: its checks, failures and verdict.
local capture = require "mcrun.game.capture"
local errors = require "mcrun.core.errors"
local exceptions = require "mcrun.game.exceptions"
local excerpts = require "mcrun.test.excerpts"
local mishaps = require "mcrun.game.mishaps"
local next_tick = require "mcrun.test.next_tick"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local trails = require "mcrun.game.trails"

local CONTEXT_LINES = 10
local CONTEXT_BOTS = 3
local CONTEXT_SECONDS = 0.5

---When several things go wrong, the highest decides.
local RANKS = { skipped = 1, unsupported = 2, error = 3, fail = 4, not_run = 5 }

---@class Failure
---@field details? string further lines of its message

---@class Attempt
---@field name string
---@field file string the scenario
---@field game Game
---@field limit number seconds
---@field checks integer how many held
---@field worst? Failure
---@field owner Owner
---@field is_random? boolean another seed might have changed its course
---@field seconds_elsewhere? number what it took in the program that really ran it
---@field private is_captured? boolean
---@field private began number
---@field private scope? Scope
---@field private recorded table<Failure, true>
---@field private latest? Failure
---@field private has_crashed? boolean
local Attempt = {}
Attempt.__index = Attempt

---@type Attempt
Attempt.current = nil

---Told of a failure that is on record, while what the test has started still runs. It may wait.
---@type fun(failure: Failure)?
Attempt.on_failure = nil

---The scenario that each replay runs, by the replay's file.
---@type table<string, string>
Attempt.replayed = {}

---Set when the run is interrupted: clean-up then gets little time.
Attempt.is_hurried = false
Attempt.HURRIED_SECONDS = 0.5

---@class AttemptOptions
---@field name string
---@field file string
---@field game Game
---@field owner Owner
---@field limit number
---@field seed? integer the run's
---@field number? integer when it is not the first

---@param options AttemptOptions
---@return Attempt
function Attempt.begin(options)
  local self = setmetatable({ checks = 0, recorded = {}, began = task.now() }, Attempt)
  self.name, self.game, self.owner, self.limit =
    options.name, options.game, options.owner, options.limit
  self.file = options.file
  Attempt.current = self
  self.owner:make_current()
  self.game:begin_test()
  timeline.emit {
    kind = "test_start",
    name = options.name,
    file = options.file,
    seed = options.seed,
    attempt = options.number,
  }
  trails.begin(self.game)
  return self
end

---@return string path of the scenario beside which its structures and baselines lie
function Attempt:scenario()
  return Attempt.replayed[self.file] or self.file
end

---@param failure Failure
---@return Event
function Attempt.describe(failure)
  local frame, callers, step = failure.frames[1], {}, failure.step
  for index = 2, #failure.frames do
    callers[index - 1] = ("%s:%d"):format(failure.frames[index].file, failure.frames[index].line)
  end
  return {
    kind = "failure",
    cause = failure.kind,
    verdict = failure.verdict,
    message = failure.message,
    expected = failure.expected,
    actual = failure.actual,
    log = failure.log,
    details = failure.details,
    step = step and step.place,
    file = frame and frame.file,
    line = frame and frame.line,
    source = frame and excerpts.line(frame),
    callers = callers[1] and table.concat(callers, ", "),
  }
end

---Records a failure, once however often it is seen on its way up.
---@param failure Failure
function Attempt:fail(failure)
  -- Lua calls no message handler when memory runs out, so this may still be a string.
  failure = errors.catch(failure)
  local identity = failure.origin or failure
  -- After a crash nothing works, and saying so again would bury the cause.
  if self.recorded[identity] or not failure.verdict or self.has_crashed then
    return
  end
  self.recorded[identity], self.has_crashed = true, failure.kind == "crash"
  if not self.worst or RANKS[failure.verdict] > RANKS[self.worst.verdict] then
    self.worst = failure
  end
  self.latest = failure.verdict == "fail" and failure or self.latest
  timeline.emit(Attempt.describe(failure))
  if failure.frames[1] and failure.verdict ~= "skipped" then
    excerpts.around(failure.frames[1])
  end
end

---After the first failure, records what the sides show, before any clean-up changes that.
---@private
function Attempt:capture()
  trails.look()
  local is_due = self.worst and self.worst.verdict == "fail" and not self.is_captured
  if is_due and not Attempt.is_hurried then
    self.is_captured = true
    capture.failure(self:sides_to_show())
  end
end

---Lets `on_failure` see the latest failure, once.
function Attempt:linger()
  self:capture()
  local failure = self.latest
  self.latest = nil
  if failure and Attempt.on_failure and not Attempt.is_hurried then
    Attempt.on_failure(failure)
  end
end

---Ends what the test is doing, from outside it.
---@param failure Failure
function Attempt:abort(failure)
  if self.scope and not self.scope.reason then
    self.scope:cancel(errors.catch(failure))
  else
    self:fail(failure)
  end
end

---Runs something that `abort` can end, and records how it fails.
---@private
---@param seconds number
---@param timeout? Failure
---@param body function
---@return boolean went_well
function Attempt:run_for(seconds, timeout, body)
  local scope <close> = task.scope(seconds, timeout)
  scope:watch()
  self.scope = scope
  local went_well, failure = xpcall(function()
    body()
    task.checkpoint()
  end, errors.catch)
  self.scope = nil
  if failure then
    self:fail(failure)
  end
  if scope.reason then
    self:fail(scope.reason)
  end
  return went_well
end

---Runs the author's code under the time limit.
---@param body function
---@param what? string what it is, when it is not the test itself
---@return boolean went_well
function Attempt:run(body, what)
  local limit = Attempt.is_hurried and Attempt.HURRIED_SECONDS or self.limit
  local message = ("%s timed out after %s"):format(what or "the test", text.duration(limit))
  local kind = Attempt.is_hurried and "cancelled" or "timeout"
  local went_well = self:run_for(limit, errors.new(kind, message), body)
  self:linger()
  return went_well
end

---@return boolean
function Attempt:has_failed()
  return self.worst ~= nil and self.worst.verdict ~= "skipped"
end

---Runs what was deferred, then ends the owner's tasks, players and processes.
function Attempt:clean_up()
  local owner = self.owner
  while #owner.deferred > 0 do
    self:run(table.remove(owner.deferred), "a deferred function")
  end
  for unfinished in pairs(owner.tasks) do
    if unfinished.open_check and not self.worst then
      local message = "the test ended while a task was still in this check; :wait() for the task"
      self:fail(errors.new("check", message, { frames = unfinished.open_check.frames }))
    end
  end
  if next(owner.tasks) then
    self:run(function()
      owner:stop_tasks()
    end, "stopping the test's tasks")
  end
  local client = self.game.sides.client
  if client and client.state and client.driver.let_go then
    self:run(function()
      client.driver.let_go(client.state)
    end, "letting go of the client")
  end
  self:settle()
  local has_closers, sides = next(owner.closers) ~= nil, #text.sorted_keys(self.game.sides)
  local _, failure = xpcall(owner.close_resources, errors.catch, owner)
  if failure then
    self:fail(failure)
  end
  -- What the game logs about them, such as a player's leaving, must not reach the next test.
  if has_closers then
    self:catch_up(#text.sorted_keys(self.game.sides) < sides)
  end
end

---Takes in what the game has said so far.
---@private
---@param has_lost_players? boolean
function Attempt:catch_up(has_lost_players)
  if Attempt.is_hurried then
    return
  end
  self:run_for(math.huge, nil, function()
    -- After a failure the game may hang, and is not worth a long wait.
    task.within(self:has_failed() and CONTEXT_SECONDS or math.huge, function()
      if has_lost_players then
        next_tick(self.game)
      end
      self.game:sync()
    end)
    exceptions.watch_all(self.game)
    exceptions.report()
  end)
end

---Looks whether the game survived the test: a crash or a kick after the last check counts.
function Attempt:settle()
  if Attempt.is_hurried then
    return
  end
  self:catch_up()
  local kick = mishaps.unexpected("kick")
  if kick and not (self:has_failed() and text.contains(self.worst.message, kick)) then
    self:fail(errors.new("check", kick))
  end
  if self:has_failed() then
    self:capture()
    self:show_context()
  end
end

---@private
---@return Side[] sides the game's own, and the first few bots
function Attempt:sides_to_show()
  local sides, bots = {}, 0
  for _, id in ipairs(text.sorted_keys(self.game.sides)) do
    local is_bot = not self.game:is_planned(id)
    bots = bots + (is_bot and 1 or 0)
    sides[#sides + 1] = (not is_bot or bots <= CONTEXT_BOTS) and self.game.sides[id] or nil
  end
  return sides
end

---Every player hears who comes and goes, and that alone would bury the chat that matters.
---@param lines string[]
---@return boolean
local function is_only_traffic(lines)
  for _, line in ipairs(lines) do
    if not line:find("^%S+ joined the game$") and not line:find("^%S+ left the game$") then
      return false
    end
  end
  return true
end

---@private
function Attempt:show_context()
  for _, side in ipairs(self:sides_to_show()) do
    local id = side.id
    for _, name in ipairs { "log", "chat" } do
      local stream = side[name]
      local lines = stream and not self.has_crashed and stream:after(stream.last - CONTEXT_LINES)
      for index, line in ipairs(lines or {}) do
        lines[index] = text.shorten(line.text, 500)
      end
      if lines and #lines > 0 and not (name == "chat" and is_only_traffic(lines)) then
        timeline.emit { kind = "context", side = id, stream = name, text = table.concat(lines, "\n") }
      end
    end
  end
end

---@return string
function Attempt:verdict()
  return self.worst and self.worst.verdict or self.checks > 0 and "pass" or "inconclusive"
end

---@private
---@return boolean
function Attempt:has_real_client()
  for id, side in pairs(self.game.sides) do
    if side.real_client or id == "client" and side.driver.name ~= "bot" then
      return true
    end
  end
  return false
end

---@param is_test boolean false for set-up and clean-up, which are reported only when they fail
---@param again? boolean another attempt follows
---@return string verdict
function Attempt:finish(is_test, again)
  local verdict = self:verdict()
  timeline.emit {
    kind = "test_end",
    verdict = verdict,
    checks = self.checks,
    duration_ms = timeline.milliseconds(self.seconds_elsewhere or task.now() - self.began),
    again = again or nil,
    random = self.is_random or nil,
    real_client = self:has_real_client() or nil,
    dropped = not is_test and not self:has_failed() or nil,
  }
  Attempt.current = nil
  return verdict
end

return Attempt
