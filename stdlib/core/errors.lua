-- The one shape of everything that is raised: what went wrong, and where in the author's code.
local errors = {}

---An exit by a signal is told as this plus its number, as a shell tells it.
errors.SIGNAL_EXIT_BASE = 128

local MOST_FRAMES = 6
local DEEPEST_SEARCH = 200

---As libuv words it. Any call that opens something may end so, and the game is never to blame.
local NO_DESCRIPTORS = ": too many open files"

---What each kind means for the test. A fatal one passes through the author's pcall.
local KINDS = {
  check = { verdict = "fail" },
  script = { verdict = "fail" },
  misuse = { verdict = "fail" },
  timeout = { verdict = "fail", fatal = true },
  crash = { verdict = "fail", fatal = true },
  exit = { verdict = "fail", fatal = true },
  environment = { verdict = "error", fatal = true },
  unsupported = { verdict = "unsupported", fatal = true },
  skip = { verdict = "skipped", fatal = true },
  usage = { verdict = "not_run", fatal = true },
  cancelled = { fatal = true },
}

---@class Frame
---@field file string
---@field line integer
---@field variables? table<string, {value: any}> its locals and upvalues, if they are kept

---@class Failure
---@field kind string
---@field message string
---@field verdict? string
---@field fatal? boolean
---@field frames Frame[] the author's calls, innermost first
---@field expected? string
---@field actual? string
---@field log? string lines that explain it
---@field said? string a side's own words for a refusal
---@field origin? Failure the cancellation that this one carries out
---@field step? Step
local Failure = {}

function Failure:__tostring()
  if self.expected then
    return ("%s: expected %s, got %s"):format(self.message, self.expected, self.actual)
  end
  return self.message
end

function Failure.__concat(left, right)
  return tostring(left) .. tostring(right)
end

-- Authors treat what pcall gives as a string: `problem:find("x")`.
function Failure.__index(_, key)
  local method = string[key]
  return method and function(self, ...)
    return method(tostring(self), ...)
  end
end

---Whether frames keep their variables, for a prompt that opens when the stack is gone.
errors.keeps_variables = false

---@param level integer as the caller counts
---@return table<string, {value: any}>
local function variables_at(level)
  local variables, body = {}, debug.getinfo(level + 1, "f").func
  for index = 1, debug.getinfo(body, "u").nups do
    local name, value = debug.getupvalue(body, index)
    variables[name] = { value = value }
  end
  for index = 1, math.maxinteger do
    local name, value = debug.getlocal(level + 1, index)
    if not name then
      break
    elseif not name:find("^%(") then
      variables[name] = { value = value }
    end
  end
  return variables
end

---@param with_variables? boolean
---@return Frame[]
function errors.author_frames(with_variables)
  local frames = {}
  for level = 2, DEEPEST_SEARCH do
    local info = debug.getinfo(level, "Sl")
    if not info or #frames == MOST_FRAMES then
      break
    elseif info.source:sub(1, 1) == "@" then
      frames[#frames + 1] = {
        file = info.source:sub(2),
        line = info.currentline,
        variables = (with_variables or errors.keeps_variables) and variables_at(level) or nil,
      }
    end
  end
  return frames
end

---@param kind string
---@param message string
---@param details? table further fields
---@return Failure
function errors.new(kind, message, details)
  if kind == "script" and message:sub(-#NO_DESCRIPTORS) == NO_DESCRIPTORS then
    kind, message = "environment", message .. "; close some, or raise the limit of 'ulimit -n'"
  end
  local failure = details or {}
  failure.kind = kind
  failure.message = message
  failure.verdict = KINDS[kind].verdict
  failure.fatal = KINDS[kind].fatal
  failure.frames = failure.frames or errors.author_frames()
  return setmetatable(failure, Failure)
end

---A fault of mcrun's own, raised where no task could catch it.
---@param traceback string
---@return Failure
function errors.internal(traceback)
  return errors.new("environment", "internal error: " .. traceback, { frames = {} })
end

---@param kind string
---@param format string
---@param ... any
function errors.raise(kind, format, ...)
  error(errors.new(kind, format:format(...)))
end

---Gives the value of a call that can fail, or raises that the machine would not let us.
---@generic T
---@param what string as in "cannot ..."
---@param value? T
---@param problem? string
---@return T
function errors.need(what, value, problem)
  return value or error(errors.new("environment", ("cannot %s: %s"):format(what, problem)))
end

---A fatal copy of a failure that happened elsewhere, placed here if it has no place yet.
---@param origin Failure
---@return Failure
function errors.carry(origin)
  local copy = { origin = origin }
  for key, value in pairs(origin) do
    copy[key] = value
  end
  copy.fatal = true
  copy.frames = origin.frames[1] and origin.frames or errors.author_frames()
  return setmetatable(copy, Failure)
end

---@param value any
---@return boolean
function errors.is_failure(value)
  return getmetatable(value) == Failure
end

---@param value any
---@return boolean
function errors.is_fatal(value)
  return errors.is_failure(value) and value.fatal == true
end

---Takes off the "file:line: " that Lua puts before a message, and starts the frames there.
---A defect in the stdlib keeps its position, for the bug report.
---@param message string
---@param frames Frame[]
---@return string
local function without_position(message, frames)
  local raised_by_c = debug.getinfo(3, "S").what == "C"
  local passed = 0
  for level = 3, DEEPEST_SEARCH do
    local info = debug.getinfo(level, "Sl")
    if not info then
      break
    end
    local is_author = info.source:sub(1, 1) == "@"
    local position = ("%s:%d: "):format(info.short_src, info.currentline)
    if (is_author or raised_by_c) and message:sub(1, #position) == position then
      table.move(frames, passed + 1, #frames + passed, 1)
      return message:sub(#position + 1)
    end
    passed = passed + (is_author and 1 or 0)
  end
  return message
end

---The message handler for xpcall: makes a Failure of whatever was raised.
---@param raised any
---@return Failure
function errors.catch(raised)
  if errors.is_failure(raised) then
    return raised
  end
  local frames = errors.author_frames()
  local message
  if type(raised) == "table" and not getmetatable(raised) then
    message = require("mcrun.core.inspect")(raised)
  else
    message = without_position(tostring(raised), frames)
  end
  return errors.new("script", message, { frames = frames })
end

return errors
