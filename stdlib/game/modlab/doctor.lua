-- Whether the running client is the one that an identity describes. The files are looked at first,
-- then the process, and only then is anything sent. The first doubt ends it, as `unsupported`.
local Bridge = require "mcrun.drivers.modlab.bridge"
local argument_file = require "mcrun.game.modlab.argument_file"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local foreign = require "mcrun.host.foreign"
local jar = require "mcrun.game.mods.jar"
local json = require "mcrun.core.json"
local pins = require "mcrun.game.mods.pins"
local re = require "mcrun.core.re"
local secrets = require "mcrun.core.secrets"
local shelf = require "mcrun.game.mods.shelf"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local doctor = {
  FIXTURE_MARKER = ".mc-mod-lab-fixture.json",
  ---That of Minecraft Mod MCP 0.3.0 as it was released, which listens to anybody.
  UPSTREAM_SHA256 = "55aab04b1d7ac9203817e071cb83b6d6cf3da7164636867da33877750de64636",
}

---@class Failure
---@field is_final? boolean waiting for the game to finish starting will not cure it

local SHORTEST_TOKEN = 32
local MEBIBYTE = 1024 * 1024
local LOG_LEAD_SECONDS = 120
---File times and a process's start come from clocks of different grain.
local CLOCK_SLACK_SECONDS = 1
local JAVA_NAMES = { java = true, ["java.exe"] = true, ["javaw.exe"] = true }

---@generic T
---@param holds T
---@param format string
---@param ... any
---@return T
function doctor.need(holds, format, ...)
  return holds or error(errors.new("unsupported", format:format(...)))
end

local need = doctor.need

---@param path string
---@param most integer bytes
---@return string
local function head_of(path, most)
  local file <close> = io.open(path, "rb")
  return file and file:read(most) or ""
end

---@param path string
---@param folder string
---@return boolean
local function is_inside(path, folder)
  local real_folder = files.real_path(folder)
  return real_folder ~= nil and text.starts_with(files.real_path(path) or "", real_folder .. "/")
end

---@param path string
---@param pinned string
function doctor.check_hash(path, pinned)
  local actual = need(digest.of_file(path), "cannot read %s", path)
  need(actual == pinned:lower(), "the SHA-256 of %s is %s, and %s is pinned", path, actual, pinned)
end

---@param identity Identity
local function check_files(identity)
  for _, key in ipairs { "game_dir", "world_path", "launch_log", "bridge_jar" } do
    need(files.kind(identity[key]), "the identity's %s, %s, does not exist", key, identity[key])
  end
  local saves = files.join(identity.game_dir, "saves")
  need(is_inside(identity.world_path, saves), "the identity's world_path is not in %s", saves)
  need(
    is_inside(identity.launch_log, identity.game_dir),
    "the identity's launch_log is not in its game_dir"
  )
  local path = files.join(identity.world_path, doctor.FIXTURE_MARKER)
  need(files.kind(path), "there is no %s, so that world may be no disposable copy", path)
  local marker = json.read_file(path)
  marker = json.is_object(marker) and marker or {}
  local is_same = marker.fixture_id == identity.fixture_id
    and marker.world_name == identity.world_name
  need(is_same, "%s has another fixture_id or world_name than the identity", path)
  local upstream = doctor.UPSTREAM_SHA256
  need(
    identity.upstream_sha256:lower() == upstream,
    "upstream_sha256 is not that of the bridge's release 0.3.0"
  )
  need(
    identity.derivative_sha256:lower() ~= upstream,
    "bridge_jar is the stock bridge; use Mod Lab's hardened build"
  )
  doctor.check_hash(identity.bridge_jar, identity.derivative_sha256)
end

