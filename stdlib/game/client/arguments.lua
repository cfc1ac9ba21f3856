-- The Java arguments that start an installed version, as a launcher would give them.
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local platform = require "mcrun.core.platform"
local text = require "mcrun.core.text"

local arguments = {}

local SEPARATOR = platform.LIST_SEPARATOR
local LIBRARY_PATH = "-Djava.library.path="

---@class Session
---@field username string
---@field game_folder string
---@field natives string unpacked by us, and shared
---@field own_natives string where the game unpacks more, which two must not do in one place

---The version 3 UUID that a server in offline mode gives the player.
---@param name string
---@return string hex
local function offline_uuid(name)
  local bytes = { digest.md5("OfflinePlayer:" .. name):byte(1, -1) }
  bytes[7], bytes[9] = bytes[7] & 0x0F | 0x30, bytes[9] & 0x3F | 0x80
  return text.to_hex(string.char(table.unpack(bytes)))
end

---@param version Version
---@return string
local function class_path(version)
  local paths = {}
  for _, library in ipairs(version.libraries) do
    paths[#paths + 1] = not library.is_native and library.path or nil
  end
  paths[#paths + 1] = version.jar
  if text.contains(version.root, SEPARATOR) then
    local message = "Java cannot load classes from %s, because of the '%s' in it"
    errors.raise("environment", message, version.root, SEPARATOR)
  end
  return table.concat(paths, SEPARATOR)
end

---@param version Version
---@param session Session
---@return table<string, string>
local function placeholders(version, session)
  local assets = version.assets or "legacy"
  return {
    auth_player_name = session.username,
    auth_uuid = offline_uuid(session.username),
    auth_access_token = "0",
    auth_session = "0",
    auth_xuid = "",
    clientid = "",
    user_type = "legacy",
    user_properties = "{}",
    version_name = version.id,
    version_type = version.type or "release",
    game_directory = session.game_folder,
    assets_root = version.root .. "/assets",
    assets_index_name = assets,
    game_assets = version.root .. "/assets/virtual/" .. assets,
    launcher_name = "mcrun",
    launcher_version = require "mcrun.version",
    library_directory = version.root .. "/libraries",
    libraries_directory = version.root .. "/libraries",
    primary_jar = version.jar,
    primary_jar_name = files.name_of(version.jar),
    classpath = class_path(version),
    classpath_separator = SEPARATOR,
  }
end

---@param version Version
---@param session Session
---@return string[] jvm the options
---@return string[] game the main class and what follows it
function arguments.of(version, session)
  local values = placeholders(version, session)
  local function fill(argument)
    local is_read_only = text.starts_with(argument, LIBRARY_PATH)
    values.natives_directory = is_read_only and session.natives or session.own_natives
    return (
      argument:gsub("%${(.-)}", function(name)
        local message = "the version %s uses ${%s}, which mcrun has no value for"
        return values[name] or errors.raise("environment", message, version.id, name)
      end)
    )
  end
  local jvm, game = {}, { version.main_class }
  for index, argument in ipairs(version.game) do
    game[index + 1] = fill(argument)
  end
  -- Forge and NeoForge keep the game's jar off their module path by this name.
  values.version_name = files.stem_of(version.jar)
  for index, argument in ipairs(version.jvm) do
    jvm[index] = fill(argument)
  end
  return jvm, game
end

return arguments
