-- How a real client is made to answer: by the mcdev_probe mod. Nothing else knows which probe it is.
local files = require "mcrun.core.files"
local mods = require "mcrun.game.mods"
local ports = require "mcrun.core.ports"
local secrets = require "mcrun.core.secrets"
local startup = require "mcrun.game.startup"
local text = require "mcrun.core.text"
local tool_options = require "mcrun.game.tool_options"

local probe = {}

local MOD_ID = "mcdev_probe"
local ADVICE = "put MCModsDevBridge's mcdev_probe jar for %s into the client's mods/, "
  .. "or name it as the client's probeJar"

---The game logs its texture atlases just before it shows its menu, and the mod listens by then.
local LOADED = [[Created: \d+x\d+x\d+ \S+-atlas]]

---Where a project says that it builds the mod, or depends on it.
local PROJECT_FILES = {
  "gradle.properties",
  "build.gradle",
  "build.gradle.kts",
  "src/main/resources/fabric.mod.json",
  "src/main/resources/META-INF/mods.toml",
}

---@param list Mod[]
---@return boolean
local function is_among(list)
  for _, mod in ipairs(list) do
    if mod.id == MOD_ID then
      return true
    end
  end
  return false
end

---@param project string
---@return boolean
local function is_part_of(project)
  for _, name in ipairs(PROJECT_FILES) do
    if text.contains(files.read(files.join(project, name)) or "", MOD_ID) then
      return true
    end
  end
  return false
end

---The instance's own probeJar is the server's, and fits only a client of the same loader.
---@param instance Instance
---@param client ClientSettings
---@param loader? string the client's
---@return string? path of the jar to add
function probe.jar(instance, client, loader)
  if client.mode == "gradle" and is_part_of(client.project) then
    return nil
  end
  return client.probeJar or (instance.loader or loader) == loader and instance.probeJar or nil
end

---@param mod Mod
---@return boolean
function probe.is_mod(mod)
  return is_among { mod }
end

---@param folder string the game's
---@param loader string
---@param added Mod[]
---@return Finding?
function probe.problem(folder, loader, added)
  if loader == "vanilla" then
    return {
      problem = "a real client is driven through the mcdev_probe mod, and this one loads no mods",
      fix = "name a version with Fabric, Forge or NeoForge, or use the bot",
      is_fatal = true,
    }
  elseif not is_among(added) and not is_among(mods.installed(folder, loader)) then
    local problem = "a real client is driven through the mcdev_probe mod, which is not in %s/mods"
    return { problem = problem:format(folder), fix = ADVICE:format(loader), is_fatal = true }
  end
end

---Gives a launch its probe, on a free port. The token goes into the environment, never into a
---command line, which other users can read.
---@param launch Launch
---@param loader? string
---@param server? {url: string, token: string} the mod calls that probe with its own token
function probe.add_to(launch, loader, server)
  local port, token = ports.take(), server and server.token or secrets.new_token()
  tool_options.add(launch.environment, {
    "-Dmcdev.probe.client.port=" .. port,
    "-Dmcdev.probe.token=" .. token,
    "-Dsun.net.httpserver.nodelay=true",
    -- By default the mod would send the token to whatever listens on its usual port.
    "-Dmcdev.probe.server.url=" .. (server and server.url or "http://127.0.0.1:0"),
  })
  launch.probe, launch.stop = { url = "http://127.0.0.1:" .. port, token = token }, "quit"
  launch.too_late = {
    pattern = LOADED,
    problem = "has loaded, but no probe answers in it; " .. ADVICE:format(loader or "its loader"),
  }
end

---@param client ClientSettings
---@return {url: string, token: string} probe of a client that someone else started
function probe.of_external(client)
  return { url = "http://127.0.0.1:" .. client.probePort, token = startup.attach_token() }
end

return probe
