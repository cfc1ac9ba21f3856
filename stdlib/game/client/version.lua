-- Reads a launcher's version file, and those it inherits from, as they apply to this machine.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local habits = require "mcrun.core.platform"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local schema = require "mcrun.core.schema"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local version = {}

local SYSTEM_NAMES = { Linux = "linux", Darwin = "osx" }
local ARCHITECTURES = { x86_64 = "x64", amd64 = "x64", aarch64 = "arm64", i686 = "x86" }

---Files from before 1.13 leave these to the launcher.
local OLD_JVM_ARGUMENTS = {
  "-Djava.library.path=${natives_directory}",
  "-Dminecraft.launcher.brand=${launcher_name}",
  "-Dminecraft.launcher.version=${launcher_version}",
  "-cp",
  "${classpath}",
}

---The first that is among the libraries names the loader: Quilt has some of Fabric's, and
---NeoForge some of Forge's.
local LOADER_GROUPS = {
  { "org.quiltmc", "quilt" },
  { "net.neoforged", "neoforge" },
  { "net.minecraftforge", "forge" },
  { "net.fabricmc:fabric-loader", "fabric" },
}

---@class Platform
---@field name string
---@field arch string
---@field release string

---@class Library
---@field key string group, artifact and classifier
---@field path string
---@field is_native? boolean it is unpacked, and not on the class path
---@field exclude? string[] beginnings of the names that are not unpacked

---@class Version
---@field id string
---@field root string
---@field files string[] that it was read from
---@field loader string
---@field jar string
---@field libraries Library[]
---@field main_class string
---@field jvm string[] with placeholders
---@field game string[]
---@field assets? string
---@field type? string
---@field java? integer

---@return Platform
local function this_platform()
  local name, release, machine = system.uname()
  name = habits.is_windows and "windows" or SYSTEM_NAMES[name]
  return { name = name, arch = ARCHITECTURES[machine] or machine, release = release }
end

---No feature, such as a demo or quick play, is on.
---@param rule table
---@param platform Platform
---@return boolean
local function applies(rule, platform)
  for _, is_wanted in pairs(rule.features or {}) do
    if is_wanted then
      return false
    end
  end
  local wanted = rule.os or {}
  local arch = ARCHITECTURES[wanted.arch] or wanted.arch or platform.arch
  local name = wanted.name or platform.name
  return (name == platform.name or name == platform.name .. "-" .. platform.arch)
    and arch == platform.arch
    and (not wanted.version or re.compile(wanted.version):find(platform.release) ~= nil)
end

---The last rule that applies decides.
---@param rules? table[]
---@param platform Platform
---@return boolean
local function is_allowed(rules, platform)
  local allowed = not rules or not rules[1]
  for _, rule in ipairs(rules or {}) do
    if applies(rule, platform) then
      allowed = rule.action == "allow"
    end
  end
  return allowed
end

local strings = schema.list_or_one(schema.string)

---Launchers add keys of their own, so only the known ones are looked at.
---@param rules table<string, Rule>
---@return Rule
local function some_of(rules)
  return function(value, place)
    if not json.is_object(value) then
      schema.mismatch(value, place, "an object")
    end
    local object = {}
    for name, rule in pairs(rules) do
      if value[name] ~= nil and value[name] ~= json.null then
        object[name] = rule(value[name], place .. ", " .. name)
      end
    end
    return object
  end
end

---@param rule Rule
---@return Rule
local function map_of(rule)
  local as_pairs = schema.pairs(rule)
  return function(value, place)
    local map = {}
    for _, pair in ipairs(as_pairs(value, place)) do
      map[pair.key] = pair.value
    end
    return map
  end
end

local conditions = schema.list(some_of {
  action = schema.string,
  os = some_of { name = schema.string, arch = schema.string, version = schema.pattern },
  features = map_of(schema.boolean),
})
local conditional_argument = some_of { rules = conditions, value = strings }
local argument_list = schema.list(function(value, place)
  return type(value) == "string" and { value = { value } } or conditional_argument(value, place)
end)
local download = some_of { path = schema.or_blank(schema.inner_path) }

local file_rule = some_of {
  inheritsFrom = schema.or_blank(schema.inner_path),
  jar = schema.or_blank(schema.inner_path),
  mainClass = schema.string,
  type = schema.string,
  assets = schema.string,
  assetIndex = some_of { id = schema.string },
  javaVersion = some_of { majorVersion = schema.number(1, 999, true) },
  minecraftArguments = schema.string,
  arguments = some_of { jvm = argument_list, game = argument_list },
  libraries = schema.list(some_of {
    name = schema.string,
    rules = conditions,
    natives = map_of(schema.string),
    extract = some_of { exclude = strings },
    downloads = some_of { artifact = download, classifiers = map_of(download) },
  }),
}

---@param root string
---@param id string
---@param extension string
---@return string
local function file_of(root, id, extension)
  return ("%s/versions/%s/%s.%s"):format(root, id, id, extension)
end

---@param root string
---@param id string
---@param heir? string
local function refuse_missing(root, id, heir)
  local installed = files.list(root .. "/versions") or {}
  table.sort(installed)
  errors.raise(
    "environment",
    "there is no %s%s; %s",
    file_of(root, id, "json"),
    heir and (", from which %s inherits"):format(heir) or "",
    installed[1] and "the versions there are " .. table.concat(installed, ", ")
      or "client.root must be a launcher's folder, with versions/ in it"
  )
end

