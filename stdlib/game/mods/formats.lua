-- The files in which a jar describes itself, one reader for each.
local json = require "mcrun.core.json"
local toml = require "mcrun.core.toml"
local yaml = require "mcrun.host.yaml"

---@class Declaration
---@field ids string[] the mods that the file declares
---@field loaders string[]
---@field version? string of the first
---@field main? string the class of a proxy's plugin
---@field side? "server"|"client" nil for both
---@field provides? string[] further ids that it answers to
---@field dependencies? {id: string, side?: string}[] the required ones
---@field nested? string[] jars inside it
---@field neoforge_until? string the last game version on which NeoForge takes it

---@class Format
---@field entry string
---@field only_for? string a loader that also reads another's file, which does not say whose it is
---@field parse fun(source: string): any, string?
---@field declare fun(document: table, manifest: table<string, string>): Declaration

local SIDES = { client = "client", server = "server", dedicated_server = "server" }

---Metadata is written by hand, and any value may be of the wrong type.
---@param value any
---@return table
local function table_of(value)
  return type(value) == "table" and value or {}
end

---@param value any
---@return string?
local function string_of(value)
  return type(value) == "string" and value ~= "" and value or nil
end

---@param value any
---@return ("server"|"client")?
local function side_of(value)
  return SIDES[tostring(value):lower()]
end

