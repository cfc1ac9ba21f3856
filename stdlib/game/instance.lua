-- Finds and reads the instance file that says which game a scenario runs on.
local client_settings = require "mcrun.game.client.settings"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local schema = require "mcrun.core.schema"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local instance = {}

---@alias Pairs {key: string, value: string}[]

---Every path in it is absolute.
---@class Instance
---@field name string
---@field file string
---@field root string where its relative paths and its commands start
---@field loader? string
---@field gameVersion? string
---@field side? "server"|"client"|"both"
---@field dir? string it may be missing until `prepare` has run
---@field args? string[]
---@field env? Pairs
---@field javaExe? string
---@field javaVersion? integer
---@field newestJava? integer the last on which the detected loader runs
---@field driver? "probe"|"console"
---@field probeJar? string
---@field gamePort? integer
---@field probePort? integer
---@field start? {exe?: string, args?: string[], env?: Pairs}
---@field proxy? string
---@field noProxy? boolean
---@field computerUse? string
---@field save? string
---@field properties? Pairs
---@field mods? string[]
---@field datapacks? string[]
---@field files? Pairs sources by their place in the game's folder
---@field prepare? string[]
---@field build? string[]
---@field ready? string
---@field startTimeoutSec? number
---@field stopTimeoutSec? number
---@field memoryLimitMb? number
---@field client ClientSettings

instance.side_rule = schema.choice("server", "client", "both")
instance.driver_rule = schema.choice("probe", "console")
instance.loader_rule =
  schema.choice("vanilla", "fabric", "quilt", "forge", "neoforge", "paper", "folia", "minestom")

local words_rule = schema.list(schema.label)
local port_rule = schema.number(0, 65535, true)

---A line for the shell, or a program and its arguments.
---@type Rule
local function command_rule(value, place)
  if type(value) == "string" then
    return { "/bin/sh", "-c", value }
  end
  local words = words_rule(value, place)
  return words[1] and words or schema.mismatch(value, place, "a command")
end

---@param root string
---@return Rule
local function instance_rule(root)
  local path, program = schema.path(root), schema.or_blank(schema.program(root))
  return schema.object {
    name = schema.label,
    loader = schema.or_blank(instance.loader_rule),
    gameVersion = schema.string,
    side = instance.side_rule,
    dir = schema.or_blank(path),
    args = words_rule,
    env = schema.pairs(schema.label),
    javaExe = program,
    javaVersion = schema.number(8, 999, true),
    driver = instance.driver_rule,
    probeJar = schema.or_blank(path),
    gamePort = port_rule,
    probePort = port_rule,
    start = schema.object { exe = program, args = words_rule, env = schema.pairs(schema.label) },
    proxy = schema.or_blank(schema.string),
    noProxy = schema.boolean,
    computerUse = schema.choice("enabled", "disabled", "absent", "unknown", "declined"),
    save = schema.string,
    properties = schema.pairs(schema.label),
    mods = schema.list_or_one(path),
    datapacks = schema.list_or_one(path),
    files = schema.pairs(path, schema.inner_path),
    prepare = command_rule,
    build = command_rule,
    ready = schema.pattern,
    startTimeoutSec = schema.number(0, 86400),
    stopTimeoutSec = schema.number(0, 86400),
    memoryLimitMb = schema.number(1, math.huge),
    client = client_settings.rule(root),
  }
end

local project_rule = schema.object { instance = schema.string }

---@param path string
---@param rule Rule
---@return table
local function read(path, rule)
  return rule(json.read_as_written(files.read_text(path), path), path)
end

---The folder of the jars and built-in instances: beside the binary in a build, else installed.
---@return string
function instance.share_folder()
  local folder = files.folder_of(system.binary())
  local built = files.join(folder, "share")
  return files.kind(built) and built or files.join(files.folder_of(folder), "share/mcrun")
end

---@param path string
---@return Instance
function instance.load(path)
  local file = files.real_path(path) or path
  local root = files.folder_of(file)
  root = files.name_of(root) == "instances" and files.folder_of(root) or root
  local loaded = read(path, instance_rule(root))
  loaded.file, loaded.root = file, root
  loaded.name, loaded.client = loaded.name or files.stem_of(path), loaded.client or {}
  loaded.start = loaded.start and loaded.start.exe and loaded.start or nil
  if loaded.side == "client" then
    return loaded
  elseif not loaded.dir then
    schema.refuse(path, "'dir', the server's folder, is missing")
  elseif files.kind(loaded.dir) ~= "folder" and not loaded.prepare then
    schema.refuse(path .. ", dir", "there is no folder %s", loaded.dir)
  end
  return loaded
end

---@param folder string
---@return string? root the nearest folder that has an mcrun.json
function instance.find_project(folder)
  local candidate = files.real_path(folder)
  while candidate and files.kind(files.join(candidate, "mcrun.json")) ~= "file" do
    candidate = candidate ~= "/" and files.folder_of(candidate) or nil
  end
  return candidate
end

---@param roots string[] the first wins
---@return table<string, string> paths by name
local function registered_in(roots)
  local paths = {}
  for _, root in ipairs(roots) do
    local folder = files.join(root, "instances")
    for _, entry in ipairs(files.list(folder) or {}) do
      local name = entry:match("^(.+)%.json$")
      if name and not paths[name] then
        paths[name] = files.join(folder, entry)
      end
    end
  end
  return paths
end

---The user's own instance files, as seen from a folder.
---@param folder string
---@return table<string, string> paths by name
function instance.registered(folder)
  return registered_in { instance.find_project(folder) or ".", "." }
end

---@param name string
---@param base string what a path is relative to
---@param registered table<string, string>
---@return Instance
local function load_named(name, base, registered)
  if text.contains(name, "/") or name:lower():find("%.json$") then
    return instance.load(files.join(base, name))
  end
  local known = registered_in { instance.share_folder() }
  for key, path in pairs(registered) do
    known[key] = path
  end
  if not known[name] and not files.kind(instance.share_folder()) then
    local message =
      "there is no instance '%s'; the built-in ones are missing, and 'make sandbox' builds them"
    errors.raise("usage", message, name)
  elseif not known[name] then
    errors.raise("usage", "there is no instance '%s'%s", name, text.suggestion(name, known))
  end
  return instance.load(known[name])
end

---The instance for the scenarios in a folder. Never the sandbox unless someone named it: a test
---would pass there without the user's mod.
---@param folder string
---@param chosen? string from --instance
---@return Instance? instance, string? why_none
function instance.choose(folder, chosen)
  local project, registered = instance.find_project(folder), instance.registered(folder)
  if chosen then
    return load_named(chosen, ".", registered)
  end
  local named = project and read(files.join(project, "mcrun.json"), project_rule).instance
  if project and named then
    return load_named(named, project, registered)
  end
  local names = text.sorted_keys(registered)
  if #names == 1 then
    return instance.load(registered[names[1]])
  elseif #names > 1 then
    return nil, ("choose an instance with --instance: %s"):format(table.concat(names, ", "))
  end
  return nil,
    "this scenario needs a game: register yours with 'mcrun init', name one with --instance "
      .. "(try 'sandbox'), or attach with --probe, --rcon or --address"
end

return instance
