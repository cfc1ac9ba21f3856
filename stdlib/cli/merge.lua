-- Makes one run of the evidence that the shards of a suite have left.
local Evidence = require "mcrun.report.evidence"
local Relay = require "mcrun.cli.relay"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local shards = require "mcrun.cli.shards"
local timeline = require "mcrun.core.timeline"

local merge = {}

local DEEPEST_SEARCH = 4
local MOST_NAMED = 20
---The merged run has its own.
local LEFT_OUT = { run_start = true, suite = true, run_end = true }
local WITH_A_FILE = { artifact = true, screenshot = true }

---@class ShardFolder
---@field path string
---@field suite Event

---@param folder string
---@return Event? suite if the folder is a shard's evidence
function merge.suite_in(folder)
  for event in Evidence.events_in(folder) do
    if event.kind == "suite" then
      local is_valid = pcall(shards.rule, ("%s/%s"):format(event.shard, event.shards), "")
      return is_valid and event or nil
    end
  end
end

---@param folder string
---@param depth integer
---@param found ShardFolder[]
local function search(folder, depth, found)
  local suite = merge.suite_in(folder)
  found[#found + 1] = suite and { path = folder, suite = suite }
  for _, name in ipairs(not suite and depth < DEEPEST_SEARCH and files.list(folder) or {}) do
    if files.kind(files.join(folder, name)) == "folder" then
      search(files.join(folder, name), depth + 1, found)
    end
  end
end

---@param targets {path: string}[] shards' folders, or folders that hold them
---@return ShardFolder[]
function merge.find(targets)
  local found = {}
  if not targets[1] then
    errors.raise("usage", "name the folders with the shards' evidence")
  end
  for _, target in ipairs(targets) do
    local before = #found
    if files.kind(target.path) ~= "folder" then
      errors.raise("usage", "there is no folder %s", target.path)
    end
    search(target.path, 0, found)
    if #found == before then
      errors.raise("usage", "%s holds no evidence of a run with --shard", target.path)
    end
  end
  return found
end

---@param format string
---@param ... any
local function complain(format, ...)
  timeline.emit { kind = "problem", message = format:format(...) }
end

---@param found ShardFolder[]
---@return table<integer, ShardFolder> by index; those that belong with the first
local function sort_out(found)
  local first, by_index = found[1], {}
  for _, shard in ipairs(found) do
    local suite = shard.suite
    local twin = by_index[suite.shard]
    if suite.shards ~= first.suite.shards then
      local format = "%s is one of %d shards, but %s is one of %d"
      complain(format, shard.path, suite.shards, first.path, first.suite.shards)
    elseif suite.digest ~= first.suite.digest then
      local format =
        "%s is of another suite than %s: the files, instances, --tag or --filter differ"
      complain(format, shard.path, first.path)
    elseif twin then
      complain("shard %d is there twice: %s and %s", suite.shard, twin.path, shard.path)
    else
      by_index[suite.shard] = shard
    end
  end
  return by_index
end

---A line that is lost from a timeline may be a failure, so the shard's own report has to agree.
---@param folder string
---@param results? Results from its timeline
---@return string? flaw
local function flaw_of(folder, results)
  if not results then
    return "is damaged: its timeline cannot be read"
  end
  local ending = results.ending
  if not ending then
    return "has not finished: it is still going, or it was killed"
  elseif ending.signal then
    return ("was interrupted by signal %d"):format(ending.signal)
  elseif ending.refusal then
    return "did not run: " .. ending.refusal
  end
  local report = json.parse(files.read(files.join(folder, "results.json")) or "")
  local agrees = type(report) == "table"
    and report.verdict == results:verdict()
    and type(report.tests) == "table"
    and #report.tests == #results.tests
  return not agrees and "is damaged: its results.json and its timeline disagree" or nil
end

---Copies an event's log or picture, and points the event at the copy.
---@param event Event
---@param from string
---@param to string
---@param prefix string
---@return boolean was_copied
local function bring_file(event, from, to, prefix)
  local folder, name = tostring(event.path):match("^(%l+)/([^/\\]+)$")
  local source = folder and files.real_path(files.join(from, event.path))
  local problem = "it is missing" ---@type string?
  if source and files.kind(source) == "file" then
    event.path = ("%s/%s%s"):format(folder, prefix, name)
    files.make_folders(files.join(to, folder))
    problem = files.copy_tree { from = source, to = files.join(to, event.path) }
  end
  if problem then
    complain("evidence was lost: %s of %s: %s", name or event.path, from, problem)
  end
  return not problem
end

---@param shard ShardFolder
---@param evidence string
local function take_in(shard, evidence)
  local relay = Relay.new("shard " .. shard.suite.shard, timeline.relay)
  local results = Evidence.results_in(shard.path)
  for event in results and Evidence.events_in(shard.path) or next, {} do
    local is_whole = not WITH_A_FILE[event.kind]
      or bring_file(event, shard.path, evidence, relay:prefix())
    if is_whole and not LEFT_OUT[event.kind] then
      relay:pass(event)
    end
  end
  local flaw = flaw_of(shard.path, results)
  if flaw then
    relay:cut_off(("%s, in %s, %s"):format(relay.name, shard.path, flaw))
  end
end

---Puts the shards on the timeline. What is wrong with the set is a problem of the run.
---@param found ShardFolder[]
---@param evidence string the merged run's folder
function merge.run(found, evidence)
  local by_index, count, missing = sort_out(found), found[1].suite.shards, {}
  for index = 1, count do
    missing[#missing + 1] = not by_index[index] and index or nil
  end
  if missing[1] then
    local named = table.concat(missing, ", ", 1, math.min(#missing, MOST_NAMED))
    local more = missing[MOST_NAMED + 1] and " and more" or ""
    complain("no evidence was found of shard %s%s of %d", named, more, count)
  end
  for index = 1, count do
    if by_index[index] then
      take_in(by_index[index], evidence)
    end
  end
end

return merge
