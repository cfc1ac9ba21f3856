-- What a jar is: its mods, the loaders and the side that it is for, and what it needs.
local archive = require "mcrun.core.archive"
local files = require "mcrun.core.files"
local formats = require "mcrun.game.mods.formats"
local json = require "mcrun.core.json"
local text = require "mcrun.core.text"

local jar = {}

local MANIFEST, JAR_IN_JAR = "META-INF/MANIFEST.MF", "META-INF/jarjar/metadata.json"
local LARGEST_METADATA = 1024 * 1024
local DEEPEST_NESTING, MOST_NESTED = 4, 1000

local WANTED = { MANIFEST, JAR_IN_JAR }
for _, format in ipairs(formats) do
  WANTED[#WANTED + 1] = not format.only_for and format.entry or nil
end

---A jar for several loaders is described as the one that was asked for sees it.
---@class Mod
---@field path string
---@field name string of the file
---@field id? string the first; a library has none
---@field ids string[]
---@field provides string[] the other ids that it answers to, with those of the jars inside it
---@field version? string
---@field main? string the class of a proxy's plugin
---@field loaders string[] all that can load it
---@field loader? string the one that was asked for, if it is among them
---@field side? "server"|"client" nil for both
---@field dependencies string[] ids that it cannot load without
---@field dependency_sides table<string, string> for those needed on one side only
---@field packages string[] that its classes are in
---@field neoforge_until? string
---@field flaw? string why it is not the jar to run, though it reads as one

---@param source? string
---@return table<string, string> attributes of the main section, by lower-case name
local function parse_manifest(source)
  local lines = (source or ""):gsub("\r\n?", "\n"):gsub("\n ", "")
  local attributes = {}
  for line in lines:sub(1, (lines:find("\n\n", 1, true))):gmatch("[^\n]+") do
    local name, value = line:match("^([^:]+): ?(.*)")
    attributes[(name or ""):lower()] = value
  end
  return attributes
end

---@param format Format
---@param source string
---@param manifest table<string, string>
---@return Declaration? declared, string? problem
local function declare(format, source, manifest)
  if #source > LARGEST_METADATA then
    return nil, "it is larger than 1 MB"
  end
  local document, problem = format.parse(text.valid((source:gsub("^\u{FEFF}", ""))))
  local declared = type(document) == "table" and format.declare(document, manifest)
  if not declared or not declared.ids[1] then
    return nil, problem or "it names no mod"
  end
  return declared
end

---@param metadata? string
---@return string[] paths of the jars that Forge and NeoForge load from inside this one
local function jars_in_jar(metadata)
  local document, paths = json.parse(metadata or ""), {}
  local listed = json.is_object(document) and document.jars
  for _, entry in ipairs(json.is_array(listed) and listed or {}) do
    paths[#paths + 1] = json.is_object(entry) and type(entry.path) == "string" and entry.path or nil
  end
  return paths
end

---@class Description
---@field declared Declaration the one that the loader reads, or else the first
---@field fits boolean whether the loader reads it
---@field loaders string[]
---@field manifest table<string, string>
---@field names string[]

---@param source ArchiveSource
---@param loader? string
---@return Description? description, string? problem
local function describe(source, loader)
  local loaded, damage = archive.load(source, WANTED)
  if not loaded then
    return nil, damage
  end
  local manifest, declarations, broken = parse_manifest(loaded.contents[MANIFEST]), {}, nil
  for _, format in ipairs(formats) do
    if loaded.contents[format.entry] and (format.only_for or loader) == loader then
      local declared, problem = declare(format, loaded.contents[format.entry], manifest)
      declarations[#declarations + 1] = declared
      broken = broken or problem and ("its %s is not valid: %s"):format(format.entry, problem)
    end
  end
  if manifest.fmlmodtype and manifest.fmlmodtype ~= "MOD" then
    declarations[#declarations + 1] = { ids = {}, loaders = { "forge", "neoforge" } }
  end

  local by_loader = {}
  for _, declared in ipairs(declarations) do
    declared.nested = declared.nested or jars_in_jar(loaded.contents[JAR_IN_JAR])
    for _, name in ipairs(declared.loaders) do
      by_loader[name] = by_loader[name] or declared
    end
  end
  -- A mistake in another loader's file does not concern this one.
  if not declarations[1] or broken and loader and not by_loader[loader] then
    return nil, broken or "it is no mod or plugin: it has none of their metadata files"
  end
  return {
    declared = by_loader[loader] or declarations[1],
    fits = by_loader[loader] ~= nil,
    loaders = text.sorted_keys(by_loader),
    manifest = manifest,
    names = loaded.names,
  }
end

---Adds the ids that a jar answers to besides its own.
---@param found {ids: table<string, true>, jars: integer}
---@param source ArchiveSource
---@param declared Declaration
---@param loader? string
---@param depth integer
local function gather_provided(found, source, declared, loader, depth)
  for _, id in ipairs(declared.provides or {}) do
    found.ids[id] = true
  end
  found.jars = found.jars + #declared.nested
  if not declared.nested[1] or depth > DEEPEST_NESTING or found.jars > MOST_NESTED then
    return
  end
  local loaded = archive.load(source, declared.nested)
  for _, bytes in pairs(loaded and loaded.contents or {}) do
    local inner = describe({ bytes = bytes }, loader)
    if inner then
      for _, id in ipairs(inner.declared.ids) do
        found.ids[id] = true
      end
      gather_provided(found, { bytes = bytes }, inner.declared, loader, depth + 1)
    end
  end
end

---@param names string[]
---@return string[] packages, boolean is_source_only
local function survey(names)
  local folders, packages, has_sources = {}, {}, false
  for _, name in ipairs(names) do
    if name:sub(-6) == ".class" then
      folders[name:match("^(.*)/") or ""] = true
    else
      has_sources = has_sources or name:sub(-5) == ".java" or name:sub(-3) == ".kt"
    end
  end
  for folder in pairs(folders) do
    if folder ~= "" and not text.starts_with(folder, "META-INF") then
      packages[#packages + 1] = folder:gsub("/", ".")
    end
  end
  table.sort(packages)
  return packages, has_sources and not next(folders)
end

---Loom says so in the manifest, or else only in the name; but a version may end in "-dev" too.
---@param path string
---@param description Description
---@return boolean
local function is_unmapped(path, description)
  local declared, namespace = description.declared, description.manifest["fabric-mapping-namespace"]
  if namespace or declared.loaders[#declared.loaders] ~= "quilt" then
    return namespace == "named"
  end
  local name = files.stem_of(path):gsub("%-shadow$", "")
  return name:sub(-4) == "-dev" and (declared.version or ""):sub(-3) ~= "dev"
end

---@param path string
---@param loader? string
---@return Mod? mod, string? problem
function jar.read(path, loader)
  local description, problem = describe(path, loader)
  if not description then
    return nil, problem
  end
  local declared, provided = description.declared, { ids = {}, jars = 0 }
  gather_provided(provided, path, declared, loader, 1)
  local packages, is_source_only = survey(description.names)
  local mod = {
    path = path,
    name = files.name_of(path),
    id = declared.ids[1],
    ids = declared.ids,
    provides = text.sorted_keys(provided.ids),
    version = declared.version,
    main = declared.main,
    loaders = description.loaders,
    loader = description.fits and loader or nil,
    side = declared.side,
    dependencies = {},
    dependency_sides = {},
    packages = packages,
    neoforge_until = declared.neoforge_until,
    flaw = is_source_only and "it holds sources and no classes"
      or is_unmapped(path, description) and "it is a dev jar, whose names the game does not have"
      or nil,
  }
  for index, dependency in ipairs(declared.dependencies or {}) do
    mod.dependencies[index], mod.dependency_sides[dependency.id] = dependency.id, dependency.side
  end
  return mod
end

---Only the ids, which is quicker.
---@param path string
---@param loader? string
---@return string[] ids none if the jar cannot be read
function jar.ids(path, loader)
  local description = describe(path, loader)
  return description and description.declared.ids or {}
end

return jar
