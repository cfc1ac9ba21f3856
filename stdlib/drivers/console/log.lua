-- A server's log as a side's stream, packed so that a flood of lines stays cheap to keep.
local PackedStream = require "mcrun.core.packed_stream"

local log = {}

---The text, then of its entry: the time, the length of the message, level, thread and logger.
local LAYOUT = "<s4 i6 I4 s1 s2 s2"

---@param line Line
---@return string
local function pack(line)
  local entry = line.entry --[[@as Entry]]
  local thread, logger = entry.thread or "", (entry.logger or ""):sub(1, 255)
  return LAYOUT:pack(line.text, entry.time, #entry.message, entry.level, thread:sub(1, 255), logger)
end

---What the probe API shows of an entry.
---@param entry Entry
---@return table
function log.shown(entry)
  return {
    time = entry.time,
    level = entry.level,
    thread = entry.thread ~= "" and entry.thread or nil,
    logger = entry.logger ~= "" and entry.logger or nil,
    message = entry.message,
    throwable = entry.throwable ~= "" and entry.throwable or nil,
  }
end

---@param record string
---@return table
local function entry_of(record)
  local whole, time, length, level, thread, logger = LAYOUT:unpack(record)
  return log.shown {
    time = time,
    level = level,
    thread = thread,
    logger = logger,
    message = whole:sub(1, length),
    throwable = whole:sub(length + 2),
  }
end

---@return PackedStream stream of Lines
function log.new_stream()
  local consumed = {}
  local Line = {
    __index = function(line, key)
      return key == "entry" and entry_of(line.record)
        or key == "consumed" and consumed[line.position]
        or nil
    end,
    __newindex = function(line, key, value)
      assert(key == "consumed", "a packed line keeps no other change")
      consumed[line.position] = value
    end,
  }
  return PackedStream.new {
    pack = pack,
    unpack = function(record, position)
      return setmetatable(
        { text = ("<s4"):unpack(record), record = record, position = position },
        Line
      )
    end,
  }
end

return log
