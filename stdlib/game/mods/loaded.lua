-- Whether a game that has started is running the jars that it was given. Loaders pass over a jar
-- with a warning at most, and a test would then pass without the code that it is meant to test.
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local listings = require "mcrun.game.mods.listings"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local loaded = {}

local DEBUG_LOG = "logs/debug.log"
local LONGEST_QUOTE = 300

---The stamps that debug logs had before their games started, by path.
---@type table<string, string>
local stale = {}

---@param path string
---@return string?
local function stamp_of(path)
  return select(2, next(files.stamps(path) or {}))
end

---Notes that what the folder's log says now is about an earlier start.
---@param folder string
function loaded.disregard_log(folder)
  local path = files.join(folder, DEBUG_LOG)
  stale[path] = stamp_of(path)
end

---@param folder string
---@return string[] lines that name mod files
local function debug_log_lines(folder)
  local path, lines = files.join(folder, DEBUG_LOG), {}
  local file <close> = stamp_of(path) ~= stale[path] and io.open(path, "rb") or nil
  if file then
    for line in file:lines() do
      lines[#lines + 1] = text.contains(line, "Found valid mod file") and line or nil
    end
  end
  return lines
end

---@param side? Side
---@return Sighting[] seen none if there is no driver that can ask the loader
local function ask(side)
  if not side or not side.driver.pass and not side.driver.routes["/mods"] then
    return {}
  end
  local is_answered, data = xpcall(calls.get, errors.catch, side, "/mods")
  if not is_answered and data.kind ~= "unsupported" then
    error(data)
  end
  local seen = {}
  for _, mod in ipairs(is_answered and json.is_array(data.mods) and data.mods or {}) do
    seen[#seen + 1] =
      { id = mod.id, version = type(mod.version) == "string" and mod.version or nil }
  end
  return seen
end

---Loaders drop a number's leading zeros, and NeoForge's list runs the name into the version.
---@param version string
---@return string
local function comparable(version)
  return (version:gsub("^.*%s(%S)", "%1"):gsub("%f[%d]0+(%d)", "%1"))
end

---@param sighting Sighting
---@param version? string as the jar declares it
---@return boolean
local function may_be(sighting, version)
  if not version or not sighting.version or text.contains(version, "${") then
    return true
  end
  return comparable(sighting.version) == comparable(version)
    -- YAML makes the number 1.1 of a plugin's unquoted 1.10.
    or version:find("^%d+%.%d+$") ~= nil and sighting.version == tostring(tonumber(version))
end

---@param id string
---@param version? string
---@param seen Sighting[]
---@return string? doubt
local function doubt_about(id, version, seen)
  local doubt = ("it does not list '%s'"):format(id)
  for _, sighting in ipairs(seen) do
    if sighting.id == id and may_be(sighting, version) then
      return nil
    elseif sighting.id == id then
      doubt = ("it runs '%s' %s from another jar, not %s"):format(id, sighting.version, version)
    end
  end
  return doubt
end

---@param mod Mod
---@param seen Sighting[]
---@param logged Sighting[]
---@return string? objection
local function objection_to(mod, seen, logged)
  for index, id in ipairs(mod.ids) do
    for _, sighting in ipairs(logged) do
      if sighting.id == id and sighting.failure then
        return "it logged: " .. text.shorten(sighting.failure, LONGEST_QUOTE)
      end
    end
    local doubt = doubt_about(id, index == 1 and mod.version or nil, seen)
    if doubt then
      return doubt
    end
  end
end

---Raises unless there is evidence for each jar.
---@param list Mod[]
---@param side? Side nil for a server that has only its output to show
---@param output? Output of the game, since its start
---@param folder? string the game's
function loaded.confirm(list, side, output, folder)
  if not list[1] then
    return
  end
  local loader = list[1].loader --[[@as string]]
  local logged = listings.read(loader, output and output.lines:after(0) or {})
  local seen = ask(side)
  seen = seen[1] and seen or logged
  seen = seen[1] and seen or listings.read(loader, folder and debug_log_lines(folder) or {})

  local complaints, game = {}, side and side.id or "server"
  for _, mod in ipairs(list) do
    local objection = objection_to(mod, seen, logged)
    if not mod.id then
      local message = "%s is a library, and no loader says whether it took one"
      timeline.emit { kind = "note", message = message:format(mod.name) }
    elseif objection and not seen[1] and mod.side ~= "server" then
      local message = "the %s gave no sign of loading %s: there is no list of mods in its output "
        .. "or in %s; check that it is %s and logs as usual, or install the probe mod"
      complaints[#complaints + 1] = message:format(game, mod.name, DEBUG_LOG, loader)
    elseif objection then
      complaints[#complaints + 1] = ("the %s did not load %s: %s"):format(game, mod.name, objection)
    end
  end
  if complaints[1] then
    error(
      errors.new("environment", table.concat(complaints, "\n"), { log = output and output:tail() })
    )
  end
end

return loaded