---@param root string
---@param id string
---@return table[] chain from the version itself to the game's own
local function read_chain(root, id)
  local chain, seen = {}, {}
  while id do
    local path, heir = file_of(root, id, "json"), chain[1] and chain[#chain].id
    if seen[id] then
      schema.refuse(path, "it inherits from itself, through %s", heir)
    elseif files.kind(path) ~= "file" then
      refuse_missing(root, id, heir)
    end
    local profile = file_rule(json.read_file(path), path)
    profile.id, profile.path, seen[id] = id, path, true
    chain[#chain + 1], id = profile, profile.inheritsFrom
  end
  return chain
end

---@param entry table of a profile's libraries
---@param profile table
---@param root string
---@param platform Platform
---@return Library?
local function library_of(entry, profile, root, platform)
  local coordinates, extension = (entry.name or ""):match("^([^@]*)@?(.*)$")
  local group, artifact, release, classifier = coordinates:match("^([^:]+):([^:]+):([^:]+):?(.*)$")
  if not group then
    schema.mismatch(entry.name or "", profile.path .. ", libraries", "group:artifact:version")
  end
  local downloads = entry.downloads or {}
  local named = downloads.artifact
  if
    not is_allowed(entry.rules, platform) or entry.natives and not entry.natives[platform.name]
  then
    return nil
  elseif entry.natives then
    classifier =
      entry.natives[platform.name]:gsub("%${arch}", platform.arch == "x86" and "32" or "64")
    named = (downloads.classifiers or {})[classifier]
  end
  local name = ("%s-%s%s.%s"):format(
    artifact,
    release,
    classifier == "" and "" or "-" .. classifier,
    extension == "" and "jar" or extension
  )
  local maven_path = table.concat({ group:gsub("%.", "/"), artifact, release, name }, "/")
  return {
    key = table.concat({ group, artifact, classifier }, ":"),
    path = root .. "/libraries/" .. (named and named.path or maven_path),
    is_native = entry.natives ~= nil,
    exclude = entry.extract and entry.extract.exclude,
  }
end

---One library for each key: a loader dies if it finds its own ASM beside the game's. The heir's
---wins and comes first; within a file the later wins.
---@param chain table[]
---@param root string
---@param platform Platform
---@return Library[]
local function libraries_of(chain, root, platform)
  local libraries, positions = {}, {}
  for _, profile in ipairs(chain) do
    local of_heirs = #libraries
    for _, entry in ipairs(profile.libraries or {}) do
      local library = library_of(entry, profile, root, platform)
      local position = library and positions[library.key] or #libraries + 1
      if library and position > of_heirs then
        libraries[position], positions[library.key] = library, position
      end
    end
  end
  return libraries
end

---@param list string[]
---@param arguments? table[]
---@param platform Platform
local function append_allowed(list, arguments, platform)
  for _, argument in ipairs(arguments or {}) do
    if argument.value and is_allowed(argument.rules, platform) then
      tables.append(list, argument.value)
    end
  end
end

---`arguments` adds to the parent's, whereas the old `minecraftArguments` replaces them.
---@param chain table[]
---@param platform Platform
---@return string[] jvm, string[] game
local function arguments_of(chain, platform)
  local jvm, game = {}, {}
  for index = #chain, 1, -1 do
    local profile = chain[index]
    if profile.minecraftArguments then
      jvm, game = jvm[1] and jvm or { table.unpack(OLD_JVM_ARGUMENTS) }, {}
      for word in profile.minecraftArguments:gmatch("%S+") do
        game[#game + 1] = word
      end
    end
    append_allowed(jvm, profile.arguments and profile.arguments.jvm, platform)
    append_allowed(game, profile.arguments and profile.arguments.game, platform)
  end
  return jvm, game
end

---@param chain table[]
---@param key string
---@return any value of the nearest profile that has one
local function inherited(chain, key)
  for _, profile in ipairs(chain) do
    if profile[key] then
      return profile[key]
    end
  end
end

---The game's own jar, or else the copy that Mojang's launcher puts beside an heir. Fabric's
---installer leaves an empty file there.
---@param chain table[]
---@param root string
---@return string
local function jar_of(chain, root)
  local own = file_of(root, inherited(chain, "jar") or chain[#chain].id, "jar")
  local copy = file_of(root, chain[1].id, "jar")
  local file <close> = not files.kind(own) and io.open(copy, "rb") or nil
  return file and file:read(1) and copy or own
end

---@param libraries Library[]
---@return string
local function loader_of(libraries)
  for _, sign in ipairs(LOADER_GROUPS) do
    for _, library in ipairs(libraries) do
      if text.starts_with(library.key, sign[1]) then
        return sign[2]
      end
    end
  end
  return "vanilla"
end

---@param root string a launcher's folder
---@param id string
---@param platform? Platform
---@return Version
function version.read(root, id, platform)
  platform = platform or this_platform()
  local chain = read_chain(root, id)
  local libraries = libraries_of(chain, root, platform)
  local jvm, game = arguments_of(chain, platform)
  local paths = {}
  for index, profile in ipairs(chain) do
    paths[index] = profile.path
  end
  return {
    id = id,
    root = root,
    files = paths,
    loader = loader_of(libraries),
    jar = jar_of(chain, root),
    libraries = libraries,
    main_class = inherited(chain, "mainClass")
      or schema.refuse(chain[1].path, "'mainClass' is missing"),
    jvm = jvm,
    game = game,
    assets = (inherited(chain, "assetIndex") or {}).id or inherited(chain, "assets"),
    type = inherited(chain, "type"),
    java = (inherited(chain, "javaVersion") or {}).majorVersion,
  }
end

---@param installed Version
---@return string[] paths that it cannot start without
function version.missing_files(installed)
  local missing = { not files.kind(installed.jar) and installed.jar or nil }
  for _, library in ipairs(installed.libraries) do
    missing[#missing + 1] = not files.kind(library.path) and library.path or nil
  end
  return missing
end

return version
