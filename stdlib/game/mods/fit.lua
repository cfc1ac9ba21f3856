-- Which side of a game each jar goes to, and why one goes nowhere.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local jar = require "mcrun.game.mods.jar"

local fit = {}

local SIDES = { "server", "client" }

local WITHOUT_LOADER = {
  vanilla = "the %s is vanilla, which loads no mods",
  minestom = "the %s is Minestom, which has no mod loader: build your code into its jar",
  gate = "the %s is Gate, which loads no jars: build your code into its binary",
}

local ABSENT = {
  server = "this run starts no server",
  client = "this run has no real client, and the bot loads no mods",
}

---@class Loaders
---@field server? string nil when there is no server
---@field client? string nil when there is no real client
---@field gameVersion? string

---@param version string
---@return integer rank that orders releases; 0 for a snapshot's name
local function rank_of(version)
  local major, minor, patch = version:match("^(%d+)%.(%d+)%.?(%d*)")
  return major and (tonumber(major) * 1000 + tonumber(minor)) * 1000 + (tonumber(patch) or 0) or 0
end

---Why a loader on a side would not load a jar.
---@param mod Mod as read for that loader
---@param side string
---@param loader string
---@param game_version? string
---@return string? objection
function fit.objection(mod, side, loader, game_version)
  local last = loader == "neoforge" and game_version and mod.neoforge_until
  if WITHOUT_LOADER[loader] then
    return WITHOUT_LOADER[loader]:format(side)
  elseif not mod.loader and loader == "folia" and mod.loaders[#mod.loaders] == "paper" then
    return "it does not declare folia-supported, and Folia loads no other plugin"
  elseif not mod.loader then
    return ("it is for %s, and the %s is %s"):format(
      table.concat(mod.loaders, " or "),
      side,
      loader
    )
  elseif
    last and rank_of(game_version --[[@as string]]) > rank_of(last)
  then
    return ("NeoForge takes its mods.toml until %s, and the game is %s"):format(last, game_version)
  elseif mod.side and mod.side ~= side then
    return ("it is for the %s only"):format(mod.side)
  end
end

---Reads a jar that someone asked to have run. What is wrong with it is a usage error.
---@param path string
---@param loader? string
---@return Mod
function fit.read(path, loader)
  local mod, problem = jar.read(path, loader)
  if not mod then
    error(errors.new("usage", ("cannot use %s: %s"):format(path, problem)))
  elseif mod.flaw then
    errors.raise("usage", "cannot use %s: %s; name the jar that you would publish", path, mod.flaw)
  elseif path:sub(-4) ~= ".jar" then
    errors.raise("usage", "cannot use %s: loaders take only files whose names end in .jar", path)
  end
  return mod
end

---@param list Mod[]
---@param mod Mod
local function add_once(list, mod)
  for _, other in ipairs(list) do
    if files.real_path(other.path) == files.real_path(mod.path) then
      return
    elseif other.name == mod.name then
      errors.raise("usage", "%s and %s have the same file name", other.path, mod.path)
    elseif mod.id and other.id == mod.id then
      errors.raise("usage", "%s and %s are both '%s'; name one", other.path, mod.path, mod.id)
    end
  end
  list[#list + 1] = mod
end

---A request without a side goes to every side that can load it, and there must be one.
---@param requests {path: string, side?: string}[]
---@param loaders Loaders
---@return {server: Mod[], client: Mod[]}
function fit.assign(requests, loaders)
  local assigned = { server = {}, client = {} }
  for _, request in ipairs(requests) do
    local sides, objections = request.side and { request.side } or SIDES, {}
    for _, side in ipairs(sides) do
      local loader = loaders[side]
      local mod = fit.read(request.path, loader)
      local objection = not loader and ABSENT[side]
        or fit.objection(mod, side, loader, loaders.gameVersion)
      if objection then
        objections[#objections + 1] = objection
      else
        add_once(assigned[side], mod)
      end
    end
    if #objections == #sides then
      errors.raise("usage", "cannot use %s: %s", request.path, table.concat(objections, "; "))
    end
  end
  return assigned
end

return fit
