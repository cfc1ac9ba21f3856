-- The loop of a prompt: reads an entry, runs it and shows what came of it.
local Display = require "mcrun.repl.display"
local Evaluator = require "mcrun.repl.evaluator"
local Keyboard = require "mcrun.repl.keyboard"
local Pipe = require "mcrun.repl.pipe"
local commands = require "mcrun.repl.commands"
local complete = require "mcrun.repl.completion"
local errors = require "mcrun.core.errors"
local scheduler = require "mcrun.host.scheduler"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local SIGINT = 2
local INTERRUPTED = errors.new("cancelled", "interrupted", { frames = {} })
local POLL_SECONDS = 0.5
---An unfinished entry is compiled again after each of its lines.
local MOST_LINES = 1000

---@class ReplOptions
---@field evaluator Evaluator
---@field game Game
---@field prompt string
---@field commands table<string, DotCommand> beside the common ones
---@field before? fun(source: string) called before each entry runs; it may raise
---@field on_failure? fun(failure: Failure)

---@class ReplSession
---@field evaluator Evaluator
---@field display Display
---@field commands table<string, DotCommand>
---@field is_interactive boolean
---@field is_over? boolean
---@field private options ReplOptions
---@field private source LineSource
---@field private lines_read integer
---@field private on_stop? fun(signal: integer) the handler that this session stands in for
---@field private scope Scope
---@field private poller Task
local Session = { SIGINT = SIGINT }
Session.__index = Session

---@type ReplSession?
Session.current = nil

timeline.listen(function(event)
  if Session.current then
    Session.current.display:event(event)
  end
end)

---Some probes tell of chat and log only when they are asked.
---@param game Game
local function poll(game)
  while true do
    task.sleep(POLL_SECONDS)
    for _, id in ipairs(text.sorted_keys(game.sides)) do
      local side = game.sides[id]
      if side and side.polled and not side.broken then
        pcall(side.sync, side)
      end
    end
  end
end

---@package
---@param before string
---@return string[] matches, string word
function Session:complete(before)
  if not before:find("^%.%S*$") then
    return complete(self.evaluator.locals, before)
  end
  local matches = {}
  for _, name in ipairs(text.sorted_keys(self.commands)) do
    matches[#matches + 1] = text.starts_with(name, before) and name or nil
  end
  return matches, before
end

---Takes over the terminal and Ctrl-C until the result, a <close> variable, is closed.
---@param options ReplOptions
---@return ReplSession
function Session.open(options)
  local self = setmetatable({ options = options, commands = {}, lines_read = 0 }, Session)
  self.evaluator, self.is_interactive = options.evaluator, system.is_terminal(io.stdin)
  tables.merge(self.commands, commands.COMMON, options.commands)
  local out = io.output()
  local can_edit = self.is_interactive and system.is_terminal(out) and os.getenv("TERM") ~= "dumb"
  local keyboard = can_edit
    and Keyboard.new(out, function(before)
      return self:complete(before)
    end)
  self.source = keyboard or Pipe.new(out, self.is_interactive)
  self.display = Display.new(self.source, self.is_interactive, can_edit)
  self.on_stop = scheduler.on_stop(function(signal)
    if signal == SIGINT and self.is_interactive then
      scheduler.carry_on()
      self.evaluator:cancel(INTERRUPTED)
    else
      self:stop(signal)
    end
  end)
  self.poller, self.scope = task.spawn(poll, options.game), task.scope(math.huge)
  Session.current = self
  return self
end

---Does what the signal would have done without this session.
---@param signal? integer that of Ctrl-C without it
function Session:stop(signal)
  self.evaluator:cancel(INTERRUPTED)
  self.scope:cancel(INTERRUPTED)
  self.on_stop(signal or SIGINT)
end

function Session:__close()
  Session.current = nil
  local _ <close> = self.scope
  self.poller:cancel()
  scheduler.on_stop(self.on_stop)
  self.source:close()
end

---@private
---@return string|false|nil entry false for one that was given up, nil at the end of the input
function Session:read_entry()
  local prompt, entry = self.options.prompt, nil
  for _ = 1, MOST_LINES do
    local line = self.source:read(entry and ("."):rep(#prompt - 1) .. " " or prompt)
    if not line then
      return line == nil and entry or line
    end
    self.lines_read = self.lines_read + 1
    entry = entry and entry .. "\n" .. line or line
    if commands.is_command(entry) or not Evaluator.is_unfinished(entry) then
      return entry
    end
  end
  errors.raise("usage", "an entry has at most %d lines; dofile() runs a longer one", MOST_LINES)
end

---@param failure Failure
---@param first_line? integer
function Session:report(failure, first_line)
  self.display:failure(failure, not self.is_interactive and first_line or nil)
  if self.options.on_failure then
    self.options.on_failure(failure)
  end
end

---@private
---@param entry string
function Session:run_entry(entry)
  if commands.is_command(entry) then
    commands.run(self, entry)
    return
  elseif self.options.before then
    self.options.before(entry)
  end
  local evaluation = self.evaluator:evaluate(entry)
  if evaluation.failure then
    error(evaluation.failure)
  elseif evaluation.shown then
    self.display:say(evaluation.shown)
  end
end

---@private
function Session:loop()
  while not self.is_over do
    local first_line = self.lines_read + 1
    local entry = self:read_entry()
    if entry == nil then
      return
    elseif entry and entry:find("%S") then
      local _, failure = xpcall(self.run_entry, errors.catch, self, entry)
      -- Only now, since running it may have made a secret known.
      self.source:remember(entry)
      task.checkpoint()
      if failure then
        self:report(failure, first_line)
      end
    end
  end
end

---Returns at the end of the input, after .exit, or when a signal has ended it.
function Session:run()
  local _, failure = xpcall(self.loop, errors.catch, self)
  if failure and failure.origin ~= INTERRUPTED then
    error(failure)
  end
end

return Session
