-- Notes that outlast a run. The file is only ever appended to, a line at a time, so neither a crash
-- nor another writer can cost it a note.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local text = require "mcrun.core.text"

local VERSION = 1
local OPENING = '{"version":'
local LINE = OPENING .. '%d,"player":%s,"topic":%s,"note":%s}'
local MOST_RECALLED = 40

---@class Memory
---@field private path string
---@field private player string
local Memory = {}
Memory.__index = Memory

---@param path string
---@param player string
---@return Memory
function Memory.new(path, player)
  return setmetatable({ path = path, player = player }, Memory)
end

---@private
---@param line string
---@param number integer
---@return {player: string, topic: string, note: string}? entry nil for what a crash has cut short
function Memory:entry_in(line, number)
  local entry = json.parse(line)
  local version = json.is_object(entry) and entry.version
  if version == VERSION and not utf8.len(line) then
    errors.raise("environment", "%s:%d is not saved as UTF-8", self.path, number)
  elseif version == VERSION and type(entry.topic) == "string" and type(entry.note) == "string" then
    return entry
  elseif math.type(version) and version > VERSION and entry.topic then
    errors.raise(
      "environment",
      "%s:%d is from a newer mcrun (version %s)",
      self.path,
      number,
      version
    )
  elseif entry or not text.starts_with(OPENING, line:sub(1, #OPENING)) then
    errors.raise("environment", "%s:%d is not a note of an agent's memory", self.path, number)
  end
end

---Raises if the file is something else, which must not be written to.
---@return string[] notes the newest on each topic, oldest first
function Memory:recall()
  local source = files.kind(self.path) and errors.need("read the memory", files.read(self.path))
    or ""
  local entries, number = {}, 0
  for line in source:gsub("^\u{FEFF}", ""):gmatch("([^\n]*)\n?") do
    number = number + 1
    local entry = line:find("%S") and self:entry_in(line:match("%S.*"), number)
    entries[#entries + 1] = entry and entry.player == self.player and entry or nil
  end
  local notes, is_known = {}, {}
  for index = #entries, 1, -1 do
    local entry = entries[index]
    if not is_known[entry.topic] and #notes < MOST_RECALLED then
      table.insert(notes, 1, entry.topic .. ": " .. entry.note)
    end
    is_known[entry.topic] = true
  end
  return notes
end

---@param topic string
---@param note string
function Memory:remember(topic, note)
  local line = LINE:format(VERSION, json.encode(self.player), json.encode(topic), json.encode(note))
  files.make_folders(files.folder_of(self.path))
  local file <close> = errors.need("write the memory", io.open(self.path, "ab"))
  -- The break comes first, to end a line that a crash has left open. One write takes it all.
  file:write("\n" .. line)
  errors.need("write the memory " .. self.path, file:flush())
end

return Memory
