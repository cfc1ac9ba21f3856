-- mcrun report [DIR]
local Evidence = require "mcrun.report.evidence"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local html = require "mcrun.report.html"
local text = require "mcrun.core.text"

local command = {}

command.help = [[
Usage: mcrun report [DIR]

Writes DIR/report.html again from the run's timeline, and prints its path. The default
is the newest run in mcrun-results/. A run that was killed gets a report this way too.
]]

---@param folder? string
---@return string time that sorts; empty if there is no run
local function start_of(folder)
  local first = folder and Evidence.events_in(folder)()
  return tostring(first and first.started_at or "")
end

---Folders are named after their time, and numbered when that is taken. That of --watch is not.
---@param parent string
---@return string?
local function newest_in(parent)
  local newest, newest_key = nil, ""
  for _, name in ipairs(files.list(parent) or {}) do
    local time, number = name:match("^(%d+%-%d+%-%d+_%d+%-%d+%-%d+)_?(%d*)$")
    local key = time and ("%s %9s"):format(time, number) or ""
    if key > newest_key and Evidence.is_in(files.join(parent, name)) then
      newest, newest_key = files.join(parent, name), key
    end
  end
  local watched = files.join(parent, files.name_of(Evidence.WATCH_FOLDER))
  return start_of(watched) > start_of(newest) and watched or newest
end

---@param options Options
---@return string
local function choose_folder(options)
  if options.targets[2] then
    errors.raise("usage", "mcrun report takes one folder")
  end
  local given = options.targets[1] and options.targets[1].path or options.evidence
  local folder = given or Evidence.DEFAULT_FOLDER
  folder = files.kind(folder) == "file" and files.folder_of(folder) or folder
  return Evidence.is_in(folder) and folder
    or newest_in(folder)
    or error(
      errors.new("usage", ("there is no run in %s: no %s"):format(folder, Evidence.TIMELINE))
    )
end

---@param options Options
---@return integer, table
function command.run(options)
  local folder = choose_folder(options)
  local results, path = Evidence.results_in(folder), files.join(folder, "report.html")
  if not results then
    local message = "%s is not a timeline of mcrun's"
    error(errors.new("usage", message:format(files.join(folder, Evidence.TIMELINE))))
  end
  errors.need("write the report", files.replace(path, html.report(folder, results)))
  io.write(text.printable(path), "\n")
  return 0, { schema = 1, report = text.valid(path), verdict = results:verdict() }
end

return command
