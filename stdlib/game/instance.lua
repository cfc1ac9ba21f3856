-- Finds and reads the instance file that says which game a scenario runs on.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local schema = require "mcrun.core.schema"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local instance = {}

---@class Instance
---@field name string
---@field file string
---@field loader? string
---@field side? "server"|"client"|"both"
---@field dir? string absolute
---@field args? string[]
---@field env? {key: string, value: string}[]
---@field javaExe? string
---@field javaVersion? integer
---@field startTimeoutSec? number
---@field client? {mode?: string, username?: string}

instance.side_rule = schema.choice("server", "client", "both")
instance.client_mode_rule = schema.choice("bot", "none")

local instance_rule = schema.object {
  name = schema.label,
  loader = schema.string,
  side = instance.side_rule,
  dir = schema.string,
  args = schema.list(schema.label),
  env = schema.pairs(schema.label),
  javaExe = schema.string,
  javaVersion = schema.number(8, 999, true),
  startTimeoutSec = schema.number(0, 86400),
  client = schema.object { mode = instance.client_mode_rule, username = schema.string },
}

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
local function load(path)
  local loaded = read(path, instance_rule)
  loaded.file = files.real_path(path)
  loaded.name = loaded.name or files.stem_of(path)
  local folder = files.folder_of(loaded.file)
  if not loaded.dir then
    schema.refuse(path, "'dir', the server's folder, is missing")
  end
  local dir = files.join(folder, loaded.dir)
  loaded.dir = files.kind(dir) == "folder" and files.real_path(dir)
    or schema.refuse(path .. ", dir", "there is no folder %s", dir)
  if loaded.javaExe and text.contains(loaded.javaExe, "/") then
    loaded.javaExe = files.join(folder, loaded.javaExe)
  end
  return loaded
end

---@param folder string
---@return string? root the nearest folder that has an mcrun.json
local function find_project(folder)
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

---@param name string
---@param base string what a path is relative to
---@param registered table<string, string>
---@return Instance
local function load_named(name, base, registered)
  if text.contains(name, "/") or name:lower():find("%.json$") then
    return load(files.join(base, name))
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
  return load(known[name])
end

---The instance for the scenarios in a folder. Never the sandbox unless someone named it: a test
---would pass there without the user's mod.
---@param folder string
---@param chosen? string from --instance
---@return Instance? instance, string? why_none
function instance.choose(folder, chosen)
  local project = find_project(folder)
  local registered = registered_in { project or ".", "." }
  if chosen then
    return load_named(chosen, ".", registered)
  end
  local named = project and read(files.join(project, "mcrun.json"), project_rule).instance
  if project and named then
    return load_named(named, project, registered)
  end
  local names = text.sorted_keys(registered)
  if #names == 1 then
    return load(registered[names[1]])
  elseif #names > 1 then
    return nil, ("choose an instance with --instance: %s"):format(table.concat(names, ", "))
  end
  return nil,
    "this scenario needs a game: name an instance with --instance (try 'sandbox') or in "
      .. "mcrun.json, or attach with --probe or --address"
end

return instance
