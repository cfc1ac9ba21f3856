-- How an instance's server is launched: in a disposable copy, or in place by the user's own command.
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"
local java = require "mcrun.game.java"
local ports = require "mcrun.core.ports"
local secrets = require "mcrun.core.secrets"
local server_folder = require "mcrun.game.server_folder"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local tool_options = require "mcrun.game.tool_options"
local workspace = require "mcrun.game.workspace"

local server = {}

local JAVA_OPTIONS = {
  "-Dfile.encoding=UTF-8",
  "-Dstdin.encoding=UTF-8",
  "-Dstdout.encoding=UTF-8",
  "-Dstderr.encoding=UTF-8",
  "-Dsun.net.httpserver.nodelay=true",
}

---Paper logs a plugin's refusal in red only if it believes in a terminal, and nothing else tells it.
local IN_COLOUR = { "-Dnet.kyori.ansi.colorLevel=indexed16" }
local PLUGIN_OPTIONS = { paper = IN_COLOUR, folia = IN_COLOUR }

---Until then the game's classes and members were obfuscated.
local FIRST_YEAR_WITH_NAMES = 26

local AGENT_IS_OFF = {
  pattern = "mcrun probe is off: ",
  problem = "cannot be driven by mcrun's agent, for the reason in its log; use --driver console",
}

---@class ServerProbe
---@field kind "agent"|"mod"
---@field url string
---@field token string

---@class ServerLaunch: Launch
---@field port integer
---@field console? table what the console driver learnt at the start
---@field password? string a service's

---@param member Member
---@return boolean
local function has_probe_mod(member)
  for _, mod in ipairs(member.mods) do
    if mod.id == "mcdev_probe" then
      return true
    end
  end
  for _, name in ipairs(files.list(files.join(member.instance.dir, "mods")) or {}) do
    if name:lower():find("^mcdev.probe.*%.jar$") then
      return true
    end
  end
  return false
end

---@param member Member
---@return string? reason
local function why_no_agent(member)
  local version = member.instance.gameVersion
  if member.instance.loader == "folia" then
    return "mcrun's agent does not work on Folia, where no one thread owns the world"
  elseif not version and member.driver ~= "probe" then
    return "mcrun's agent needs Minecraft 26.1 or later, and the instance has no gameVersion"
  elseif version and (tonumber(version:match("^(%d+)%.")) or 0) < FIRST_YEAR_WITH_NAMES then
    return "mcrun's agent needs Minecraft 26.1 or later, and this is " .. version
  end
end

---@param member Member
---@return "agent"|"mod"|nil probe nil for the console
---@return string? reason for the console, unless the user chose it
local function probe_of(member)
  if member.driver == "console" then
    return nil
  elseif member.instance.loader == "minestom" then
    return "agent"
  elseif has_probe_mod(member) then
    return "mod"
  end
  local reason = why_no_agent(member)
  if reason and member.driver == "probe" then
    local message = "%s: the probe driver needs the mcdev_probe mod here, since %s; set probeJar"
    errors.raise("unsupported", message, member.instance.name, reason)
  end
  return not reason and "agent" or nil, reason
end

---Whether a server of Mojang's will be reached through the name table.
---@param member Member
---@return boolean
function server.uses_names(member)
  return member.instance.loader ~= "minestom" and probe_of(member) == "agent"
end

---Decided before anything starts, since a client's probe may call the server's.
---@param member Member
---@return ServerProbe? probe nil for the console
function server.new_probe(member)
  local kind = probe_of(member)
  return kind
    and { kind = kind, url = "http://127.0.0.1:" .. ports.take(), token = secrets.new_token() }
end

---@return string path
function server.agent_jar()
  local agent = files.join(instances.share_folder(), "mcrun-probe.jar")
  errors.need("find " .. agent, files.kind(agent), "'make sandbox' builds it")
  return agent
end

---The token goes into the environment, never into a command line, which other users can read.
---@param probe ServerProbe
---@param variables table<string, string|false>
---@return string[] options for Java
local function add_probe(probe, variables)
  local port = probe.url:match("%d+$")
  if probe.kind == "mod" then
    tool_options.add(
      variables,
      { "-Dmcdev.probe.port=" .. port, "-Dmcdev.probe.token=" .. probe.token }
    )
    return {}
  end
  variables.MCRUN_PROBE_PORT, variables.MCRUN_PROBE_TOKEN = port, probe.token
  return { "-javaagent:" .. server.agent_jar() }
end

---@param instance Instance
---@param options string[] for Java
---@return string[]
local function java_command(instance, options)
  local program = instance.javaExe or java.find(instance.javaVersion, instance.newestJava)
  return tables.joined({ program }, options, instance.args)
end

---@param game Game
---@param member Member
---@return ServerLaunch
function server.launch(game, member)
  local instance, probe = member.instance, member.probe
  local start = instance.start
  local launch = {
    environment = {},
    probe = probe,
    ready = instance.ready or not probe and require("mcrun.drivers.console").READY or nil,
    stop = "input",
    start_seconds = instance.startTimeoutSec,
    stop_seconds = instance.stopTimeoutSec,
  }
  for _, variables in ipairs { instance.env or {}, start and start.env } do
    for _, variable in ipairs(variables) do
      launch.environment[variable.key] = variable.value
    end
  end
  local options = probe and add_probe(probe, launch.environment) or {}
  tables.append(options, JAVA_OPTIONS)
  tables.append(options, PLUGIN_OPTIONS[instance.loader])
  local _, reason = probe_of(member)
  if reason then
    timeline.emit {
      kind = "note",
      message = ("%s is driven through its console: %s"):format(member.id, reason),
    }
  elseif server.uses_names(member) then
    launch.too_late, launch.environment.MCRUN_PROBE_LATE = AGENT_IS_OFF, start and "1"
  end

  if start then
    tool_options.add(launch.environment, options)
    launch.command = { start.exe, table.unpack(start.args or {}) }
    launch.folder, launch.port =
      instance.dir, server_folder.use_in_place(member, game.programs.warm ~= nil)
    game:at_end(require("mcrun.game.mods").lend(member.mods, instance.dir, instance.loader))
    return launch
  end
  launch.command, launch.port = java_command(instance, options), member.port
  return workspace.fill(function(folder)
    server_folder.copy(member, folder)
    launch.folder, launch.scratch = folder, folder
    if game.network then
      game.network:wire(member, launch)
    end
    return launch
  end)
end

---@param member Member
---@param side Side
---@return string? pack of the run's, the first that is not enabled
---@return string? enabled what the game lists
function server.missing_datapack(member, side)
  local enabled = member.datapacks[1] and calls.command(side, "datapack list enabled")
  for _, pack in ipairs(member.datapacks) do
    if enabled.outcome == "invalid" then
      errors.raise("unsupported", "this server has no data packs, so it did not load %s", pack)
    elseif not text.contains(enabled.output, ("[file/%s ("):format(files.name_of(pack))) then
      return pack, enabled.output
    end
  end
end

---A test must not pass on a game that has left out what it is meant to test.
---@param member Member
---@param side Side
---@param program Program
function server.confirm_additions(member, side, program)
  if member.mods[1] then
    require("mcrun.game.mods").confirm_loaded(
      member.mods,
      side,
      program.output,
      program.launch.folder
    )
  end
  local pack, enabled = server.missing_datapack(member, side)
  if pack then
    local message = ("the server did not load the data pack %s: %s"):format(pack, enabled)
    error(errors.new("environment", message, { log = program.output:tail() }))
  end
end

return server
