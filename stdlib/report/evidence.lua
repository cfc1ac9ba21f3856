-- The evidence folder: the timeline as it happens, and the reports.
local Results = require "mcrun.report.results"
local cjson = require "cjson"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local host_files = require "mcrun.host.files"
local html = require "mcrun.report.html"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local render_junit = require "mcrun.report.junit"
local render_summary = require "mcrun.report.summary"
local scheduler = require "mcrun.host.scheduler"

local TIMELINE = "timeline.jsonl"
local DEFAULT_FOLDER = "mcrun-results"
local ARTIFACT = [["path":"(logs|screenshots)/([^"\\/]+\.(?:log|png))"]]
local BATCH = 64
local FREQUENT = { request = true, chat = true, log = true, position = true }
local BUFFER_BYTES = 64 * 1024

---@class Evidence
---@field folder string
---@field private timeline file*
---@field private pending any[]
---@field private problem? string
local Evidence = { DEFAULT_FOLDER = DEFAULT_FOLDER, TIMELINE = TIMELINE }
Evidence.__index = Evidence

Evidence.WATCH_FOLDER = files.join(DEFAULT_FOLDER, "watch")

---@param folder string
---@return boolean
function Evidence.is_in(folder)
  return files.kind(files.join(folder, TIMELINE)) == "file"
end

---The events of a run, without a last line that was cut short.
---@param folder string
---@return fun(): Event?
function Evidence.events_in(folder)
  if not Evidence.is_in(folder) then
    return function() end
  end
  local next_line = io.lines(files.join(folder, TIMELINE))
  return function()
    for line in next_line do
      local is_whole, event = pcall(cjson.decode, line)
      if is_whole and type(event) == "table" then
        for key, value in pairs(event) do
          event[key] = math.type(value) == "float" and math.tointeger(value) or value
        end
        return event
      end
    end
  end
end

---@param folder string
---@return Results? results nil if its timeline makes no sense
function Evidence.results_in(folder)
  local results = Results.new()
  local is_sound = pcall(function()
    for event in Evidence.events_in(folder) do
      results:add(event)
    end
    -- A field of the wrong type shows only when it is used.
    json.encode(results:document())
    render_summary(results)
    render_junit(results)
  end)
  return is_sound and results or nil
end

---Removes the logs and pictures that an earlier run recorded, and nothing else in the folder.
---@param folder string
local function remove_old_artifacts(folder)
  local recorded = files.read(files.join(folder, TIMELINE)) or ""
  local _, last, kind, name = re.find(recorded, ARTIFACT)
  while last do
    os.remove(files.join(folder, kind .. "/" .. name))
    _, last, kind, name = re.find(recorded, ARTIFACT, last)
  end
end

---@param problem? string
---@return Failure
local function unwritable(problem)
  local message = "cannot write the evidence: %s; choose a folder with --evidence"
  return errors.new("usage", message:format(problem))
end

---@param folder string
local function make_folder(folder)
  local is_made, problem = files.make_folders(folder)
  if not is_made then
    error(unwritable(("%s: %s"):format(folder, problem)))
  end
end

---@return string folder that no other run has
local function make_default_folder()
  local stem = files.join(DEFAULT_FOLDER, os.date("%Y-%m-%d_%H-%M-%S") --[[@as string]])
  make_folder(DEFAULT_FOLDER)
  local folder, count = stem, 1
  while select(3, host_files.make_folder(folder)) == "EEXIST" do
    count = count + 1
    folder = ("%s_%d"):format(stem, count)
  end
  make_folder(folder)
  return folder
end

---@param folder? string
---@return Evidence
function Evidence.open(folder)
  if folder then
    make_folder(folder)
    remove_old_artifacts(folder)
  else
    folder = make_default_folder()
  end
  local timeline, problem = io.open(files.join(folder, TIMELINE), "wb")
  if not timeline then
    error(unwritable(problem))
  end
  timeline:setvbuf("full", BUFFER_BYTES)
  scheduler.set_rescue(timeline, folder)
  return setmetatable({ folder = folder, timeline = timeline, pending = {} }, Evidence)
end

---@private
function Evidence:write_pending()
  local events = self.pending
  self.pending = {}
  local _, problem = self.timeline:write(json.lines(events))
  self.problem = self.problem or problem
end

---What comes in floods is encoded in batches: between two events the process sleeps and its caches cool.
---@param event Event
function Evidence:record(event)
  local pending = self.pending
  pending[#pending + 1] = event
  if not FREQUENT[event.kind] or #pending >= BATCH then
    self:write_pending()
  end
end

---@return string? problem if any of the timeline could not be written
function Evidence:flush()
  self:write_pending()
  local _, problem = self.timeline:flush()
  self.problem = self.problem or problem
  return self.problem and ("%s: %s"):format(files.join(self.folder, TIMELINE), self.problem)
end

---@param folder string
---@param results Results
---@return string? problem
function Evidence.write_reports(folder, results)
  local first_problem
  for name, content in pairs {
    ["results.json"] = json.encode(results:document(), true) .. "\n",
    ["summary.md"] = render_summary(results),
    ["junit.xml"] = render_junit(results),
    ["report.html"] = html.report(folder, results),
  } do
    local _, problem = files.write(files.join(folder, name), content)
    first_problem = first_problem or problem
  end
  return first_problem
end

return Evidence
