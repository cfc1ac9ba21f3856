-- Runs entries one after another: source in, values or a failure out. It knows no terminal.
local Locals = require "mcrun.repl.locals"
local Transcript = require "mcrun.repl.transcript"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local help = require "mcrun.repl.help"
local show = require "mcrun.repl.show"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

---@class EvaluatorOptions
---@field globals table a scenario's
---@field membrane? Membrane if those are confined
---@field variables? table<string, {value: any}> locals to begin with
---@field owner Owner of what the entries start
---@field timeout? number for each entry

---@class Evaluation
---@field values? table packed
---@field shown? string the values for reading, if there are any
---@field failure? Failure

---@class Evaluator
---@field locals Locals
---@field transcript Transcript the entries that worked
---@field private options EvaluatorOptions
---@field private running? Task
local Evaluator = {}
Evaluator.__index = Evaluator

---@param options EvaluatorOptions
---@return Evaluator
function Evaluator.new(options)
  local locals = Locals.new(options.globals)
  local self = setmetatable({ options = options, locals = locals }, Evaluator)
  self.transcript = Transcript.new()
  local membrane = options.membrane
  local function help_aside(...)
    task.current().context.is_aside = true
    if membrane and ... ~= nil then
      return help(membrane:behind((...)))
    end
    return help(...)
  end
  locals:declare("help", membrane and membrane:offer(help_aside) or help_aside)
  for name, variable in pairs(options.variables or {}) do
    if name ~= "_ENV" then
      locals:declare(name, variable.value)
    end
  end
  return self
end

---@param problem? string
---@return boolean
local function is_at_end(problem)
  return problem ~= nil and problem:sub(-5) == "<eof>"
end

---Whether further lines could make this an expression or a statement.
---@param source string
---@return boolean
function Evaluator.is_unfinished(source)
  local as_expression = Locals.check("return " .. source)
  local as_statement = as_expression and Locals.check(source)
  return as_statement ~= nil and (is_at_end(as_statement) or is_at_end(as_expression))
end

---@private
---@param chunk function
---@param source? string
---@return Evaluation
function Evaluator:run(chunk, source)
  local context, seconds = { owner = self.options.owner }, self.options.timeout
  task.current().context = context
  local timeout = seconds and errors.new("timeout", "timed out after " .. text.duration(seconds))
  local scope <close> = task.scope(seconds or math.huge, timeout)
  if seconds then
    scope:watch()
  end
  local values = table.pack(chunk())
  local shown = show(values)
  task.checkpoint()
  if source and not context.is_aside then
    self.transcript:add(source, checks.count())
  end
  return { values = values, shown = shown }
end

---Tries the source as an expression first, as Lua's own prompt does.
---@param source string
---@param is_aside? boolean it is kept out of the transcript
---@return Evaluation
function Evaluator:evaluate(source, is_aside)
  local code = Locals.check("return " .. source) and source or "return " .. source
  local chunk, problem = nil, Locals.check(code)
  if not problem then
    chunk, problem = self.locals:compile(code)
  end
  if not chunk then
    local line, message = tostring(problem):match("^.-:(%d+): (.*)")
    local frames = { line and { file = Locals.FILE, line = tonumber(line) } }
    return { failure = errors.new("misuse", message or tostring(problem), { frames = frames }) }
  end
  local membrane = self.options.membrane
  return self:call(membrane and membrane:take(chunk) or chunk, not is_aside and source or nil)
end

---Runs a function as an entry.
---@param chunk function
---@param source? string for the transcript
---@return Evaluation
function Evaluator:call(chunk, source)
  local running = task.spawn(self.run, self, chunk, source)
  self.running = running
  local _ <close> = task.on_exit(function()
    self.running = nil
    running:cancel()
  end)
  running:finish()
  local went_well, result = table.unpack(running.results)
  return went_well and result or { failure = errors.catch(result) }
end

---Ends the running entry with this failure.
---@param reason Failure
---@return boolean was_running
function Evaluator:cancel(reason)
  local running = self.running
  if not running or running.results or running.root.reason then
    return false
  end
  running:cancel(reason)
  return true
end

return Evaluator
