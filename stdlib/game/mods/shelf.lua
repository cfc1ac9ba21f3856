-- The jars in a game folder's mods/ or plugins/.
local files = require "mcrun.core.files"
local jar = require "mcrun.game.mods.jar"

local shelf = {}

local WITH_PLUGINS = { paper = true, folia = true, velocity = true, bungeecord = true }

---@param loader? string
---@return "mods"|"plugins"
function shelf.name(loader)
  return WITH_PLUGINS[loader] and "plugins" or "mods"
end

---@param folder string
---@param loader? string
---@return string[] paths relative to the game's folder
function shelf.jars(folder, loader)
  local paths = {}
  for _, name in ipairs(files.list(files.join(folder, shelf.name(loader))) or {}) do
    local path = shelf.name(loader) .. "/" .. name
    if name:lower():sub(-4) == ".jar" and files.kind(files.join(folder, path)) == "file" then
      paths[#paths + 1] = path
    end
  end
  return paths
end

---Gives a function that names the jars in a mod's way: those with its file name or one of its ids.
---Each jar is read once, however many mods are asked about.
---@param folder string
---@param loader? string
---@return fun(mod: Mod): string[]
function shelf.rivals(folder, loader)
  local ids_by_path = {}
  return function(mod)
    local own, rivals = {}, {}
    for _, id in ipairs(mod.ids) do
      own[id] = true
    end
    for _, path in ipairs(shelf.jars(folder, loader)) do
      local is_rival = files.name_of(path) == mod.name
      ids_by_path[path] = ids_by_path[path] or jar.ids(files.join(folder, path), loader)
      for _, id in ipairs(ids_by_path[path]) do
        is_rival = is_rival or own[id]
      end
      rivals[#rivals + 1] = is_rival and path or nil
      -- The mod is about to take a rival's place.
      ids_by_path[path] = not is_rival and ids_by_path[path] or nil
    end
    return rivals
  end
end

return shelf
