-- A run on record: sends the timeline to the results, the evidence and the console.
local Console = require "mcrun.report.console"
local Evidence = require "mcrun.report.evidence"
local Results = require "mcrun.report.results"
local artifacts = require "mcrun.core.artifacts"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local github = require "mcrun.report.github"
local run_options = require "mcrun.core.run_options"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local version = require "mcrun.version"

local TICK_SECONDS = 0.1
---Of the heap. This little is still in the processor's cache when it is collected.
local YOUNG_PERCENT = 10

---@class Recording
---@field results Results
---@field console Console
---@field private evidence Evidence
---@field private ticker Task
---@field private live? Live
---@field private out file*
---@field private spare? file* a descriptor for the reports, in case the run uses up all others
local Recording = {}
Recording.__index = Recording

---@param folder? string
---@param out file* for people
---@return Recording
function Recording.begin(folder, out)
  local evidence, results = Evidence.open(folder), Results.new()
  local console = Console.new(out, results)
  artifacts.store_in(evidence.folder)
  timeline.listen(function(event)
    evidence:record(event)
    results:add(event)
    console:show(event)
  end)
  timeline.emit {
    kind = "run_start",
    version = version,
    started_at = text.timestamp(),
    evidence = evidence.folder,
  }
  -- From here on the folder says "not finished", never what an earlier run left in it.
  local problem = Evidence.write_reports(evidence.folder, results)
  errors.need("write the evidence", not problem, problem)

  local live = run_options.live and require("mcrun.cli.live").start(evidence.folder, results) or nil
  if live then
    -- Past the timeline, which must not hold the token.
    out:write("Live: ", live.url, "\n"):flush()
  end
  local ticker = task.spawn(function()
    task.sleep(TICK_SECONDS)
    -- Once the modules are loaded, nearly all that is made is dropped within a request or two.
    collectgarbage("generational", YOUNG_PERCENT)
    while true do
      evidence:flush()
      console:tick()
      if live then
        live:refresh()
      end
      task.sleep(TICK_SECONDS)
    end
  end)
  local self = { results = results, console = console, evidence = evidence, ticker = ticker }
  self.live, self.out = live, out
  self.spare = io.open(files.join(evidence.folder, Evidence.TIMELINE))
  return setmetatable(self, Recording)
end

---@param problem? string
local function note_loss(problem)
  if problem then
    timeline.emit { kind = "problem", message = "evidence was lost: " .. problem }
  end
end

---@param ending {signal?: integer, refusal?: string}
function Recording:finish(ending)
  self.ticker:cancel()
  if self.spare then
    self.spare:close()
  end
  timeline.emit { kind = "run_end", signal = ending.signal, refusal = ending.refusal }
  note_loss(self.evidence:flush())
  local problem = Evidence.write_reports(self.evidence.folder, self.results)
  if problem then
    note_loss(problem)
    -- The reports that could be written must not say "pass" either.
    Evidence.write_reports(self.evidence.folder, self.results)
  end
  if self.live then
    self.live:stop()
  end
  github.publish(self.results, self.out)
end

return Recording
