-- Mod Lab's identity file, which names a running client, and its runtime manifest, which says how to
-- start one. Only their form is checked here; what they claim is checked before a run.
local files = require "mcrun.core.files"
local rules = require "mcrun.game.modlab.rules"
local schema = require "mcrun.core.schema"

local MOST_GROUP_MB = 3800
local MOST_MODS = 32

---@class Identity
---@field minecraft_version string
---@field loader string
---@field pid integer
---@field port integer
---@field world_name string
---@field fixture_id string
---@field expected_gamemode string
---@field game_dir string
---@field world_path string
---@field launch_log string
---@field bridge_jar string
---@field upstream_sha256 string
---@field derivative_sha256 string
---@field bridge_classification? string
---@field tracked_pids integer[]
---@field max_group_mb number
---@field min_capture_width integer
---@field min_capture_height integer

---@class PinnedMod
---@field role "target"|"bridge"|"dependency"
---@field path string
---@field sha256 string
---@field mod_id string
---@field mod_version string

---@class RuntimeManifest
---@field java_exe string
---@field launcher_args string
---@field launcher_args_sha256 string
---@field seed_save string
---@field fixture_id string
---@field world_name string
---@field expected_gamemode string
---@field bridge_classification string
---@field mods PinnedMod[]

---@class Instance
---@field modlab? {identity?: Identity, manifest?: RuntimeManifest}

local PID = rules.integer(1, 0x7FFFFFFF)
local PIXELS = rules.integer(1, 65535)
local GAMEMODE = schema.choice("creative", "survival", "adventure", "spectator")
local CLASSIFICATION = schema.choice("public_reviewed", "private_diagnostic")

---@param document table
---@param file string
---@param path Rule
---@return Identity
local function read_identity(document, file, path)
  local identity = rules.record({
    schema_version = rules.integer(1, 1),
    minecraft_version = schema.choice("1.21.1"),
    loader = schema.choice("fabric"),
    bridge_release = schema.choice("0.3.0"),
    pid = PID,
    port = rules.integer(1, 65535),
    world_name = rules.words,
    fixture_id = rules.id,
    expected_gamemode = GAMEMODE,
    game_dir = path,
    world_path = path,
    launch_log = path,
    bridge_jar = path,
    upstream_sha256 = schema.string,
    derivative_sha256 = schema.string,
    tracked_pids = schema.list(PID),
    max_group_mb = schema.number(1, MOST_GROUP_MB),
    min_capture_width = PIXELS,
    min_capture_height = PIXELS,
  }, { informational_pids = schema.list(PID), bridge_classification = CLASSIFICATION })(
    document,
    file
  )
  for _, pid in ipairs(identity.tracked_pids) do
    if pid == identity.pid then
      return identity
    end
  end
  error(
    schema.refuse(file .. ", tracked_pids", "the game's pid, %d, is not among them", identity.pid)
  )
end

---@param document table
---@param file string
---@param path Rule
---@return RuntimeManifest
local function read_manifest(document, file, path)
  local mod = rules.record {
    role = schema.choice("target", "bridge", "dependency"),
    path = path,
    sha256 = rules.hash,
    mod_id = rules.name,
    mod_version = rules.words,
  }
  local manifest = rules.record {
    schema_version = rules.integer(1, 1),
    java_exe = path,
    launcher_args = path,
    launcher_args_sha256 = rules.hash,
    seed_save = path,
    fixture_id = rules.id,
    world_name = rules.words,
    expected_gamemode = GAMEMODE,
    bridge_classification = CLASSIFICATION,
    mods = rules.list(mod, 2, MOST_MODS),
  }(document, file)
  local taken = {}
  for _, each in ipairs(manifest.mods) do
    local claims =
      { "the id " .. each.mod_id, "the file name " .. files.name_of(each.path):lower() }
    claims[3] = each.role ~= "dependency" and "the role " .. each.role or nil
    for _, claim in ipairs(claims) do
      taken[claim] = not taken[claim] or schema.refuse(file .. ", mods", "two have %s", claim)
    end
  end
  if not (taken["the role target"] and taken["the role bridge"]) then
    schema.refuse(file .. ", mods", "one must be the target, and one the bridge")
  end
  return manifest
end

---@param document table which has a `schema_version`
---@param source string its text
---@param path string as it was named
---@return Instance
return function(document, source, path)
  rules.refuse_repeated_keys(source, path)
  local file = files.real_path(path) or path
  local root, modlab = files.folder_of(file), {}
  if document.steps or document.action then
    schema.refuse(
      path,
      "this is a scenario of Mod Lab's; an instance is its identity file or runtime manifest"
    )
  elseif document.mods or document.launcher_args then
    modlab.manifest = read_manifest(document, path, schema.path(root))
  else
    modlab.identity = read_identity(document, path, schema.path(root))
  end
  local name = files.stem_of(path)
  return { name = name, file = file, root = root, side = "client", client = {}, modlab = modlab }
end
