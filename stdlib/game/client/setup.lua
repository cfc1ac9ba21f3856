-- What a real client will be made of, and what is wrong with that, found without starting it.
local display = require "mcrun.game.client.display"
local folder = require "mcrun.game.client.folder"
local mods = require "mcrun.game.mods"
local preparation = require "mcrun.game.preparation"
local probe = require "mcrun.game.client.probe"
local schema = require "mcrun.core.schema"
local settings = require "mcrun.game.client.settings"
local tool_options = require "mcrun.game.tool_options"

local setup = {}

local MODES = {
  standalone = require "mcrun.game.client.standalone",
  gradle = require "mcrun.game.client.gradle",
}

local ENCODINGS = { "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8" }

---@class Installation
---@field loader? string
---@field folder? string the user's game folder
---@field version? Version

---@class ClientSetup: Installation
---@field instance Instance
---@field client ClientSettings
---@field mods Mod[] added for the run, the probe among them

---@class ClientLaunch: Launch
---@field environment table<string, string|false>
---@field game_folder? string
---@field world? string its name in saves/
---@field server_probe? {url: string, token: string} of the server inside it, in that world

---@param instance Instance
---@param client ClientSettings
---@return Installation
function setup.find(instance, client)
  local mode = MODES[client.mode]
  return mode and mode.find(instance, client) or { loader = settings.loader_of(instance, client) }
end

---@param instance Instance
---@param client ClientSettings
---@param run_mods Mod[] those of the command line and the instance
---@return ClientSetup
function setup.of(instance, client, run_mods)
  local found = setup.find(instance, client) --[[@as ClientSetup]]
  local requests, has_probe = {}, false
  local function request(path)
    requests[#requests + 1] = path and { path = path, side = "client" }
  end
  for _, mod in ipairs(run_mods) do
    has_probe = has_probe or probe.is_mod(mod)
    request(mod.path)
  end
  for _, pattern in ipairs(client.mods or {}) do
    for _, path in ipairs(preparation.expand(pattern)) do
      request(path)
    end
  end
  if MODES[client.mode] and found.folder and not has_probe then
    request(probe.jar(instance, client, found.loader))
  end
  if requests[1] and not found.loader then
    schema.refuse(instance.file, "name the client's loader, so that mods can be added to it")
  end
  found.instance, found.client = instance, client
  found.mods = mods.assign(requests, { client = found.loader }).client
  return found
end

---@param planned ClientSetup
---@return Finding[]
function setup.problems(planned)
  local client, findings = planned.client, {}
  local function report(problem, fix, is_fatal)
    findings[#findings + 1] = { problem = problem, fix = fix, is_fatal = is_fatal }
  end
  if not MODES[client.mode] then
    if planned.mods[1] or client.world or client.files or client.options then
      local problem = "mcrun adds no mods, files, options or world to an external client"
      report(problem, "set those up yourself, or let mcrun start the client", true)
    end
    return findings
  end
  MODES[client.mode].check(planned, report)
  findings[#findings + 1] = probe.problem(planned)
  findings[#findings + 1] = planned.folder and folder.save_problem(client, planned.folder)
  findings[#findings + 1] = display.problem(client)
  return findings
end

---@param planned ClientSetup
---@return string[] paths whose change a running client would not notice
function setup.sources(planned)
  local client, mode = planned.client, MODES[planned.client.mode]
  local paths = mode and mode.sources(planned) or {}
  paths[#paths + 1] = planned.folder and folder.save(client, planned.folder)
  for _, mod in ipairs(planned.mods) do
    paths[#paths + 1] = mod.path
  end
  for _, file in ipairs(client.files or {}) do
    paths[#paths + 1] = file.value
  end
  return paths
end

---@param planned ClientSetup
---@param game Game
---@param environment table<string, string|false> for its display
---@return ClientLaunch
function setup.launch(planned, game, environment)
  local client = planned.client
  for _, variable in ipairs(client.env or {}) do
    environment[variable.key] = variable.value
  end
  local launch = {
    environment = environment,
    start_seconds = client.startTimeoutSec,
    stop_seconds = planned.instance.stopTimeoutSec,
  }
  tool_options.add(environment, ENCODINGS)
  if not planned.version then
    tool_options.add(environment, { client.heapMb and ("-Xmx%dM"):format(client.heapMb) })
    tool_options.add(environment, client.jvmArgs or {})
  end
  probe.add_to(launch, planned, game.members[1] and game.members[1].probe)
  return MODES[client.mode].launch(planned, launch, game)
end

return setup
