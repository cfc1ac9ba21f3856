-- mcrun repl: a Lua prompt on a live game.
local Attempt = require "mcrun.test.attempt"
local Evidence = require "mcrun.report.evidence"
local Results = require "mcrun.report.results"
local Session = require "mcrun.repl.session"
local Sitting = require "mcrun.repl.sitting"
local artifacts = require "mcrun.core.artifacts"
local commands = require "mcrun.repl.commands"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local scheduler = require "mcrun.host.scheduler"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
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

---@param sitting Sitting
local function converse(sitting)
  local session <close> = Session.open {
    evaluator = sitting.evaluator,
    game = sitting.game,
    prompt = "> ",
    commands = commands.SAVING,
    before = function(source)
      sitting:mend_before(source)
    end,
    on_failure = function(failure)
      sitting:count(failure)
    end,
  }
  function sitting.on_failure(failure)
    session:report(failure)
  end
  local _ <close> = task.on_exit(function()
    sitting.on_failure = nil
  end)
  if session.is_interactive then
    local plan = sitting.game.plan
    session.display:remark(("mcrun %s, %s"):format(version, plan.label))
    if not plan.missing then
      sitting:perform("recover()")
      -- A scenario starts the game by itsitting.
      table.remove(sitting.evaluator.transcript.entries)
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
  local sitting = Sitting.new(options, { is_interactive = is_interactive })

  local conversation = task.spawn(converse, sitting)
  scheduler.on_stop(function(signal)
    sitting.signal, Attempt.is_hurried = signal, true
    conversation:cancel()
  end)
  conversation:finish()
  sitting:close()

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
