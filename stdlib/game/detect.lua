-- Works out how the server in a folder is started, from what its installer left there.
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local platform = require "mcrun.core.platform"
local read_server_jar = require "mcrun.game.server_jar"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local detect = {}

---@class Detected: ServerJar
---@field loader string
---@field file string the jar or the file of arguments, as seen from the folder
---@field args string[]

local ARGUMENTS_FILE = platform.FORGE_ARGUMENTS
local USER_ARGUMENTS = "user_jvm_args.txt"

---Where Forge since 1.17 and NeoForge keep a folder for each version that was ever installed.
local INSTALL_FOLDERS = {
  ["libraries/net/minecraftforge/forge"] = "forge",
  ["libraries/net/neoforged/forge"] = "neoforge",
  ["libraries/net/neoforged/neoforge"] = "neoforge",
}

---@param version string the loader's: 1.20.1-47.3.0, or NeoForge's 21.1.77 and 26.1.2.81
---@return string? game_version
local function game_of_loader(version)
  local game = version:match("^([%d.]+)%-%d") or version:match("^(%d+%.%d+%.%d+)%.%d")
  game = game or version:find("^%d+%.%d+%.") and "1." .. version:match("^%d+%.%d+")
  return game and (game:gsub("%.0$", ""))
end

---@param folder string
---@param file string
---@param loader string
---@return Detected
local function from_arguments(folder, file, loader)
  local args = { "@" .. file, "nogui" }
  if files.kind(files.join(folder, USER_ARGUMENTS)) then
    table.insert(args, 1, "@" .. USER_ARGUMENTS)
  end
  local game = (files.read(files.join(folder, file)) or ""):match("%-%-fml%.mcVersion%s+(%S+)")
    or game_of_loader(files.name_of(files.folder_of(file)))
  return { loader = loader, file = file, args = args, gameVersion = game }
end

---@param folder string
---@param hints string[] gains what is wrong with an install
---@return Detected[] current those that the start scripts name, if they name any
---@return Detected[] all
local function installs_in(folder, hints)
  local scripts = (files.read(files.join(folder, "run.sh")) or "")
    .. (files.read(files.join(folder, "run.bat")) or "")
  local all, current = {}, {}
  for _, parent in ipairs(text.sorted_keys(INSTALL_FOLDERS)) do
    for _, version in ipairs(files.list(files.join(folder, parent)) or {}) do
      local home = ("%s/%s/"):format(parent, version)
      if files.kind(files.join(folder, home .. ARGUMENTS_FILE)) then
        all[#all + 1] = from_arguments(folder, home .. ARGUMENTS_FILE, INSTALL_FOLDERS[parent])
        current[#current + 1] = text.contains(scripts, home) and all[#all] or nil
      elseif text.contains(scripts, home) then
        hints[#hints + 1] = ("%s%s is missing: run the installer again"):format(
          home,
          ARGUMENTS_FILE
        )
      end
    end
  end
  return current[1] and current or all, all
end

---@param file string
---@param jar ServerJar
---@return Detected
local function from_jar(file, jar)
  ---@cast jar Detected
  jar.file, jar.args = file, { "-jar", file, jar.loader ~= "minestom" and "nogui" or nil }
  return jar
end

---@param folder string
---@param hints string[] gains what is there in a server's place
---@return Detected[]
local function jars_in(folder, hints)
  local found = {}
  for _, name in ipairs(files.list(folder) or {}) do
    if name:lower():find("%.jar$") then
      local jar, problem = read_server_jar(files.join(folder, name))
      if jar and jar.loader then
        found[#found + 1] = from_jar(name, jar)
      elseif jar then
        hints[#hints + 1] = name .. " is an installer: run it there to install the server"
      elseif problem then
        hints[#hints + 1] = ("%s cannot be read (%s)"):format(name, problem)
      end
    end
  end
  return found
end

---@param list Detected[]
---@param keeps fun(candidate: Detected): boolean
---@return Detected[]
local function only(list, keeps)
  local kept = {}
  for _, candidate in ipairs(list) do
    kept[#kept + 1] = keeps(candidate) and candidate or nil
  end
  return kept
end

---@param candidate Detected
---@return boolean
local function is_vanilla(candidate)
  return candidate.loader == "vanilla"
end

---@param candidates Detected[]
---@return string
local function name_all(candidates)
  local names = {}
  for index, candidate in ipairs(candidates) do
    names[index] = ("%s (%s)"):format(candidate.file, candidate.loader)
  end
  table.sort(names)
  return table.concat(names, ", ")
end

---Fabric's and Quilt's launchers run the vanilla jar beside them, which knows the versions.
---@param chosen Detected
---@param vanilla Detected[]
---@return Detected
local function complete(chosen, vanilla)
  local game = #vanilla == 1 and vanilla[1] or {}
  chosen.gameVersion = chosen.gameVersion or game.gameVersion
  chosen.javaVersion = chosen.javaVersion
    or game.gameVersion == chosen.gameVersion and game.javaVersion
    or java.range(chosen.loader, chosen.gameVersion)
  return chosen
end

---@param folder string
---@param wish? {loader?: string, file?: string} chooses among several
---@return Detected? server, string? why_none, Detected[]? candidates when there are several
function detect.server(folder, wish)
  wish = wish or {}
  if files.kind(folder) ~= "folder" then
    return nil, "there is no folder " .. folder
  end
  local hints = {}
  local current, every = installs_in(folder, hints)
  local installs, all = wish.file and every or current, jars_in(folder, hints)
  tables.append(all, installs)
  -- A loader's installer leaves the vanilla jar beside its own, so that one counts only alone.
  local vanilla = only(all, is_vanilla)
  local fitting = only(all, function(candidate)
    if wish.file or wish.loader then
      return candidate.file == wish.file or not wish.file and candidate.loader == wish.loader
    end
    return #vanilla == #all or not is_vanilla(candidate)
  end)
  if #fitting == 1 then
    return complete(fitting[1], vanilla)
  elseif fitting[1] then
    return nil, ("%s holds several servers: %s"):format(folder, name_all(fitting)), fitting
  end
  hints[#hints + 1] = all[1] and "it holds " .. name_all(all)
  local wanted = wish.file and "server " .. wish.file or wish.loader and wish.loader .. " server"
  table.insert(hints, 1, ("%s holds no %s"):format(folder, wanted or "server that mcrun knows"))
  return nil, table.concat(hints, "; ")
end

return detect
