-- spawn{...}: a child process that ends with the test.
local Output = require "mcrun.core.output"
local Owner = require "mcrun.test.owner"
local Process = require "mcrun.core.process"
local arguments = require "mcrun.core.arguments"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

local processes = {}

local READY_SECONDS = 120
local EXPECT_SECONDS = 10
local SPAWN_OPTIONS = {
  cwd = "string",
  env = "table",
  ready = "string|userdata",
  timeout = "seconds",
  name = "string",
}
local TIMEOUT_OPTION = { timeout = "seconds" }

---@class Child
---@field pid integer
---@field ready? string|false what `ready` captured first, or its whole match
---@field private process Process
---@field private printed Output
---@field private line integer where the next `expect` begins: this line,
---@field private column integer from this byte
local Child = { __name = "process" }
Child.__index = Child

---Starts a process for the running test, which ends it.
---@param options ProcessOptions
---@return Process
function processes.start(options)
  local closers, on_gone = Owner.current().closers, options.on_gone
  local process ---@type Process
  local function stop()
    process:stop()
  end
  function options.on_gone()
    closers[stop] = nil
    if on_gone then
      on_gone()
    end
  end
  process = Process.new(options)
  closers[stop] = true
  return process
end

---@class Search
---@field regex Regex
---@field line integer
---@field column integer

---Goes on with a search, without looking at any whole line twice.
---@private
---@param search Search
---@return table? captures packed
function Child:advance(search)
  local lines = self.printed.lines
  while true do
    local is_partial = search.line > lines.last
    local line = text.plain(is_partial and self.printed.partial or lines.items[search.line] or "")
    local found =
      table.pack(search.regex:find(line, search.column, is_partial and not self.process.code))
    if found[1] and (line ~= "" or not is_partial) then
      search.column = math.max(found[1], found[2]) + 1
      return table.pack(re.captures(line, table.unpack(found, 1, found.n)))
    elseif is_partial then
      return nil
    end
    search.line, search.column = search.line + 1, 1
  end
end

---@package
---@param pattern string|Regex
---@param seconds number
---@param kind string of the failure
---@return table captures packed
---@return Search
function Child:await_output(pattern, seconds, kind)
  local search = { regex = re.compile(pattern), line = self.line, column = self.column }
  local process, captures = self.process, nil
  process.changed:await(function()
    captures = self:advance(search)
    return captures or process.code
  end, seconds)
  if not captures then
    local problem = process.code and process:describe_exit() .. " before it printed"
      or ("timed out after %s: it did not print"):format(text.duration(seconds))
    local message = ("%s %s /%s/"):format(process.name, problem, pattern)
    error(errors.new(kind, message, { log = self.printed:tail() }))
  end
  return captures, search
end

---Waits for a line that matches, after the last one that `expect` matched. Counts as a check.
---@param pattern string|Regex PCRE2
---@param options? {timeout?: number}
---@return string|false|nil ... the captures, or the whole match
function Child:expect(pattern, options)
  local timeout = arguments.options(options, TIMEOUT_OPTION, "expect").timeout or EXPECT_SECONDS
  local _ <close> = checks.open()
  local captures, search = self:await_output(pattern, timeout, "check")
  self.line, self.column = search.line, search.column
  checks.held()
  return table.unpack(captures, 1, captures.n)
end

---Writes a line to its input.
---@param line string
function Child:send(line)
  arguments.check(line, "string", "send's line")
  if self.process.code then
    errors.raise(
      "script",
      "cannot send to %s: it %s",
      self.process.name,
      self.process:describe_exit()
    )
  end
  self.process:write(line .. "\n")
end

---Ends its input, for a program that reads to the end.
function Child:close_input()
  self.process:end_input()
end

---What it has written.
---@return string output stdout and stderr so far, in their order
function Child:output()
  if self.printed.lines.gap > 0 then
    errors.raise(
      "script",
      "%s printed too much to keep; its log is in the evidence",
      self.process.name
    )
  end
  return self.printed:text()
end

---Waits for its end, and gives its exit code.
---@param options? {timeout?: number} without one, the test's limit holds
---@return integer code 128 plus the number, if a signal ended it
function Child:wait(options)
  local timeout = arguments.options(options, TIMEOUT_OPTION, "wait").timeout or math.huge
  local code = self.process:wait(timeout)
  if not code then
    local message = ("%s still runs after %s"):format(self.process.name, text.duration(timeout))
    error(errors.new("script", message, { log = self.printed:tail() }))
  end
  return code
end

---Ends it and all that it started: SIGTERM, then SIGKILL after `grace` seconds (1 by default).
---@param options? {grace?: number}
---@return integer? code
function Child:stop(options)
  self.process:stop(arguments.options(options, { grace = "seconds" }, "stop").grace)
  return self.process.code
end

---@param options table the command as a list, and named options
---@return Child
function processes.spawn(options)
  arguments.options(options, SPAWN_OPTIONS, "spawn", true)
  local command, count = {}, 0
  for key in pairs(options) do
    count = math.type(key) == "integer" and math.max(count, key) or count
  end
  for index = 1, math.max(count, 1) do
    command[index] =
      tostring(arguments.check(options[index], "string|number", "spawn's argument " .. index))
  end

  local name = options.name or files.name_of(command[1])
  local printed = Output.new(name)
  local process = processes.start {
    command = command,
    name = name,
    folder = options.cwd,
    environment = options.env,
    on_output = function(bytes)
      printed:write(bytes)
    end,
    on_gone = function()
      printed:close()
    end,
  }
  local started, problem = process:started()
  if not started then
    errors.raise("script", "%s", problem)
  end
  local child = setmetatable({ process = process, printed = printed, line = 1, column = 1 }, Child)
  child.pid = process.pid
  if options.ready then
    child.ready = child:await_output(options.ready, options.timeout or READY_SECONDS, "script")[1]
  end
  return child
end

return processes
