-- mcrun report [DIR]
local Evidence = require "mcrun.report.evidence"
local aspects = require "mcrun.report.aspects"
local cli_options = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local html = require "mcrun.report.html"
local json = require "mcrun.core.json"
local portable = require "mcrun.report.portable"
local schema = require "mcrun.core.schema"
local text = require "mcrun.core.text"

local command = {}

command.help = [[
Usage: mcrun report [DIR] [--visual pass|fail --reviewer NAME] [--portable]

Writes DIR/report.html again from the run's timeline, and prints its path. The default
is the newest run in mcrun-results/. A run that was killed gets a report this way too.

  --visual pass|fail   record what a person made of the run's pictures
  --reviewer NAME      who that was
  --portable           write DIR-portable, a copy without local paths and credentials

Both first check that the pictures are the ones that the run took.
]]

command.options = {
  ["--portable"] = cli_options.flag,
  ["--visual"] = cli_options.value(schema.choice("pass", "fail")),
  ["--reviewer"] = cli_options.value(schema.string),
}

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
  local hint = given and "" or "; name the folder that --evidence was given"
  return Evidence.is_in(folder) and folder
    or newest_in(folder)
    or error(
      errors.new(
        "usage",
        ("there is no run in %s: no %s%s"):format(folder, Evidence.TIMELINE, hint)
      )
    )
end

---Adds a person's verdict to the timeline, and writes the reports again.
---@param folder string
---@param results Results
---@param options Options
local function add_review(folder, results, options)
  if not options.visual or not (options.reviewer or ""):find("%S") then
    errors.raise("usage", "a review needs both --visual and --reviewer")
  elseif not results.pictures[1] or not results.ending then
    errors.raise("usage", "the run in %s has no pictures, or has not finished", folder)
  end
  portable.check_pictures(folder, results)
  local review = { kind = "review", verdict = options.visual, seal = aspects.seal(results) }
  review.reviewer, review.at = text.valid(options.reviewer), text.timestamp()
  review.t = results.ending.t
  local path = files.join(folder, Evidence.TIMELINE)
  local timeline = errors.need("read the timeline", files.read(path))
  errors.need("write the timeline", files.replace(path, timeline .. json.encode(review) .. "\n"))
  results:add(review)
  local problem = Evidence.write_reports(folder, results)
  errors.need("write the reports", not problem, problem)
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
  if options.visual or options.reviewer then
    add_review(folder, results, options)
  end
  if options.portable then
    local copy = files.real_path(folder) .. "-portable"
    portable.write(folder, results, copy)
    path = files.join(copy, "report.html")
  else
    errors.need("write the report", files.replace(path, html.report(folder, results)))
  end
  io.write(text.printable(path), "\n")
  return 0, { schema = 1, report = text.valid(path), verdict = results:verdict() }
end

return command
