-- Logs, pictures and replays in the evidence folder.
local digest = require "mcrun.core.digest"
local files = require "mcrun.core.files"
local secrets = require "mcrun.core.secrets"
local timeline = require "mcrun.core.timeline"

local artifacts = {}

local LARGEST_LOG = 256 * 1024 * 1024
local LONGEST_NAME = 80

---@type string
local evidence
local name_prefix = ""
---@type table<string, integer>
local uses = {}

---@param folder string
---@param prefix? string for every name, when several processes share the folder
function artifacts.store_in(folder, prefix)
  evidence, name_prefix = folder, prefix or ""
end

---A path inside the evidence that no other artifact of this run has, whatever `name` holds.
---@param folder string
---@param name string
---@param extension string
---@return string relative, string full
local function reserve(folder, name, extension)
  -- Once it is part of a file's name, a local path can no longer be told from other words.
  name = files.is_absolute(name) and files.name_of(name) or name
  local cut = utf8.len(name) and utf8.offset(name, LONGEST_NAME // 4 * 3) or LONGEST_NAME
  local unsafe = utf8.len(name) and "[^%w_.\x80-\xFF-]+" or "[^%w_.-]+"
  local stem = folder
    .. "/"
    .. name_prefix
    .. secrets.hide(name):sub(1, cut - 1):gsub(unsafe, "-"):gsub("^%.", "_")
  local key = stem:lower()
  while uses[key] do
    uses[key] = uses[key] + 1
    stem = ("%s-%d"):format(stem, uses[key])
    key = stem:lower()
  end
  uses[key] = 1
  files.make_folders(files.join(evidence, folder))
  return stem .. extension, files.join(evidence, stem .. extension)
end

---@param problem any
local function report_loss(problem)
  timeline.emit { kind = "problem", message = "evidence was lost: " .. problem }
end

---@class Log
---@field private name string
---@field private size integer
---@field private file? file*
local Log = {}
Log.__index = Log

---A log whose file appears with its first line.
---@param name string
---@return Log
function artifacts.log(name)
  return setmetatable({ name = name, size = 0 }, Log)
end

---@param bytes string
function Log:write(bytes)
  if bytes == "" then
    return
  elseif self.size == 0 then
    local relative, full = reserve("logs", self.name, ".log")
    local problem
    self.file, problem = io.open(full, "wb")
    if self.file then
      self.file:setvbuf("no")
      timeline.emit { kind = "artifact", path = relative }
    else
      report_loss(problem)
    end
  end
  self.size = self.size + #bytes
  if self.file then
    local is_full = self.size > LARGEST_LOG
    local written, problem = self.file:write(is_full and "[cut at 256 MB]\n" or secrets.hide(bytes))
    if not written then
      report_loss(("the log of %s: %s"):format(self.name, problem))
    end
    if is_full or not written then
      self:close()
    end
  end
end

function Log:close()
  if self.file then
    self.file:close()
    self.file = nil
  end
end

---@param name string
---@param png string
---@param side string
---@param rendered? boolean true when mcrun drew it, and it is no capture of the game's window
---@param details? {role?: string, note?: string, label?: string} for one of a set with one name
---@return string path
function artifacts.screenshot(name, png, side, rendered, details)
  details = details or {}
  local label = details.label or details.role ~= "map" and details.role
  local stem = name:gsub("%.png$", "") .. (label and "." .. label or "")
  local relative, full = reserve("screenshots", stem, ".png")
  local written, problem = files.write(full, png)
  if written then
    timeline.emit {
      kind = "screenshot",
      name = name,
      path = relative,
      side = side,
      sha256 = digest.of_text(png),
      rendered = rendered == true,
      role = details.role,
      note = details.note,
    }
  else
    report_loss(problem)
  end
  return full
end

---A scenario that is written anew as it grows, and is whole at every moment.
---@param name string
---@return fun(source: string) save
function artifacts.replay(name)
  local relative, full = reserve("replays", name, ".replay.lua")
  local is_known = false
  return function(source)
    local written, problem = files.replace(full, secrets.hide(source))
    if not written then
      report_loss(problem)
    elseif not is_known then
      is_known = true
      timeline.emit { kind = "artifact", path = relative, replay = full }
    end
  end
end

return artifacts
