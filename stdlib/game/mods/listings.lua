-- What each loader logs about the mods that it has loaded.
local text = require "mcrun.core.text"

local listings = {}

---@class Sighting
---@field id string
---@field version? string
---@field failure? string the line that says that it did not stay loaded

---A reader is given each line in turn, and keeps what it needs in between.
---@alias ListingReader fun(line: string, seen: Sighting[], state: table)

---Quilt's rows, under a heading that says which column is which.
---@type ListingReader
local function read_table_row(line, seen, state)
  local cells = {}
  for cell in line:gmatch("|([^|]*)") do
    cells[#cells + 1] = cell:match("^%s*(.*%S)") or ""
  end
  if not state.columns then
    state.columns = { count = #cells }
    for index, heading in ipairs(cells) do
      state.columns[heading] = index
    end
  elseif state.columns.ID and state.columns.Version then
    -- The name before them may hold a bar.
    local shift = #cells - state.columns.count
    local id, version = cells[state.columns.ID + shift], cells[state.columns.Version + shift]
    seen[#seen + 1] = id and { id = id, version = version }
  end
end

---"Loading 2 mods:", then a tree, or on Quilt a table. Before 0.12 the list is on that line.
---@type ListingReader
local function fabric(line, seen, state)
  local rest = line:match("Loading %d+ mods?:(.*)")
  if rest then
    state.is_listing, state.columns = true, nil
    for id, version in rest:gmatch(" ([%w_-]+)@([^%s,]+)") do
      seen[#seen + 1] = { id = id, version = version }
    end
  elseif state.is_listing and line:find("^|") then
    read_table_row(line, seen, state)
  elseif state.is_listing then
    local id, version = line:match("^%s[%s|\\]*%-%-? ([%w_-]+) (.+)")
    state.is_listing = id ~= nil
    seen[#seen + 1] = id and { id = id, version = (version:gsub(" via %S+$", "")) }
  end
end

---@param list string
---@return string[]
local function split(list)
  local words = {}
  for word in list:gmatch("[^,%s]+") do
    words[#words + 1] = word
  end
  return words
end

---NeoForge's "Mod List:", the line for each file in debug.log, and Forge 1.12's one line.
---@type ListingReader
local function forge(line, seen, state)
  local ids, versions = line:match("Found valid mod file .- with {(.-)} mods %- versions {(.-)}")
  ids = ids or line:match("Attempting connection with missing mods %[(.-)%] at")
  if ids then
    local listed = split(versions or "")
    for index, id in ipairs(split(ids)) do
      seen[#seen + 1] = { id = id, version = listed[index] }
    end
  elseif text.contains(line, "Name Version (Mod Id)") then
    state.is_listing = true
  elseif state.is_listing and line:find("%S") then
    local version, id = line:match("^%s.* (%S+) %(([%w_]+)%)$")
    state.is_listing = id ~= nil
    seen[#seen + 1] = id and { id = id, version = version }
  end
end

---Paper marks a plugin without an api-version with a star.
---@type ListingReader
local function bukkit(line, seen)
  local id, version = line:match("%] Enabling (%S+) v(.-)%*?$")
  local failed = line:match("%] Disabling (%S+) v")
    or line:match("Error occurred while enabling (%S+) v")
    or line:match("Error occurred %(in the plugin loader%) while enabling (%S+) v")
  seen[#seen + 1] = id and { id = id, version = version }
    or failed and { id = failed, failure = line }
end

---@type ListingReader
local function velocity(line, seen)
  local id, version = line:match("%]: Loaded plugin (%S+) (.-) by")
  local failed = line:match("Couldn't pass ProxyInitializeEvent to (%S+)")
  seen[#seen + 1] = id and { id = id, version = version ~= "<UNKNOWN>" and version or nil }
    or failed and { id = failed, failure = line }
end

---@type ListingReader
local function bungeecord(line, seen)
  local id, version = line:match("%]:? Enabled plugin (.-) version (.-) by ")
  local failed = line:match("Exception encountered when loading plugin: (.+)")
  seen[#seen + 1] = id and { id = id, version = version ~= "null" and version or nil }
    or failed and { id = failed, failure = line }
end

local READERS = {
  fabric = fabric,
  quilt = fabric,
  forge = forge,
  neoforge = forge,
  paper = bukkit,
  folia = bukkit,
  velocity = velocity,
  bungeecord = bungeecord,
}

---@param loader string
---@param lines string[]
---@return Sighting[]
function listings.read(loader, lines)
  local seen, state = {}, {}
  for _, line in ipairs(READERS[loader] and lines or {}) do
    -- The client's launcher has each message wrapped in XML.
    READERS[loader](text.plain(line):gsub("%]%]></log4j:Message>", ""), seen, state)
  end
  return seen
end

---The mods that a game's output shows to be running.
---@param loader string
---@param lines string[]
---@return {id: string, version?: string}[]? mods nil if it lists none
function listings.running(loader, lines)
  local seen, latest, running = listings.read(loader, lines), {}, {}
  for _, sighting in ipairs(seen) do
    latest[sighting.id] = sighting
  end
  for _, sighting in ipairs(seen) do
    running[#running + 1] = latest[sighting.id] == sighting and not sighting.failure and sighting
      or nil
  end
  return seen[1] and running
end

return listings
