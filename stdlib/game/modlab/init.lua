-- The client of a Mod Lab instance: attached to by its identity, or started from its manifest.
local Control = require "mcrun.drivers.modlab.control"
local display = require "mcrun.game.client.display"
local doctor = require "mcrun.game.modlab.doctor"
local driver = require "mcrun.drivers.modlab"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local ports = require "mcrun.core.ports"
local profile = require "mcrun.game.modlab.profile"
local secrets = require "mcrun.core.secrets"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local timeline = require "mcrun.core.timeline"
local workspace = require "mcrun.game.workspace"

local modlab = {}

local START_SECONDS = 180
local STOP_SECONDS = 30
local RETRY_SECONDS = 0.25

---What a started game sees of the environment: what Mod Lab lets through, and the way to a display.
local INHERITED = {}
for name in
  ([[SYSTEMROOT WINDIR PATH TEMP TMP USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA COMSPEC HOME
    JAVA_HOME LANG LC_ALL LC_CTYPE DISPLAY XAUTHORITY WAYLAND_DISPLAY XDG_RUNTIME_DIR]]):gmatch(
    "%S+"
  )
do
  INHERITED[name] = true
end

---@param game Game
---@param manifest RuntimeManifest
---@return Launch
local function new_launch(game, manifest)
  return workspace.fill(function(folder)
    profile.prepare(manifest, folder)
    local port, environment = ports.take(), {}
    for name, value in pairs(system.environment()) do
      environment[name] = INHERITED[name:upper()] and value or false
    end
    local client = game.plan.instance.client --[[@as ClientSettings]]
    if display.is_needed(client) then
      local missing = display.problem(client)
      doctor.need(not missing, "%s", missing and missing.problem .. "; " .. missing.fix)
      tables.merge(environment, display.start(game, "client"))
    end
    environment.MC_MOD_LAB_TOKEN = secrets.new_token() .. secrets.new_token()
    environment.MC_MCP_PORT = tostring(port)
    return {
      command = { manifest.java_exe, ("@%s/java.args"):format(folder) },
      environment = environment,
      folder = folder .. "/game",
      scratch = folder,
      port = port,
      stop_seconds = STOP_SECONDS,
    }
  end)
end

---@param manifest RuntimeManifest
---@param program Program
---@return Identity
local function identity_of(manifest, program)
  local folder, pid = program.launch.folder, program.process.pid
  local identity = tables.merge({
    minecraft_version = "1.21.1",
    loader = "fabric",
    pid = pid,
    port = program.launch.port,
    game_dir = folder,
    world_path = ("%s/saves/%s"):format(folder, manifest.fixture_id),
    launch_log = folder .. "/logs/latest.log",
    upstream_sha256 = doctor.UPSTREAM_SHA256,
    tracked_pids = { pid },
    max_group_mb = 3800,
    min_capture_width = 640,
    min_capture_height = 360,
  }, manifest)
  for _, mod in ipairs(manifest.mods) do
    if mod.role == "bridge" then
      identity.bridge_jar = ("%s/mods/%s"):format(folder, files.name_of(mod.path))
      identity.derivative_sha256 = mod.sha256
    end
  end
  return identity
end

---A bridge that calls itself reviewed must refuse what is not on Mod Lab's list.
---@param bridge Bridge
local function prove_allowlist(bridge)
  for refusal, request in pairs {
    ["command is not in public allowlist"] = {
      cmd = "execute_command",
      params = { command = "list" },
    },
    ["invalid public request envelope"] = { cmd = "get_world_info", params = {}, command = "list" },
  } do
    local said = bridge:ask("/api/cmd", request).error
    doctor.need(said == refusal, "the bridge is not public_reviewed: it does not say '%s'", refusal)
  end
end

---@param game Game
---@param manifest RuntimeManifest
---@param side Side
---@return table options for the driver
local function launch(game, manifest, side)
  local program = game.programs:start("client", function()
    return new_launch(game, manifest)
  end, function(message, log)
    side:crashed(message, log)
  end)
  side.process, side.broken = program.process, nil
  local identity, deadline = identity_of(manifest, program), system.now() + START_SECONDS
  while true do
    local token = program.launch.environment.MC_MOD_LAB_TOKEN
    local is_ready, result = xpcall(doctor.examine, errors.catch, identity, token)
    if is_ready then
      return result
    end
    local failure = result --[[@as Failure]]
    if failure.kind ~= "unsupported" or failure.is_final or system.now() >= deadline then
      failure.log = program.output:tail()
      error(failure)
    end
    program.process:wait(RETRY_SECONDS)
  end
end

---Opens the game's one side, unless it is open.
---@param game Game
function modlab.start(game)
  local side = game:side_to_open("client", driver --[[@as Driver]])
  if not side then
    return
  end
  local given, began = game.plan.instance.modlab, system.now()
  ---@cast given -nil
  timeline.emit { kind = "starting", side = side.id }
  side:close()
  local manifest = given.manifest
  local examined = manifest and launch(game, manifest, side) or doctor.examine(given.identity)
  if manifest and manifest.bridge_classification == "public_reviewed" then
    prove_allowlist(examined.bridge)
  end
  side:open(examined)
  local identity = examined.identity
  local note = identity.bridge_classification or "unreviewed"
  doctor.pin("bridge", identity.bridge_jar, identity.derivative_sha256, { note = note })
  timeline.ready(side, began)
end

---Raises what would keep a run from starting.
---@param instance Instance
function modlab.examine(instance)
  local identity = instance.modlab.identity
  if not identity then
    profile.verify(instance.modlab.manifest)
    return
  end
  doctor.examine(identity)
  local objection = Control.doubt_about(identity.game_dir) or select(2, driver.weigh(identity))
  doctor.need(not objection, "%s", objection)
end

return modlab
