-- report.html: the page in page/, with the run inside it.
local bundle = require "mcrun.host.bundle"
local files = require "mcrun.core.files"
local parcel = require "mcrun.report.parcel"

local html = {}

local STYLES = { "base.css", "frame.css", "views.css", "narrow.css" }

---They share one scope, and the last one starts the page.
local SCRIPTS = {
  "dom.js",
  "parcel.js",
  "run.js",
  "events.js",
  "pictures.js",
  "details.js",
  "tests.js",
  "strip.js",
  "timeline.js",
  "map.js",
  "trails.js",
  "players.js",
  "main.js",
}

---Of a longer timeline, the page gets the beginning and the end.
local MOST_TIMELINE_BYTES = 64 * 1024 * 1024

---@param names string[] of files in page/
---@return string
local function sources(names)
  local contents = {}
  for index, name in ipairs(names) do
    contents[index] = bundle.embedded("report/page/" .. name)
  end
  return table.concat(contents, "\n")
end

---The page. Without a parcel, it asks the server that it came from.
---@param content? string lines of a parcel
---@return string
function html.page(content)
  local slots = { STYLE = sources(STYLES), SCRIPT = sources(SCRIPTS), PARCEL = content or "" }
  return (sources({ "page.html" }):gsub("/%* (%u+) %*/", slots))
end

---@param path string
---@param lines string[]
local function add_timeline(path, lines)
  local half = MOST_TIMELINE_BYTES // 2
  local first, size = parcel.read_lines(path, 0, half)
  lines[#lines + 1] = parcel.line("events", first)
  if size > #first then
    local is_cut = size - #first > half
    local gap = is_cut and '{"kind":"gap"}\n' or ""
    local rest = parcel.read_lines(path, is_cut and -half or #first, half)
    lines[#lines + 1] = parcel.line("events", gap .. rest)
  end
end

---@param folder string the evidence
---@param results Results
---@return string lines of a parcel
function html.contents(folder, results)
  local lines = { parcel.results(results) }
  add_timeline(files.join(folder, "timeline.jsonl"), lines)
  parcel.add_pictures(folder, results, lines)
  parcel.add_logs(folder, results, lines)
  return table.concat(lines)
end

---@param folder string the evidence
---@param results Results
---@return string
function html.report(folder, results)
  return html.page(html.contents(folder, results))
end

return html
