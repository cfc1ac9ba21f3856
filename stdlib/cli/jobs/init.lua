-- --jobs: runs files side by side, each worker on a game of its own.
local Children = require "mcrun.cli.children"
local Game = require "mcrun.game"
local Turns = require "mcrun.cli.jobs.turns"
local Worker = require "mcrun.cli.jobs.worker"
local command_line = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local preparation = require "mcrun.game.preparation"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local work = require "mcrun.cli.work"

local jobs = {}

local PARENTS_OWN = { ["--jobs"] = true, ["--shard"] = true, ["--seed"] = true, ["--live"] = true }

---@param items WorkItem[]
function jobs.check(items)
  for _, plan in ipairs(work.plans(items)) do
    local reason = work.why_only_one(plan)
    if reason then
      errors.raise("usage", "--jobs needs a game for each job, and %s", reason)
    end
  end
end

---Runs each instance's `prepare` and `build` here, so that no worker has to.
---@param items WorkItem[]
local function prepare(items)
  for _, plan in ipairs(work.plans(items)) do
    for _, part in ipairs(work.parts(plan)) do
      if part.prepare or part.build then
        preparation.run(Game.new(plan, function() end))
        break
      end
    end
  end
end

---@param items WorkItem[]
---@param count integer
---@param brief Brief
---@param children Children
---@param bails? boolean
local function share_out(items, count, brief, children, bails)
  local turns, workers, taken, is_over = Turns.new(), {}, 0, false
  local function hire()
    local worker = Worker.new(#workers + 1, brief, children, turns)
    table.insert(workers, worker)
    return worker
  end
  local function serve()
    local worker = hire()
    while items[taken + 1] and not is_over and not children.signal do
      worker, taken = worker.has_died and hire() or worker, taken + 1
      if not worker:run(items[taken]) and (bails or not worker.has_died) then
        is_over = true
        for _, other in ipairs(workers) do
          other:halt()
        end
      end
    end
    worker:finish()
  end
  local servers = {}
  for index = 1, count do
    servers[index] = serve
  end
  task.all(servers)
end

---@param items WorkItem[]
---@param options Options
---@param evidence string the folder
---@return integer? signal, string? refusal
function jobs.run(items, options, evidence)
  local preparing = task.spawn(prepare, items)
  local children = Children.new(function()
    preparing:cancel()
  end)
  local is_prepared, failure = pcall(preparing.join, preparing)
  if is_prepared then
    local words = command_line.words(options, PARENTS_OWN)
    words[#words + 1] = "--seed=" .. options.seed
    local count = math.min(options.jobs --[[@as integer]], #items)
    share_out(items, count, { words = words, evidence = evidence }, children, options.bail)
  elseif failure.kind == "usage" then
    return nil, failure.message
  elseif not children.signal then
    local log = failure.log and "\nIts last output:\n" .. text.indent(failure.log, "  ") or ""
    timeline.emit { kind = "problem", message = failure.message .. log }
  end
  return children.signal
end

return jobs
