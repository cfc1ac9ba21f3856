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
  "agents.js",
  "main.js",
}

---Of a longer timeline, the page gets the beginning and the end.
local MOST_TIMELINE_BYTES = 64 * 1024 * 1024
local PIECE_BYTES = 512 * 1024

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

---Packs the lines from `offset` until `finish` is passed, a piece at a time.
---@param path string
---@param offset integer
---@param finish integer
---@param lines string[]
---@return integer offset after them
---@return integer size of the file
local function add_events(path, offset, finish, lines)
  while true do
    local piece, size = parcel.read_lines(path, offset, PIECE_BYTES)
    lines[#lines + 1] = parcel.line("events", piece)
    offset = offset + #piece
    if piece == "" or offset >= math.min(finish, size) then
      return offset, size
    end
  end
end

---@param path string
---@param lines string[]
local function add_timeline(path, lines)
  local half = MOST_TIMELINE_BYTES // 2
  local offset, size = add_events(path, 0, half, lines)
  if size - offset > half then
    lines[#lines + 1] = parcel.line("events", '{"kind":"gap"}\n')
    offset = size - half + #parcel.read_lines(path, size - half, 1)
  end
  if offset < size then
    add_events(path, offset, size, lines)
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
