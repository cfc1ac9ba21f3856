-- Puts into the evidence which files exactly were in the game.
local digest = require "mcrun.core.digest"
local files = require "mcrun.core.files"
local shelf = require "mcrun.game.mods.shelf"
local tables = require "mcrun.core.tables"
local timeline = require "mcrun.core.timeline"

local pins = {}

---@class Pin
---@field role string
---@field name string of the file
---@field sha256 string
---@field id? string
---@field version? string
---@field note? string

---@class Launch
---@field pins? Pin[] kept with a warm game, which runs the jars that it started with

---@param pin Pin
function pins.record(pin)
  timeline.emit(tables.merge({ kind = "pin" }, pin))
end

---Hashes the game's own copies, since the originals may have been built again by now.
---@param added Mod[] the jars under test
---@param folder string the game's
---@param loader? string
---@return Pin[]
function pins.of_folder(added, folder, loader)
  local paths, by_name, list = {}, {}, {}
  for _, mod in ipairs(added) do
    by_name[mod.name] = mod
  end
  for index, path in ipairs(shelf.jars(folder, loader)) do
    paths[index] = files.join(folder, path)
  end
  for index, sha256 in ipairs(paths[1] and digest.of_files(paths) or {}) do
    local name = files.name_of(paths[index])
    local mod = by_name[name]
    local pin = mod and { role = "target", id = mod.id, version = mod.version }
      or { role = "installed" }
    list[#list + 1] = sha256 and tables.merge(pin, { name = name, sha256 = sha256 }) or nil
  end
  return list
end

---@param program Program
---@param added Mod[]
---@param folder? string
---@param loader? string
function pins.record_program(program, added, folder, loader)
  local launch = program.launch
  if folder and not program.is_warm then
    launch.pins = pins.of_folder(added, folder, loader)
  end
  for _, pin in ipairs(launch.pins or {}) do
    pins.record(pin)
  end
end

return pins
