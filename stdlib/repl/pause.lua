-- A prompt in the middle of a test: at pause(), or where the test has failed.
local Attempt = require "mcrun.test.attempt"
local Evaluator = require "mcrun.repl.evaluator"
local Owner = require "mcrun.test.owner"
local Session = require "mcrun.repl.session"
local Signal = require "mcrun.core.signal"
local api = require "mcrun.api"
local errors = require "mcrun.core.errors"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local pause = {}

local MOST_NAMES = 30

---@type table<string, DotCommand>
local COMMANDS = {
  [".quit"] = {
    about = "end the whole run",
    run = function(session)
      session:stop()
    end,
  },
}

---@type Owner? of what is typed at the prompt that is open
local open_owner
local prompt_closed = Signal.new()

---@return string? why_not
local function obstacle()
  if not system.is_terminal(io.stdin) then
    return "standard input is no terminal"
  end
  -- A container in CI often has a terminal, and nobody at it.
  local ci = os.getenv("CI") or ""
  return ci ~= "" and ci ~= "false" and ci ~= "0" and "CI is set" or nil
end

---Those of the callers too, where nothing hides them: a check often fails inside a helper.
---@param frames Frame[]
---@return table<string, {value: any}> variables, table globals
local function scope_of(frames)
  local variables = {}
  for index = #frames, 1, -1 do
    tables.merge(variables, frames[index].variables)
  end
  local environment = variables._ENV
  variables._ENV = nil
  return variables, environment and environment.value or api.latest_globals
end

---@param session ReplSession
---@param place Failure
---@param variables table<string, any>
local function introduce(session, place, variables)
  local names = text.sorted_keys(variables)
  local listed = table.concat(names, ", ", 1, math.min(#names, MOST_NAMES))
  session.display:remark(("Paused in %s"):format(Attempt.current.name))
  session.display:failure(place)
  if names[1] then
    session.display:remark("In scope: " .. listed .. (#names > MOST_NAMES and ", ..." or ""))
  end
  session.display:remark("Ctrl-D goes on, .quit ends the run, and .help tells more.")
end

---The prompt's entries have an owner of their own, so their checks do not count for the test.
---@param place Failure
---@param owner Owner
local function converse(place, owner)
  local variables, globals = scope_of(place.frames)
  timeline.emit { kind = "paused" }
  local _ <close> = task.on_exit(function()
    timeline.emit { kind = "resumed" }
  end)
  local session <close> = Session.open {
    evaluator = Evaluator.new { globals = globals, variables = variables, owner = owner },
    game = Attempt.current.game,
    prompt = "paused> ",
    commands = COMMANDS,
  }
  introduce(session, place, variables)
  session:run()
end

---What the prompt started ends with the test, but for tasks: they could go on to fail it.
---@param owner Owner
local function hand_over(owner)
  local heir = Attempt.current.owner
  for started in pairs(owner.tasks) do
    started:cancel()
  end
  tables.merge(heir.closers, owner.closers)
  tables.append(heir.deferred, owner.deferred)
end

---@param place Failure where and why
local function open(place)
  if open_owner and Owner.current() == open_owner then
    return
  end
  prompt_closed:await(function()
    return not open_owner
  end)
  local owner = Owner.new()
  open_owner = owner
  local _ <close> = task.on_exit(function()
    open_owner = nil
    hand_over(owner)
    prompt_closed:notify()
  end)
  local _ <close> = task.hold_deadlines()
  converse(place, owner)
end

---Opens the prompt where the author's code is now.
function pause.here()
  local why_not = obstacle()
  if why_not then
    timeline.note("pause() does nothing: %s", why_not)
  elseif not Session.current or open_owner then
    open(errors.new("script", "pause()", { frames = errors.author_frames(true) }))
  end
end

---From now on the prompt opens once a failure is on record, so nothing typed can take that back.
function pause.on_failures()
  local why_not = obstacle()
  if why_not then
    timeline.note("--pause-on-fail does nothing: %s", why_not)
    return
  end
  errors.keeps_variables, Attempt.on_failure = true, open
end

return pause
