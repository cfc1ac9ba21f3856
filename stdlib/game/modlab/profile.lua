-- Makes a disposable game folder from a runtime manifest, out of exactly the files that it pins.
local Control = require "mcrun.drivers.modlab.control"
local argument_file = require "mcrun.game.modlab.argument_file"
local doctor = require "mcrun.game.modlab.doctor"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local jar = require "mcrun.game.mods.jar"
local java = require "mcrun.game.java"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local secrets = require "mcrun.core.secrets"
local text = require "mcrun.core.text"
local workspace = require "mcrun.game.workspace"

local profile = {}

local need = doctor.need

local OLDEST_JAVA = 21
local MOST_ARGUMENTS = 512
local SHORTEST_REAL_TOKEN = 16
local MAIN_CLASS = "net.fabricmc.loader.impl.launch.knot.KnotClient"
local CLASSPATH_OPTIONS = { ["-cp"] = true, ["-classpath"] = true, ["--class-path"] = true }
local REPLACED = { "--gameDir", "--quickPlayPath", "--quickPlaySingleplayer" }
local DEVELOPMENT_OPTION =
  [[^-D(?:fabric\.development|fabric\.remapClasspathFile|mixin\.env\.remapRefMap)=]]
local DEVELOPMENT_PATH = [[(?i)/(?:build/classes|build/resources|run/mods|src|test)/]]
local OPTIONS = [[
onboardAccessibility:false
pauseOnLostFocus:false
guiScale:2
maxFps:30
enableVsync:false
renderDistance:4
simulationDistance:5
]]

---@param classpath string
---@param path string of the file that has it
local function check_classpath(classpath, path)
  local has_loader = false
  for written in classpath:gmatch(classpath:find("^/") and "[^:]+" or "[^;]+") do
    local entry = written:gsub("\\", "/")
    local is_packaged = files.is_absolute(entry)
      and entry:lower():find("%.jar$")
      and not re.find(entry, DEVELOPMENT_PATH)
    need(is_packaged, "%s: %s is no absolute path of a packaged jar", path, written)
    has_loader = has_loader or text.starts_with(files.name_of(entry), "fabric-loader-")
  end
  need(has_loader, "%s: the classpath has no fabric-loader jar", path)
end

---Reads `launcher_args`, and refuses what would not start a packaged game.
---@param content string
---@param path string
---@return string[] words
function profile.read_arguments(content, path)
  local words, classpaths, mains = {}, {}, 0
  for line in content:gmatch("[^\r\n]*[^%s][^\r\n]*") do
    local word = json.parse(line)
    need(#words < MOST_ARGUMENTS, "%s has more than %d arguments", path, MOST_ARGUMENTS)
    local is_word = type(word) == "string" and not word:find("[\0\r\n]")
    need(is_word, "%s: argument %d is no JSON string of one line", path, #words + 1)
    need(not word:find("^@"), "%s names a further file, %s", path, word)
    need(not re.find(word, DEVELOPMENT_OPTION), "%s: %s is for a development run", path, word)
    classpaths[#classpaths + 1] = CLASSPATH_OPTIONS[words[#words]] and word or nil
    words[#words + 1], mains = word, mains + (word == MAIN_CLASS and 1 or 0)
  end
  need(mains == 1, "%s must name %s once", path, MAIN_CLASS)
  need(#classpaths == 1, "%s must have one classpath", path)
  check_classpath(classpaths[1], path)
  for _, option in ipairs(REPLACED) do
    need(argument_file.value_of(words, option), "%s must have %s once, with a value", path, option)
  end
  return words
end

---@param seed string
local function check_seed(seed)
  need(files.kind(files.join(seed, "level.dat")), "the seed_save %s has no level.dat", seed)
  workspace.refuse_if_open(seed)
  local folder, below = files.real_path(seed) or seed, nil
  while folder ~= below do
    local doubt = Control.doubt_about(folder)
    need(not doubt, "%s", doubt)
    folder, below = files.folder_of(folder), folder
  end
end

---Checks all that the manifest pins, and changes nothing.
---@param manifest RuntimeManifest
---@return string[] arguments for Java
function profile.verify(manifest)
  local major = java.version_of(manifest.java_exe)
  need(
    major and major >= OLDEST_JAVA,
    "java_exe, %s, is no Java %d or later",
    manifest.java_exe,
    OLDEST_JAVA
  )
  for _, pinned in ipairs(manifest.mods) do
    doctor.check_hash(pinned.path, pinned.sha256)
    local mod = jar.read(pinned.path, "fabric") or {}
    local is_same = mod.id == pinned.mod_id and mod.version == pinned.mod_version
    need(is_same, "%s is not the Fabric mod %s %s", pinned.path, pinned.mod_id, pinned.mod_version)
    need(
      pinned.sha256 ~= doctor.UPSTREAM_SHA256,
      "%s is the stock bridge; use Mod Lab's hardened build",
      pinned.path
    )
  end
  check_seed(manifest.seed_save)
  doctor.check_hash(manifest.launcher_args, manifest.launcher_args_sha256)
  return profile.read_arguments(files.read_text(manifest.launcher_args), manifest.launcher_args)
end

---@param path string
---@param content string
local function write(path, content)
  errors.need("write " .. path, files.write(path, content))
end

---Fills `folder` with game/ and java.args.
---@param manifest RuntimeManifest
---@param folder string
function profile.prepare(manifest, folder)
  local words, game = profile.verify(manifest), folder .. "/game"
  local world = ("%s/saves/%s"):format(game, manifest.fixture_id)
  workspace.copy_save(manifest.seed_save, world)
  local marker =
    { schema_version = 1, fixture_id = manifest.fixture_id, world_name = manifest.world_name }
  write(files.join(world, doctor.FIXTURE_MARKER), json.encode(marker))
  for _, pinned in ipairs(manifest.mods) do
    local copy = ("%s/mods/%s"):format(game, files.name_of(pinned.path))
    workspace.add(files.real_path(pinned.path) or pinned.path, copy)
    doctor.check_hash(copy, pinned.sha256)
    doctor.pin(
      pinned.role,
      copy,
      pinned.sha256,
      { id = pinned.mod_id, version = pinned.mod_version }
    )
  end
  for index, value in ipairs { game, folder .. "/quickPlay.json", manifest.fixture_id } do
    words[assert(argument_file.value_of(words, REPLACED[index]))] = value
  end
  local account_token = words[argument_file.value_of(words, "--accessToken")] or ""
  if #account_token >= SHORTEST_REAL_TOKEN then
    secrets.add(account_token)
  end
  write(game .. "/options.txt", OPTIONS)
  write(folder .. "/java.args", argument_file.write(words))
end

return profile
