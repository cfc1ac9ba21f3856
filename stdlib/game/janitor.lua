-- Removes a folder if mcrun dies while no program runs in it: as it is copied, or between two
-- starts. A janitor is an idle process, whose guardian does the work.
local Signal = require "mcrun.core.signal"
local host = require "mcrun.host.process"
local platform = require "mcrun.core.platform"

local janitor = {}

local DISMISSAL_SECONDS = 5

---@type table<string, HostChild> by folder
local hired = {}
local changed = Signal.new()

---@param folder string
function janitor.hire(folder)
  local options = { command = platform.idle(), environment = {}, scratch = folder }
  hired[folder] = host.start(options, function(event)
    if event == "gone" then
      hired[folder] = nil
      changed:notify()
    end
  end)
end

---Returns when the folder would survive mcrun's end.
---@param folder string
function janitor.dismiss(folder)
  if hired[folder] then
    hired[folder]:signal("KILL")
    changed:await(function()
      return not hired[folder]
    end, DISMISSAL_SECONDS)
  end
end

return janitor
