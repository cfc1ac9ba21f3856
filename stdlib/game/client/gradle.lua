-- The client that a mod's Gradle project runs, in that project's own game folder.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local folder = require "mcrun.game.client.folder"
local mods = require "mcrun.game.mods"
local platform = require "mcrun.core.platform"
local proxy = require "mcrun.game.client.proxy"
local settings = require "mcrun.game.client.settings"
local tables = require "mcrun.core.tables"
local tool_options = require "mcrun.game.tool_options"

local gradle = {}

---Where the loaders' Gradle plugins run a client; the last is also the default.
local RUN_FOLDERS = { "runs/client", "run/client", "run" }
---What a project is built from.
local SOURCES = {
  "src",
  "build.gradle",
  "build.gradle.kts",
  "settings.gradle",
  "settings.gradle.kts",
  "gradle.properties",
  "gradle/libs.versions.toml",
}

---@param instance Instance
---@param client ClientSettings
---@return Installation
function gradle.find(instance, client)
  local game_folder
  for _, name in ipairs(RUN_FOLDERS) do
    game_folder = files.join(client.project, name)
    if files.kind(game_folder) then
      break
    end
  end
  return { loader = settings.loader_of(instance, client), folder = client.gameDir or game_folder }
end

---A subproject has no wrapper of its own.
---@param project string
---@return string? path
local function wrapper_of(project)
  local above = project
  while not files.kind(files.join(above, platform.GRADLE_WRAPPER)) do
    local is_top = files.kind(above .. "/settings.gradle")
      or files.kind(above .. "/settings.gradle.kts")
    if is_top or above == files.folder_of(above) then
      return nil
    end
    above = files.folder_of(above)
  end
  return files.join(above, platform.GRADLE_WRAPPER)
end

---@param project string
---@return string[]? command that takes a task; nil without a wrapper
function gradle.command(project)
  local wrapper = wrapper_of(project)
  return wrapper and tables.joined(platform.script(wrapper), { "--no-daemon", "--console=plain" })
end

---A mod for several loaders has most of its code in another project of the same build.
---@param setup ClientSetup
---@return string[] paths without the configs and options that the game writes itself
function gradle.sources(setup)
  local own = setup.client.project --[[@as string]]
  local wrapper = wrapper_of(own)
  local top = wrapper and files.folder_of(wrapper) or own
  local projects, paths = { own, top }, { files.join(setup.folder, "mods") }
  for _, name in ipairs(files.list(top) or {}) do
    local path = files.join(top, name)
    projects[#projects + 1] = files.kind(path) == "folder" and path or nil
  end
  for _, project in ipairs(projects) do
    for _, name in ipairs(SOURCES) do
      paths[#paths + 1] = files.join(project, name)
    end
  end
  return paths
end

---@param setup ClientSetup
---@param report Report
function gradle.check(setup, report)
  local client = setup.client
  local wrapper = files.kind(client.project) and wrapper_of(client.project)
  if not wrapper then
    local fix = "set the client's project to a Gradle project, or its mode to bot or standalone"
    report(("there is no %s in %s"):format(platform.GRADLE_WRAPPER, client.project), fix, true)
  elseif not platform.is_windows and (files.read(wrapper) or ""):find("^[^\n]*\r\n") then
    report(wrapper .. " has Windows line ends, which no shell runs", "save it with LF", true)
  end
  if client.files or client.options then
    local problem =
      "a Gradle client works in place, so mcrun sets neither its files nor its options"
    report(problem, "make those changes in " .. setup.folder, true)
  end
  proxy.options(setup.instance)
end

---@param setup ClientSetup
---@param launch ClientLaunch
---@param game Game
---@return ClientLaunch
function gradle.launch(setup, launch, game)
  local client, game_folder = setup.client, setup.folder --[[@as string]]
  launch.command = tables.joined(gradle.command(client.project), { client.task }, client.args)
  tool_options.add(launch.environment, proxy.options(setup.instance))
  local java = client.javaExe and files.real_path(client.javaExe)
  if java then
    launch.environment.JAVA_HOME = files.folder_of(files.folder_of(java))
  end

  if setup.mods[1] then
    errors.need("make " .. game_folder, files.make_folders(game_folder))
  end
  game:at_end(mods.lend(setup.mods, game_folder, setup.loader))
  launch.world = folder.add_world(client, game_folder, game_folder)
  launch.scratch = launch.world and ("%s/saves/%s"):format(game_folder, launch.world)
  launch.folder, launch.game_folder = client.project, game_folder
  return launch
end

return gradle
