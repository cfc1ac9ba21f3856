-- --watch: runs again on every save. Each run is an mcrun of its own with --keep-running. A game
-- that one of them warms stays under that child's guardian, and so cannot outlive this process.
local Children = require "mcrun.cli.children"
local Evidence = require "mcrun.report.evidence"
local Results = require "mcrun.report.results"
local Signal = require "mcrun.core.signal"
local Sources = require "mcrun.cli.watch.sources"
local Writers = require "mcrun.cli.watch.writers"
local command_line = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local scenarios = require "mcrun.cli.scenarios"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local POLL_SECONDS = 0.1
---In a large project, looking takes no more than this share of the time.
local POLL_SHARE = 0.1
local AFTERMATH_SECONDS = 1
local EXIT_NOT_RUN = 2
local WATCHERS_OWN = { ["--watch"] = true, ["--json"] = true, ["--evidence"] = true }

---@class Watch
---@field private options Options
---@field private evidence string
---@field private children Children
---@field private woken Signal
---@field private writers Writers
---@field private sources Sources as they were last seen
---@field private due? table<string, true> the scenarios to run, by path; nil for all
---@field private needs_build boolean
local Watch = {}
Watch.__index = Watch

---@param format string
---@param ... any
local function say(format, ...)
  io.stdout:write(text.printable(format:format(...)), "\n"):flush()
end

---@param paths string[]
---@return string
local function name_some(paths)
  local here, first = tostring(files.real_path(".")) .. "/", paths[1]
  first = text.starts_with(first, here) and first:sub(#here + 1) or first
  return paths[2] and ("%s and %d more"):format(first, #paths - 1) or first
end

---@private
---@return Sources
function Watch:look()
  local evidence = files.real_path(self.evidence) or self.evidence
  local sources = Sources.look(self.options, evidence, self.sources)
  if sources.problem and not (self.sources and self.sources.problem) then
    say("Not everything can be watched: %s", sources.problem)
  end
  return sources
end

---@private
---@return {path: string, is_json?: boolean}[]
function Watch:targets()
  if not self.due then
    return self.options.targets
  end
  local targets = {}
  for _, path in ipairs(text.sorted_keys(self.due)) do
    for _, file in ipairs(self.sources.readers[files.real_path(path) or ""] or {}) do
      targets[#targets + 1] = file.path == path and file or nil
    end
  end
  return targets
end

---@private
---@return boolean
function Watch:keeps_warm()
  local options = self.options
  for _, plan in ipairs(self.sources.plans) do
    if plan.instance and (plan.bedrock or plan.instance.up or plan.instance.down) then
      return false
    end
  end
  local is_attached = options.bedd or options.address or options.rcon or next(options.probes)
  return not (is_attached or options.fresh or options.jobs)
end

---@private
---@param is_terminal boolean
---@return string[]
function Watch:words(is_terminal)
  local options = self.options
  local words = command_line.words(options, WATCHERS_OWN)
  words[#words + 1] = "--evidence=" .. self.evidence
  words[#words + 1] = self:keeps_warm() and "--keep-running" or nil
  words[#words + 1] = not self.needs_build and "--no-build" or nil
  -- That sends what people read to standard error, which the child has from us.
  words[#words + 1] = is_terminal and "--format=json" or nil
  local names = { "--" }
  for _, target in ipairs(self:targets()) do
    table.insert(
      target.is_json and words or names,
      (target.is_json and "--json=" or "") .. target.path
    )
  end
  return tables.append(words, names)
end

---@private
---@return boolean whether the last run got through every instance's `build`
function Watch:has_built()
  local counts = { starting = 0, ready = 0 }
  for event in Evidence.events_in(self.evidence) do
    if event.side == "build" and counts[event.kind] then
      counts[event.kind] = counts[event.kind] + 1
    end
  end
  return counts.ready == counts.starting and counts.ready >= self.sources.builds
end

---@private
function Watch:run_once()
  local is_terminal = system.is_terminal(io.stdout) and system.is_terminal(io.stderr)
  local child = self.children:start {
    name = "the run",
    words = self:words(is_terminal),
    inherit_stderr = is_terminal,
    on_output = function(bytes)
      io.stdout:write(is_terminal and "" or bytes):flush()
    end,
  }
  local code = child:wait()
  if child.signal then
    say("The run %s", child:describe_exit())
  end
  -- What did not get to run stays due.
  self.due = code < EXIT_NOT_RUN and {} or self.due
  self.needs_build = self.needs_build and not self:has_built()
end

---Notes what has to be run and built for these changes.
---@private
---@param paths string[]
---@param before Sources
function Watch:heed(paths, before)
  for _, path in ipairs(paths) do
    local readers = self.sources.readers[path] or before.readers[path]
    if not readers then
      self.due, self.needs_build = nil, true
    end
    for _, file in ipairs(self.due and readers or {}) do
      self.due[file.path] = true
    end
  end
end

---@private
---@param was_building boolean
---@return string[] saved
function Watch:saves_during_run(was_building)
  local before, after, paths = self.sources, self:look(), {}
  for _, path in ipairs(before:differences(after)) do
    local is_built = was_building and (before:is_built(path) or after:is_built(path))
    paths[#paths + 1] = not is_built and path or nil
    -- Whoever wrote it, a jar that may be out of date is not worth the risk.
    self.needs_build = self.needs_build or not is_built and not after.readers[path]
  end
  local saved, given_up = self.writers:during_run(paths, before, after)
  if given_up[1] then
    say("\n%s changed during run after run; save it again to run once more", name_some(given_up))
  end
  self.sources = after
  self:heed(saved, before)
  return saved
end

---Waits until something has changed, and then stands still: a save may take several steps.
---@private
---@return string[] saved empty after a signal
function Watch:await_saves()
  local idle_since, last, pause = system.now(), self.sources, POLL_SECONDS
  while not self.children.signal do
    self.woken:wait(pause)
    local began, before, now = system.now(), self.sources, self:look()
    pause = math.max(POLL_SECONDS, (system.now() - began) / POLL_SHARE)
    if not last:differences(now)[1] then
      local is_soon = began - idle_since < AFTERMATH_SECONDS + 2 * pause
      local saved = self.writers:while_idle(before:differences(now), now, is_soon)
      self.sources = now
      self:heed(saved, before)
      if saved[1] and self:targets()[1] then
        return saved
      end
    end
    last = now
  end
  return {}
end

---@private
function Watch:loop()
  self.sources = self:look()
  while not self.children.signal do
    local was_building = self.needs_build
    self:run_once()
    local saved = self:saves_during_run(was_building)
    if not self.children.signal and not (saved[1] and self:targets()[1]) then
      say("\nWatching for changes; Ctrl-C ends it.")
      saved = self:await_saves()
    end
    if not self.children.signal then
      say("\n== %s changed\n", name_some(saved))
    end
  end
end

---Returns after a signal.
---@param options Options
---@return integer exit_code, table document
function Watch.run(options)
  for _, file in ipairs(scenarios.find(options.targets)) do
    if file.path == "-" then
      errors.raise("usage", "--watch cannot watch standard input")
    end
  end
  local self = { options = options, woken = Signal.new(), writers = Writers.new() }
  self.evidence = options.evidence or Evidence.WATCH_FOLDER
  self.needs_build = true
  self.children = Children.new(function()
    self.woken:notify()
  end)
  setmetatable(self, Watch):loop()
  self.children:stop()
  return Results.exit_code_after(self.children.signal), { schema = 1 }
end

return Watch