---@param list any of strings, or of tables that have one under `key`
---@param key? string
---@return string[]
local function strings_in(list, key)
  local strings = {}
  for _, element in ipairs(table_of(list)) do
    strings[#strings + 1] = string_of(element) or string_of(table_of(element)[key])
  end
  return strings
end

---@param ids any[]
---@return {id: string}[]
local function requirements(ids)
  local list = {}
  for _, id in ipairs(ids) do
    list[#list + 1] = { id = id }
  end
  return list
end

---@param source string
---@return any document, string? problem
local function parse_json(source)
  return json.parse(source .. "\n", true)
end

---@param document table
---@return Declaration
local function fabric(document)
  return {
    ids = { string_of(document.id) },
    loaders = { "fabric", "quilt" },
    version = string_of(document.version),
    side = side_of(document.environment),
    provides = strings_in(document.provides),
    dependencies = requirements(
      json.is_object(document.depends) and json.keys(document.depends) or {}
    ),
    nested = strings_in(document.jars, "file"),
  }
end

---@param id string which may have a Maven group before it
---@return string
local function without_group(id)
  return (id:match("[^:]*$"))
end

---@param document table
---@return Declaration
local function quilt(document)
  local mod, provides, needed = table_of(document.quilt_loader), {}, {}
  for index, id in ipairs(strings_in(mod.provides, "id")) do
    provides[index] = without_group(id)
  end
  for _, dependency in ipairs(table_of(mod.depends)) do
    local details = table_of(dependency)
    local id = string_of(dependency) or string_of(details.id)
    if id and details.optional ~= true and not details.unless then
      needed[#needed + 1] = without_group(id)
    end
  end
  return {
    ids = { string_of(mod.id) },
    loaders = { "quilt" },
    version = string_of(mod.version),
    side = side_of(table_of(document.minecraft).environment),
    provides = provides,
    dependencies = requirements(needed),
    nested = strings_in(mod.jars),
  }
end

---@param document table
---@param manifest table<string, string>
---@return Declaration
local function neoforge(document, manifest)
  local ids, needed = strings_in(document.mods, "modId"), {}
  for _, id in ipairs(ids) do
    for _, dependency in ipairs(table_of(table_of(document.dependencies)[id])) do
      local details = table_of(dependency)
      local kind = details.type or details.mandatory == false and "optional" or "required"
      if string_of(details.modId) and tostring(kind):lower() == "required" then
        needed[#needed + 1] = { id = details.modId, side = side_of(details.side) }
      end
    end
  end
  local version = string_of(table_of(table_of(document.mods)[1]).version)
  local variables = { jarVersion = manifest["implementation-version"] }
  for name, value in pairs(table_of(document.properties)) do
    variables[name] = string_of(value)
  end
  return {
    ids = ids,
    loaders = { "neoforge" },
    version = version and version:gsub("%${file%.([^}]*)}", variables),
    dependencies = needed,
  }
end

---NeoForge was "forge" on 1.20.1, and kept Forge's file until 1.20.4.
---@param document table
---@param manifest table<string, string>
---@return Declaration
local function forge(document, manifest)
  local declared = neoforge(document, manifest)
  declared.loaders, declared.neoforge_until = { "forge", "neoforge" }, "1.20.4"
  declared.side = document.clientSideOnly == true and "client" or nil
  for _, dependency in ipairs(declared.dependencies) do
    if dependency.id == "neoforge" then
      declared.loaders = { "neoforge" }
    elseif dependency.id == "forge" then
      declared.neoforge_until = "1.20.1"
    end
  end
  return declared
end

---Forge until 1.12. It takes the version and the dependencies from the code, not from here.
---@param document table
---@return Declaration
local function old_forge(document)
  return { ids = strings_in(document.modList or document, "modid"), loaders = { "forge" } }
end

---@param value any a scalar of YAML 1.1
---@return boolean
local function is_yes(value)
  local word = tostring(value):lower()
  return word == "true" or word == "yes" or word == "on"
end

---@param document table
---@return Declaration
local function bukkit(document)
  local name = string_of(document.name)
  return {
    ids = { name and (name:gsub(" ", "_")) },
    loaders = { "paper", is_yes(document["folia-supported"]) and "folia" or nil },
    version = string_of(document.version),
    side = "server",
    provides = strings_in(document.provides),
    dependencies = requirements(strings_in(document.depend)),
  }
end

---@param document table
---@return Declaration
local function paper(document)
  local declared, needed = bukkit(document), {}
  for name, details in pairs(table_of(table_of(document.dependencies).server)) do
    local is_required = is_yes(table_of(details).required or true)
    needed[#needed + 1] = is_required and string_of(name) or nil
  end
  table.sort(needed)
  declared.dependencies = requirements(needed)
  return declared
end

---@param document table
---@return Declaration
local function velocity(document)
  local needed = {}
  for _, dependency in ipairs(table_of(document.dependencies)) do
    local details = table_of(dependency)
    needed[#needed + 1] = details.optional ~= true and string_of(details.id) or nil
  end
  return {
    ids = { string_of(document.id) },
    loaders = { "velocity" },
    main = string_of(document.main),
    version = string_of(document.version),
    side = "server",
    provides = strings_in(document.provides),
    dependencies = requirements(needed),
  }
end

---@param document table
---@return Declaration
local function bungeecord(document)
  return {
    ids = { string_of(document.name) },
    loaders = { "bungeecord" },
    main = string_of(document.main),
    version = string_of(document.version),
    side = "server",
    dependencies = requirements(strings_in(document.depends)),
  }
end

---A loader that reads two of them prefers the earlier.
---@type Format[]
return {
  { entry = "quilt.mod.json", parse = parse_json, declare = quilt },
  { entry = "fabric.mod.json", parse = parse_json, declare = fabric },
  { entry = "META-INF/neoforge.mods.toml", parse = toml.parse, declare = neoforge },
  { entry = "META-INF/mods.toml", parse = toml.parse, declare = forge },
  { entry = "mcmod.info", parse = parse_json, declare = old_forge },
  { entry = "paper-plugin.yml", parse = yaml.parse, declare = paper },
  { entry = "plugin.yml", parse = yaml.parse, declare = bukkit },
  { entry = "velocity-plugin.json", parse = parse_json, declare = velocity },
  { entry = "bungee.yml", parse = yaml.parse, declare = bungeecord },
  { entry = "plugin.yml", parse = yaml.parse, declare = bungeecord, only_for = "bungeecord" },
}
