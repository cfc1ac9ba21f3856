-- Which server a jar starts, told by what is inside it: people rename jars.
local archive = require "mcrun.core.archive"
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local json = require "mcrun.core.json"
local text = require "mcrun.core.text"

---@class ServerJar
---@field loader? string nil for an installer
---@field gameVersion? string
---@field javaVersion? integer

local MANIFEST = "META-INF/MANIFEST.MF"
local GAME_FACTS = "version.json"
local BUNDLED, PAPER_PATCHES = "META-INF/versions.list", "META-INF/patches.list"
local OLD_PAPER_FACTS, FABRIC_FACTS = "patch.properties", "install.properties"
local BUNDLED_LIBRARIES = "META-INF/libraries.list"
local MINESTOM_FACTS = "net/minestom/server/MinecraftConstants.class"
local WANTED = {
  MANIFEST,
  GAME_FACTS,
  BUNDLED,
  BUNDLED_LIBRARIES,
  PAPER_PATCHES,
  OLD_PAPER_FACTS,
  FABRIC_FACTS,
  MINESTOM_FACTS,
}

---Loaders, by a pattern for the main class.
local MAIN_CLASSES = {
  ["^net%.minecraft%.bundler%."] = "vanilla",
  ["^net%.minecraft%.server%."] = "vanilla",
  ["^net%.fabricmc%..*ServerLauncher$"] = "fabric",
  ["^org%.quiltmc%..*ServerLauncher$"] = "quilt",
  ["%.fml%.relauncher%.ServerLaunchWrapper$"] = "forge",
  ["^net%.minecraftforge%.server%.ServerMain$"] = "forge",
  ["%.paperclip%."] = "paper",
  ["^org%.bukkit%.craftbukkit%."] = "paper",
}

---@param manifest? string
---@param name string
---@return string
local function attribute(manifest, name)
  local unfolded = ("\n" .. (manifest or "")):gsub("\r\n?", "\n"):gsub("\n ", "")
  return unfolded:match("\n" .. name:gsub("%-", "%%-") .. ": *([^\n]*)") or ""
end

---@param properties? string
---@param key string a pattern
---@return string?
local function property(properties, key)
  return ("\n" .. (properties or "")):match("\n" .. key .. "=([^\r\n]+)")
end

---@param main_class string
---@param contents table<string, string>
---@return string? loader
local function loader_of(main_class, contents)
  -- Paper's forks rename its launcher, but keep the list of patches.
  local loader = contents[PAPER_PATCHES] and "paper"
  for pattern, name in pairs(MAIN_CLASSES) do
    loader = loader or main_class:find(pattern) and name
  end
  local bundled = (contents[BUNDLED] or "") .. (contents[BUNDLED_LIBRARIES] or "")
  return loader == "paper" and bundled:find("%f[%w]folia%-") and "folia" or loader
end

---@param class string
---@return string? version the first text constant that is one
local function version_in_class(class)
  for length, start in class:gmatch("\1\0([\3-\20])()") do
    local constant = class:sub(start, start + length:byte() - 1)
    if constant:find("^%d+%.%d[%w.-]*$") then
      return constant
    end
  end
end

---Minestom is a library: the jar holds it, or names it in its class path.
---@param path string
---@param contents table<string, string>
---@return ServerJar?
local function as_minestom(path, contents)
  local constants = contents[MINESTOM_FACTS] ---@type string?
  for library in attribute(contents[MANIFEST], "Class-Path"):gmatch("%S+") do
    if not constants and text.contains(files.name_of(library):lower(), "minestom") then
      constants = archive.read(files.join(files.folder_of(path), library), MINESTOM_FACTS)
    end
  end
  if not constants then
    return nil
  end
  local main =
    archive.read(path, attribute(contents[MANIFEST], "Main-Class"):gsub("%.", "/") .. ".class")
  local needed = math.max(java.of_class(constants), java.of_class(main))
  return {
    loader = "minestom",
    gameVersion = version_in_class(constants),
    javaVersion = needed >= 8 and needed or nil,
  }
end

---@param path string
---@param contents table<string, string>
---@return string? game, integer? java
local function versions_of(path, contents)
  local facts = json.parse(contents[GAME_FACTS] or "")
  facts = json.is_object(facts) and facts or {}
  local class_path = attribute(contents[MANIFEST], "Class-Path")
  -- Old Forge has a version.json too, which describes Forge and inherits from the game.
  local declared = facts.inheritsFrom or facts.id
  local game = type(declared) == "string" and declared:match("^%d[%w.-]*")
    or property(contents[FABRIC_FACTS], "game%-version")
    or property(contents[OLD_PAPER_FACTS], "version")
    or class_path:match("/intermediary/([^/]+)/")
    or class_path:match("/hashed/([^/]+)/")
    or (contents[BUNDLED] or ""):match("^%x+\t(%d[^\t]*)\t")
    or files.stem_of(path):match("%f[%d]1%.%d+%.?%d*")
  return game and (game:gsub("%.$", "")),
    math.type(facts.java_version) and math.tointeger(facts.java_version)
end

---@param path string
---@return ServerJar? jar nil if it is neither a server nor an installer
---@return string? problem
return function(path)
  local jar, problem = archive.load(path, WANTED)
  local main_class = jar and attribute(jar.contents[MANIFEST], "Main-Class") or ""
  if not jar or main_class == "" then
    return nil, problem
  end
  local loader = loader_of(main_class, jar.contents)
  if not loader then
    return text.contains(main_class, ".installer.") and {} or as_minestom(path, jar.contents)
  end
  local game_version, java_version = versions_of(path, jar.contents)
  return { loader = loader, gameVersion = game_version, javaVersion = java_version }
end
