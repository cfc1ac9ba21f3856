-- How a real client is made to answer: by the mcdev_probe mod if it has that, else by our agent.
local files = require "mcrun.core.files"
local mods = require "mcrun.game.mods"
local names = require "mcrun.game.names"
local ports = require "mcrun.core.ports"
local secrets = require "mcrun.core.secrets"
local server = require "mcrun.game.server"
local startup = require "mcrun.game.startup"
local text = require "mcrun.core.text"
local tool_options = require "mcrun.game.tool_options"

local probe = {}

local MOD_ID = "mcdev_probe"
local ADVICE = "put MCModsDevBridge's mcdev_probe jar for %s into the client's mods/, "
  .. "or name it as the client's probeJar"

---The game logs its texture atlases just before it shows its menu, and the mod listens by then.
local LOADED = [[Created: \d+x\d+x\d+ \S+-atlas]]
local AGENT_IS_OFF = "mcrun probe is off: "

---Its version file may have any name, but 26.1 is the first to ask for this Java.
local JAVA_OF_26_1 = 25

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

---A program without a game folder cannot be looked into, so any loader is taken to have the mod.
---@param setup ClientSetup
---@return boolean
local function has_mod(setup)
  if setup.loader == "vanilla" then
    return false
  end
  return not setup.folder
    or is_among(setup.mods)
    or setup.client.mode == "gradle" and is_part_of(setup.client.project)
    or setup.loader ~= nil and is_among(mods.installed(setup.folder, setup.loader))
end

---@param setup ClientSetup
---@return string? version if it is known to be one whose names are obfuscated
local function older_version(setup)
  if setup.version then
    return (setup.version.java or 0) < JAVA_OF_26_1 and setup.version.id or nil
  end
  local properties = setup.client.mode == "gradle"
    and files.read(files.join(setup.client.project, "gradle.properties"))
  local version = properties and properties:match("minecraft_version[ \t]*=[ \t]*(%S+)")
    or setup.instance.gameVersion
  return version and text.starts_with(version, "1.") and version or nil
end

---@param setup ClientSetup
---@return string
local function way_out(setup)
  local advice = ADVICE:format(setup.loader ~= "vanilla" and setup.loader or "its loader")
  return setup.loader ~= "vanilla" and advice
    or "use the bot, or name a version with Fabric, Forge or NeoForge and " .. advice
end

---@param setup ClientSetup
---@return Finding?
function probe.problem(setup)
  local version = not has_mod(setup) and older_version(setup)
  local problem = "mcrun's agent needs Minecraft 26.1 or later, so %s is driven through the "
    .. "mcdev_probe mod, which is not in its mods/"
  return version and { problem = problem:format(version), fix = way_out(setup), is_fatal = true }
    or nil
end

---Looks into the game's jar, which takes a JVM and so is left to the doctor.
---@param setup ClientSetup
---@return Finding[]
function probe.missing_names(setup)
  local jar = setup.version and setup.version.jar
  local is_checked = jar and files.kind(jar) and not has_mod(setup) and not older_version(setup)
  return is_checked and names.problems("client", { jar }, setup.client.javaExe) or {}
end

---@param port integer
---@param token string
---@return {url: string, token: string}
local function address(port, token)
  return { url = "http://127.0.0.1:" .. port, token = token }
end

---@param launch ClientLaunch
---@param setup ClientSetup
---@param partner? ServerProbe the mod calls a server's mod with its own token
local function add_mod(launch, setup, partner)
  partner = partner and partner.kind == "mod" and partner or nil
  local port, token = ports.take(), partner and partner.token or secrets.new_token()
  tool_options.add(launch.environment, {
    "-Dmcdev.probe.client.port=" .. port,
    "-Dmcdev.probe.token=" .. token,
    "-Dsun.net.httpserver.nodelay=true",
    -- By default the mod would send the token to whatever listens on its usual port.
    "-Dmcdev.probe.server.url=" .. (partner and partner.url or "http://127.0.0.1:0"),
  })
  launch.probe = address(port, token)
  launch.too_late =
    { pattern = LOADED, problem = "has loaded, but no probe answers in it; " .. way_out(setup) }
end

---@param launch ClientLaunch
---@param setup ClientSetup
local function add_agent(launch, setup)
  local variables, port, token = launch.environment, ports.take(), secrets.new_token()
  local server_port = setup.client.world and ports.take()
  tool_options.add(variables, { "-javaagent:" .. server.agent_jar() })
  variables.MCRUN_PROBE_CLIENT_PORT, variables.MCRUN_PROBE_TOKEN = tostring(port), token
  variables.MCRUN_PROBE_PORT = server_port and tostring(server_port) or false
  -- Gradle's own JVMs get the agent too, and must leave the ports to the game.
  variables.MCRUN_PROBE_LATE = "1"
  launch.probe = address(port, token)
  launch.server_probe = server_port and address(server_port, token) or nil
  launch.too_late = {
    pattern = LOADED .. "|" .. AGENT_IS_OFF,
    problem = "has loaded, but no probe answers in it, as mcrun's agent cannot attach; "
      .. way_out(setup),
  }
end

---Gives a launch its probe, on a free port. The token goes into the environment, never into a
---command line, which other users can read.
---@param launch ClientLaunch
---@param setup ClientSetup
---@param partner? ServerProbe that of the server which it will join
function probe.add_to(launch, setup, partner)
  launch.stop = "quit"
  if has_mod(setup) then
    add_mod(launch, setup, partner)
  else
    add_agent(launch, setup)
  end
end

---@param client ClientSettings
---@return {url: string, token: string} probe of a client that someone else started
function probe.of_external(client)
  return address(client.probePort, startup.attach_token())
end

return probe
