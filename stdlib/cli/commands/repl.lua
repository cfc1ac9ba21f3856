-- mcrun repl: a Lua prompt on a live game.
local Attempt = require "mcrun.test.attempt"
local Evaluator = require "mcrun.repl.evaluator"
local Evidence = require "mcrun.report.evidence"
local Game = require "mcrun.game"
local Owner = require "mcrun.test.owner"
local Results = require "mcrun.report.results"
local Session = require "mcrun.repl.session"
local api = require "mcrun.api"
local artifacts = require "mcrun.core.artifacts"
local commands = require "mcrun.repl.commands"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local mishaps = require "mcrun.game.mishaps"
local planner = require "mcrun.cli.plan"
local re = require "mcrun.core.re"
local scheduler = require "mcrun.host.scheduler"
local secrets = require "mcrun.core.secrets"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local version = require "mcrun.version"

local command = {}

command.help = [[
Usage: mcrun repl [--instance NAME | --address HOST:PORT | --rcon HOST:PORT | --probe SIDE=URL]

A Lua prompt with a scenario's globals. It uses the game that 'mcrun up' left running, attaches
to the one that you name, or starts the instance's. The options that choose a game are a run's.

At the prompt, Tab completes, help() explains, Ctrl-C cancels a call and Ctrl-D leaves.
'.save FILE' writes the entries that worked as a scenario, and '.help' lists such commands.

From a pipe it runs every entry, and exits with 1 if one failed, or 3 if the game could not do it.

  --timeout SECONDS   the limit for each entry (from a pipe 300, else none)
  --evidence DIR      for logs and screenshots; default mcrun-results/<time>_repl/
]]

local PIPE_TIMEOUT = 300
local CATCH_UP_SECONDS = 1

---An entry with one of these deals with a kick or a death itself.
local HANDLES_MISHAP = re.compile [[\b(wait_kick|wait_death|respawn|recover|allow|connect)\b]]

---@class Sitting
---@field options Options
---@field game Game
---@field attempt Attempt
---@field evaluator Evaluator
---@field session? ReplSession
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
  elseif self.session then
    self.session:report(failure)
  else
    self:count(failure)
    io.stderr:write("mcrun: ", text.printable(secrets.hide(tostring(failure))), "\n")
  end
end

---@param options Options
---@param is_interactive boolean
---@return Sitting
function Sitting.new(options, is_interactive)
  local self = setmetatable({ options = options, failures = 0, code = 0 }, Sitting)
  local function abort(failure)
    self:abort(failure)
  end
  local owner, limit = Owner.new(), options.timeout or PIPE_TIMEOUT
  self.game = Game.new(planner(options, options.instance)("."), abort)
  self.attempt =
    Attempt.begin { name = "repl", file = "repl", game = self.game, owner = owner, limit = limit }
  -- No failure ends this attempt: it ends the entry that is running, and no more.
  function self.attempt.abort(_, failure)
    abort(failure)
  end
  self.attempt.fail = self.attempt.abort
  self.evaluator = Evaluator.new {
    globals = new_globals(options),
    owner = owner,
    timeout = (options.timeout or not is_interactive) and limit or nil,
  }
  timeline.listen(function(event)
    self.has_acted = self.has_acted or event.kind == "request" and event.method ~= "GET"
  end)
  scheduler.on_error(function(traceback)
    abort(errors.new("environment", "internal error: " .. traceback, { frames = {} }))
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
    if side.is_leaving or side.real_client and side.real_client.has_strayed then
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

function Sitting:converse()
  local session <close> = Session.open {
    evaluator = self.evaluator,
    game = self.game,
    prompt = "> ",
    commands = commands.SAVING,
    before = function(source)
      self:mend_before(source)
    end,
    on_failure = function(failure)
      self:count(failure)
    end,
  }
  self.session = session
  local _ <close> = task.on_exit(function()
    self.session = nil
  end)
  if session.is_interactive then
    local plan = self.game.plan
    session.display:remark(("mcrun %s, %s"):format(version, plan.label))
    if not plan.missing then
      self:perform("recover()")
      -- A scenario starts the game by itself.
      table.remove(self.evaluator.transcript.entries)
    end
    session.display:remark("help() lists the functions, .help the commands. Ctrl-D leaves.")
  end
  session:run()
end

---@param options Options
---@return integer, table
function command.run(options)
  if options.targets[1] then
    errors.raise("usage", "repl takes no file; give it one as in: mcrun repl < FILE")
  end
  local folder = os.date("%Y-%m-%d_%H-%M-%S") .. "_repl"
  artifacts.store_in(options.evidence or files.join(Evidence.DEFAULT_FOLDER, folder))
  local is_interactive = system.is_terminal(io.stdin)
  local sitting = Sitting.new(options, is_interactive)

  local conversation = task.spawn(sitting.converse, sitting)
  scheduler.on_stop(function(signal)
    sitting.signal, Attempt.is_hurried = signal, true
    conversation:cancel()
  end)
  conversation:finish()
  sitting.attempt:clean_up()
  local crash = sitting.game:stop()
  if crash then
    sitting:abort(crash)
  end

  local went_well, failure = table.unpack(conversation.results)
  -- Ctrl-C while the game starts leaves no prompt to go back to.
  local signal = sitting.signal or not went_well and failure.kind == "cancelled" and Session.SIGINT
  if not went_well and not signal then
    error(failure)
  end
  local code = signal and Results.exit_code_after(signal) or is_interactive and 0 or sitting.code
  local worked = #sitting.evaluator.transcript.entries
  return code, { schema = 1, exit_code = code, worked = worked, failed = sitting.failures }
end

return command
