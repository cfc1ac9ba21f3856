-- Turns the lines of a server's output into log entries, whichever loader laid them out.
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

local LONGEST_TRACE = 2000
local LEVEL = "(TRACE|DEBUG|INFO|WARN|ERROR|FATAL)"

---Captures thread, level and logger, where the layout has them.
local LAYOUTS = [=[(?x)
  ^(?:\e\[[\d;?]*[A-Za-z] | [>\r]\ *)*+                   # a terminal's colours and prompt
  (?| \[[^\]]{0,24}\d\d:\d\d:\d\d[.,\d]*
      (?| \] GAP \[(.{1,200}?)/LEVEL\]                    # vanilla
          (?| : | GAP \[([^\]]*)\]:? | GAP \(([^)]*)\):?) # Forge and Fabric add the logger
        | ()\ LEVEL\]:                                    # Bukkit
      )
    | (?:[\d:.]+\ )?\[([^\]]*)\]\ LEVEL\ +(\S+)\ --?      # slf4j-simple and Logback
  )
  (?:\e\[0?m)?(?:\ |$)
]=]
local PREFIX = re.compile((LAYOUTS:gsub("%u%u+", {
  LEVEL = LEVEL,
  GAP = [=[(?:\e\[0?m)?\ (?:\e\[[\d;]*m(?=[[(]))?]=],
})))
local TRACE = re.compile [=[^(?:\s+at \S|(?:[\w$]+\.)+[\w$]*(?:Exception|Error|Throwable)\b)]=]
local RED = re.compile [=[(?x)
  ^(?:§[c4] | (?:\e\[0?m)* \e\[(?:0;)?(?:[39]1(?:;\d+)? | 38;5;[19] | 38;2;(?:255;85;85|170;0;0))m)
]=]

---@class Entry
---@field time integer when it was read
---@field level string
---@field thread? string
---@field logger? string
---@field message string without colour codes
---@field throwable? string
---@field is_red? boolean
---@field is_bare? boolean it had no prefix
---@field follows? Entry for a line without a prefix, the entry whose message it may continue

---@class Entries
---@field private deliver fun(entry: Entry)
---@field private held? Entry a stack trace may yet follow it
---@field private trace? string[]
---@field private learned? Regex a prefix that is none of the known
---@field private prefixed? Entry the last that had a prefix
local Entries = {}
Entries.__index = Entries

---@param deliver fun(entry: Entry)
---@return Entries
function Entries.new(deliver)
  return setmetatable({ deliver = deliver }, Entries)
end

---Delivers the entry that is held.
function Entries:flush()
  local entry = self.held
  if entry then
    entry.throwable = self.trace and table.concat(self.trace, "\n")
    self.held, self.trace = nil, nil
    self.deliver(entry)
  end
end

---@private
---@param line string
function Entries:add_bare(line)
  local message, before = text.plain(line), self.prefixed
  if self.held and (self.trace or TRACE:find(message)) and #(self.trace or "") < LONGEST_TRACE then
    self.trace = self.trace or {}
    table.insert(self.trace, message)
  elseif message ~= "" then
    self:flush()
    self.held = {
      time = os.time() * 1000,
      level = before and before.level or "INFO",
      thread = before and before.thread,
      logger = before and before.logger,
      message = message,
      is_bare = true,
      follows = before,
    }
  end
end

---A logging mod can lay lines out in any way. From now on, what is like this is a prefix too.
---@param sample string what stood before a message at the level INFO
function Entries:learn_prefix(sample)
  if sample ~= "" then
    local pattern, levels = re.escape(text.valid(sample)):gsub("%d+", "\\d+"):gsub("INFO", LEVEL, 1)
    self.learned = re.compile(levels == 1 and "^()" .. pattern or "^" .. pattern)
  end
end

---@param line string
function Entries:add(line)
  local _, last, thread, level, logger = PREFIX:find(line)
  if not last and self.learned then
    -- A console that is not UTF-8 may have a month's name in its prefix.
    line = text.valid(text.plain(line))
    _, last, thread, level, logger = self.learned:find(line)
  end
  if not last then
    return self:add_bare(line)
  end
  self:flush()
  local coloured = line:sub(last + 1)
  local message = text.plain(coloured)
  self.held = {
    time = os.time() * 1000,
    level = level or "INFO",
    thread = thread ~= "" and thread or nil,
    logger = logger or nil,
    message = message,
    is_red = message ~= coloured and RED:find(coloured) ~= nil or nil,
  }
  self.prefixed = self.held
end

return Entries
