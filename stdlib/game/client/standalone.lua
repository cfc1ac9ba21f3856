-- A client that a launcher has installed, or that a command starts, in a copy of its game folder.
local arguments = require "mcrun.game.client.arguments"
local files = require "mcrun.core.files"
local folder = require "mcrun.game.client.folder"
local java = require "mcrun.game.java"
local mods = require "mcrun.game.mods"
local natives = require "mcrun.game.client.natives"
local schema = require "mcrun.core.schema"
local settings = require "mcrun.game.client.settings"
local tables = require "mcrun.core.tables"
local versions = require "mcrun.game.client.version"
local workspace = require "mcrun.game.workspace"

local standalone = {}

local HEAP_MB = 2048

---Launchers give a version a game folder of its own, use the version's, or share their own.
---@param version Version
---@return string
local function usual_folder(version)
  local own = ("%s/versions/%s"):format(version.root, version.id)
  if files.kind(own .. "/game") then
    return own .. "/game"
  end
  return (files.kind(own .. "/mods") or files.kind(own .. "/options.txt")) and own or version.root
end

---@param instance Instance
---@param client ClientSettings
---@return Installation
function standalone.find(instance, client)
  if client.version and client.root then
    local version = versions.read(client.root, client.version)
    local game_folder = client.gameDir or usual_folder(version)
    return { version = version, loader = client.loader or version.loader, folder = game_folder }
  elseif client.version or not client.exe then
    schema.refuse(instance.file, "a standalone client needs 'root' and 'version', or 'exe'")
  end
  return { loader = settings.loader_of(instance, client), folder = client.gameDir }
end

---@param setup ClientSetup
---@param report Report
function standalone.check(setup, report)
  local client, version = setup.client, setup.version
  if setup.folder and files.kind(setup.folder) ~= "folder" then
    report("the client's game folder " .. setup.folder .. " is missing", "correct gameDir", true)
  elseif not setup.folder and (setup.mods[1] or client.world or client.files or client.options) then
    local problem = "mods, files, options and a world need the client's game folder"
    report(problem, "name it as gameDir", true)
  end
  if not version then
    return
  end
  local repair = ("start %s once in its launcher; mcrun downloads nothing"):format(version.id)
  local missing = versions.missing_files(version)
  if missing[1] then
    report("the client lacks these files:\n  " .. table.concat(missing, "\n  "), repair, true)
  end
  local index = version.assets
    and ("%s/assets/indexes/%s.json"):format(version.root, version.assets)
  if index and not files.kind(index) then
    report(("without %s the client has no sounds, and only English"):format(index), repair)
  end
end

---@param setup ClientSetup
---@return string[] paths of what it is launched from, and of all that goes into its copy
function standalone.sources(setup)
  local paths = tables.joined({ setup.client.exe }, setup.version and setup.version.files)
  return tables.append(paths, setup.folder and folder.copied(setup.client, setup.folder))
end

---@param setup ClientSetup
---@param copy string
---@return string[]
local function version_command(setup, copy)
  local client, version = setup.client, setup.version --[[@as Version]]
  local own_natives = copy .. "/natives"
  local jvm, game = arguments.of(version, {
    username = client.username,
    game_folder = copy,
    natives = natives.folder(version) or own_natives,
    own_natives = own_natives,
  })
  local command =
    { client.javaExe or java.find(version.java), ("-Xmx%dM"):format(client.heapMb or HEAP_MB) }
  return tables.joined(command, jvm, client.jvmArgs, game, not client.exe and client.args or nil)
end

---@param setup ClientSetup
---@param game_folder string
---@return string[]
local function own_command(setup, game_folder)
  local client = setup.client
  local values = { game_directory = game_folder, auth_player_name = client.username }
  local command = { client.exe }
  for index, word in ipairs(client.args or {}) do
    local is_original = setup.folder and files.real_path(word) == files.real_path(setup.folder)
    command[index + 1] = is_original and files.is_absolute(word) and game_folder
      or word:gsub("%${(.-)}", values)
  end
  return command
end

---@param setup ClientSetup
---@param launch ClientLaunch
---@return ClientLaunch
function standalone.launch(setup, launch)
  if not setup.folder then
    launch.command, launch.folder = own_command(setup, setup.instance.root), setup.instance.root
    return launch
  end
  return workspace.fill(function(copy)
    folder.copy(setup.client, setup.folder, copy)
    mods.place(setup.mods, copy, setup.loader)
    launch.world = folder.add_world(setup.client, setup.folder, copy)
    launch.command = setup.version and version_command(setup, copy) or own_command(setup, copy)
    launch.folder, launch.scratch, launch.game_folder = copy, copy, copy
    return launch
  end)
end

return standalone