---@param path string
---@param started_at number
---@return string[] words
local function read_argument_file(path, started_at)
  local changed_at = files.is_absolute(path) and files.modified_at(path)
  need(changed_at, "the game's @%s is no file with an absolute path", path)
  need(
    changed_at <= started_at + CLOCK_SLACK_SECONDS,
    "%s has changed since the game started",
    path
  )
  local content = head_of(path, MEBIBYTE + 1)
  need(#content <= MEBIBYTE, "%s is larger than 1 MiB", path)
  return argument_file.read(content)
end

---@param pid integer
---@param started_at number
---@return string[] words with its one @file read in
local function arguments_of(pid, started_at)
  local words, has_file = {}, false
  for word in (foreign.command(pid) or ""):gmatch("([^\0]*)\0") do
    if text.starts_with(word, "@") then
      need(not has_file, "process %d has more than one @file", pid)
      has_file = true
      tables.append(words, read_argument_file(word:sub(2), started_at))
    else
      words[#words + 1] = word
    end
  end
  for _, word in ipairs(words) do
    need(
      not word:find("^@") and word ~= "--disable-@files",
      "process %d has nested or disabled @files",
      pid
    )
  end
  return words
end

---@param identity Identity
local function check_process(identity)
  local pid = identity.pid
  local process, problem = foreign.describe(pid)
  local started_at = need(process, "cannot look at process %d: %s", pid, problem).started_at
  local words = arguments_of(pid, started_at)
  need(JAVA_NAMES[(words[1] or ""):match("[^/\\]*$"):lower()], "process %d is not Java", pid)
  local folder = words[argument_file.value_of(words, "--gameDir")] or ""
  local is_same = files.is_absolute(folder)
    and files.real_path(folder) == files.real_path(identity.game_dir)
  need(is_same, "process %d does not have the identity's game_dir as its one --gameDir", pid)
  local log, version = identity.launch_log, identity.minecraft_version
  need(
    (files.modified_at(log) or 0) >= started_at - LOG_LEAD_SECONDS,
    "%s is older than process %d",
    log,
    pid
  )
  local greeting = ("Loading Minecraft %s with Fabric Loader"):format(version)
  need(text.contains(head_of(log, MEBIBYTE // 2), greeting), "%s does not say '%s'", log, greeting)
end

---Also before each step: a person can open another world at any time.
---@param identity Identity
---@param world table as get_world_info gave it
function doctor.check_world(identity, world)
  local name, path = world.world_name, world.world_path
  need(type(name) == "string", "the client is in no world")
  if name ~= identity.world_name then
    local message = ("the client is in the world '%s', not '%s'"):format(name, identity.world_name)
    error(errors.new("unsupported", message, { is_final = true }))
  end
  local is_same = type(path) == "string"
    and files.real_path(path) == files.real_path(identity.world_path)
  need(is_same, "the client's world is not the one at %s", identity.world_path)
  local mode = tostring(world.gametype):lower()
  need(
    mode == identity.expected_gamemode,
    "the world's game mode is %s, not %s",
    mode,
    identity.expected_gamemode
  )
end

---@param identity Identity
---@param player table as get_player_info gave it
function doctor.check_player(identity, player)
  need(type(player.name) == "string" and player.name:find("%S"), "the client's player has no name")
  local mode = tostring(player.gamemode):lower()
  need(
    mode == identity.expected_gamemode,
    "the player's game mode is %s, not %s",
    mode,
    identity.expected_gamemode
  )
end

---@param identity Identity
---@param bridge Bridge
---@return string player its name
local function check_bridge(identity, bridge)
  bridge:prove_guards()
  local status = bridge:ask("/api/status")
  local is_same = status.type == "minecraft-mod"
    and status.pid == identity.pid
    and status.port == identity.port
    and (status.loader == identity.loader or status.loader == "unknown")
  need(is_same, "the bridge's status does not fit the identity: %s", Bridge.quote(status))
  doctor.check_world(identity, bridge:command("get_world_info"))
  local player = bridge:command("get_player_info")
  doctor.check_player(identity, player)
  return player.name
end

---@param identity Identity
---@param token? string by default the user's
---@return {identity: Identity, bridge: Bridge, name: string} options for the driver
function doctor.examine(identity, token)
  token = token or os.getenv("MC_MOD_LAB_TOKEN") or ""
  check_files(identity)
  check_process(identity)
  local is_token = #token >= SHORTEST_TOKEN and not token:find("%c")
  need(is_token, "MC_MOD_LAB_TOKEN is not one line of 32 or more characters; set it to the game's")
  secrets.add(token)
  local bridge = Bridge.new(identity.pid, identity.port, token)
  local is_fine, result = xpcall(check_bridge, errors.catch, identity, bridge)
  if not is_fine then
    local failure = result --[[@as table]]
    local details = { is_final = failure.code == Bridge.UNSAFE }
    error(failure.status and errors.new("unsupported", failure.message, details) or failure)
  end
  return { identity = identity, bridge = bridge, name = result }
end

---@param role string
---@param path string
---@param sha256 string
---@param about? {id?: string, version?: string, note?: string}
function doctor.pin(role, path, sha256, about)
  local pin = { role = role, name = files.name_of(path), sha256 = sha256:lower() }
  pins.record(tables.merge(pin, about))
end

---Whether the game runs exactly this jar.
---@param identity Identity
---@param wanted {mod: string, version: string, sha256: string}
function doctor.check_artifact(identity, wanted)
  local id, version, found = wanted.mod, wanted.version, {}
  for _, name in ipairs(shelf.jars(identity.game_dir, identity.loader)) do
    local path = files.join(identity.game_dir, name)
    -- Its target says nothing of where it led when the game started.
    local is_link = files.real_path(path) ~= files.real_path(identity.game_dir) .. "/" .. name
    need(not is_link, "%s is a link, or in one; put a copy of the jar there", path)
    local mod, problem = jar.read(path, identity.loader)
    need(mod, "cannot tell which mod %s is: %s", name, problem)
    found[#found + 1] = mod and mod.id == id and mod or nil
  end
  need(#found == 1, "%d jars in the game's mods folder are '%s', and one must be", #found, id)
  local path = found[1].path
  need(found[1].version == version, "%s is version %s, not %s", path, found[1].version, version)
  doctor.check_hash(path, wanted.sha256)
  local process = need(foreign.describe(identity.pid), "the game has ended") --[[@as table]]
  local is_older = (files.modified_at(path) or math.huge)
    <= process.started_at + CLOCK_SLACK_SECONDS
  need(
    is_older,
    "%s has changed since the game started, so the game runs another; start it again",
    path
  )
  local listed = ([[(?m)^\s*-\s+%s\s+%s(?:\s|$)]]):format(re.escape(id), re.escape(version))
  local log = text.valid(head_of(identity.launch_log, MEBIBYTE))
  need(re.find(log, listed), "%s does not list %s %s as loaded", identity.launch_log, id, version)
  doctor.pin("target", path, wanted.sha256, { id = id, version = version })
end

return doctor
