-- What is wrong with the jars in a game's folder, found without starting the game.
local Ledger = require "mcrun.game.mods.ledger"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local fit = require "mcrun.game.mods.fit"
local jar = require "mcrun.game.mods.jar"
local manifest = require "mcrun.game.mods.manifest"
local shelf = require "mcrun.game.mods.shelf"

---Ids that the game or its loader answers to.
local BUILT_IN = {
  "minecraft",
  "java",
  "fabricloader",
  "quilt_loader",
  "mixinextras",
  "forge",
  "neoforge",
  "velocity",
}

---@alias Report fun(problem: string, fix: string, is_fatal?: boolean)

---@param folder string
---@param loader string
---@param side string
---@param report Report
---@return Mod[] mods that the loader will take
local function check_each(folder, loader, side, report)
  local taken, by_id = {}, {}
  for _, path in ipairs(shelf.jars(folder, loader)) do
    local mod, problem = jar.read(files.join(folder, path), loader)
    problem = problem or mod and (mod.flaw or fit.objection(mod, side, loader))
    if problem or not mod then
      report(("%s will not work: %s"):format(path, problem), "replace it, or take it out")
    elseif by_id[mod.id] then
      local is_fatal = loader == "forge" or loader == "neoforge"
      report(("%s and %s are both '%s'"):format(by_id[mod.id], path, mod.id), "keep one", is_fatal)
    else
      taken[#taken + 1], by_id[mod.id or mod] = mod, path
    end
  end
  return taken
end

---@param mods Mod[]
---@param side string
---@param report Report
local function check_dependencies(mods, side, report)
  local present = {}
  local function add(ids)
    for _, id in ipairs(ids) do
      present[id] = true
    end
  end
  add(BUILT_IN)
  for _, mod in ipairs(mods) do
    add(mod.ids)
    add(mod.provides)
  end
  for _, mod in ipairs(mods) do
    for _, id in ipairs(mod.dependencies) do
      if not present[id] and (mod.dependency_sides[id] or side) == side then
        local fix = ("add its jar to %s/, or to the run with --mod"):format(shelf.name(mod.loader))
        report(("%s needs '%s', which is not there"):format(mod.name, id), fix)
      end
    end
  end
end

---@param folder string
---@param report Report
local function check_ledger(folder, report)
  local is_read, ledger = xpcall(Ledger.read, errors.catch, folder)
  if not is_read then
    report(tostring(ledger), ("correct or delete %s"):format(manifest.PATH), true)
    return
  end
  for entry in ledger:entries() do
    if entry.lent then
      local fix = "unless that run is still going, the next run or 'mcrun mod remove' takes it back"
      report(entry.path .. " was lent to the folder for one run", fix)
    end
  end
end

---@param folder string
---@param loader string
---@param side string
---@param added? Mod[] what a run will add
---@return {problem: string, fix: string, is_fatal?: boolean}[]
return function(folder, loader, side, added)
  local findings = {}
  local function report(problem, fix, is_fatal)
    findings[#findings + 1] = { problem = problem, fix = fix, is_fatal = is_fatal or nil }
  end
  local mods = check_each(folder, loader, side, report)
  check_dependencies(table.move(added or {}, 1, #(added or {}), #mods + 1, mods), side, report)
  check_ledger(folder, report)
  return findings
end
