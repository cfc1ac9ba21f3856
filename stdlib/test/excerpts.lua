-- Puts the author's source around each step and failure on the timeline, as it was when it ran.
local files = require "mcrun.core.files"
local re = require "mcrun.core.re"
local secrets = require "mcrun.core.secrets"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local excerpts = {}

local AROUND_FAILURE, MOST_LINES, LONGEST_LINE = 4, 30, 240

---A line that has not run yet may hold a password that mcrun has not been told of.
local CREDENTIAL = re.compile [=[(?i)((?:password|token|secret)\w*["'\]]*\s*=\s*).+]=]

---@type table<string, string[]> by file
local sources = {}
---@type table<string, true>
local sent = {}

---@param file string
---@return string[]
local function lines_of(file)
  if not sources[file] then
    local lines, content = {}, (files.read(file) or ""):gsub("^\u{FEFF}", "")
    for line in content:gmatch("([^\n]*)\n?") do
      lines[#lines + 1] = line:gsub("\r$", "")
    end
    sources[file] = lines
  end
  return sources[file]
end

---@param line string
---@return string
local function without_credentials(line)
  local first, _, name = re.find(line, CREDENTIAL)
  return first and line:sub(1, first - 1) .. name .. "…" or line
end

---@param file string
---@param first integer
---@param last integer
local function send(file, first, last)
  local key = ("%s:%d:%d"):format(file, first, last)
  if sent[key] then
    return
  end
  sent[key] = true
  local shown = table.move(lines_of(file), first, math.min(last, first + MOST_LINES - 1), 1, {})
  for index, line in ipairs(shown) do
    shown[index] = text.shorten(secrets.hide(without_credentials(line)), LONGEST_LINE)
  end
  if shown[1] then
    timeline.emit { kind = "source", file = file, line = first, text = table.concat(shown, "\n") }
  end
end

---@param frame Frame
---@return string? line without its indent
function excerpts.line(frame)
  local line = lines_of(frame.file)[frame.line]
  return line and without_credentials(line):match("^%s*(.*)")
end

---@param frame Frame
function excerpts.around(frame)
  send(frame.file, math.max(frame.line - AROUND_FAILURE, 1), frame.line + AROUND_FAILURE)
end

---@param body function
---@return string? file, integer? first, integer? last nothing unless the author wrote it in Lua
function excerpts.of_function(body)
  local info = debug.getinfo(body, "S")
  if text.starts_with(info.source, "@") and info.linedefined > 0 then
    local file = info.source:sub(2)
    send(file, info.linedefined, info.lastlinedefined)
    return file, info.linedefined, info.lastlinedefined
  end
end

return excerpts
