-- Finds and reads the instance file that says which game a scenario runs on.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local keys = require "mcrun.game.keys"
local schema = require "mcrun.core.schema"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local instance = {}

local project_rule = schema.object {
  instance = schema.string,
  instances = schema.pairs(schema.string, schema.inner_path),
}

---@param path string
---@param rule Rule
---@return table
local function read(path, rule)
  return rule(json.read_file(path), path)
end

---The folder of the jars and built-in instances: beside the binary in a build, else installed.
---@return string
function instance.share_folder()
  local folder = files.folder_of(system.binary())
  local built = files.join(folder, "share")
  return files.kind(built) and built or files.join(files.folder_of(folder), "share/mcrun")
end

---@param path string
---@param is_member? boolean it is to be a server of a network
---@return Instance
function instance.load(path, is_member)
  local file = files.real_path(path) or path
  local root = files.folder_of(file)
  root = files.name_of(root) == "instances" and files.folder_of(root) or root
  local source = files.read_text(path)
  local document = json.read_as_written(source, path)
  if json.is_object(document) and document.schema_version and not is_member then
    return require "mcrun.game.modlab.instance"(document, source, path)
  end
  local loaded = keys.instance(root)(document, path)
  loaded.file, loaded.root = file, root
  loaded.name, loaded.client = loaded.name or files.stem_of(path), loaded.client or {}
  local start = loaded.start --[[@as {exe?: string}?]]
  loaded.start = start and start.exe and start or nil
  if loaded.bedrock then
    return require("mcrun.game.bedrock.settings").check(loaded, path, is_member)
  elseif loaded.servers or loaded.proxies or loaded.services then
    if is_member then
      schema.refuse(path, "a network cannot be a server of another")
    end
    return require "mcrun.game.network.settings"(loaded, path, function(name)
      return instance.load(instance.locate(name, root, instance.registered(root)), true)
    end)
  elseif loaded.up or loaded.down or loaded.forwarding then
    schema.refuse(path, "'up', 'down' and 'forwarding' belong to a network, which has 'servers'")
  elseif loaded.side == "client" then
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
    candidate = files.parent_of(candidate)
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

---@param list? string from --instance: a file, or names with commas between them
---@return string[]
function instance.names_in(list)
  local names = {}
  for name in (list and not files.kind(list) and list or ""):gmatch("[^,]+") do
    names[#names + 1] = name:match("^%s*(.-)%s*$")
  end
  return names[1] and names or { list }
end

---@param name string
---@param base string what a path is relative to
---@param registered table<string, string>
---@return string path
function instance.locate(name, base, registered)
  if text.contains(name, "/") or name:lower():find("%.json$") then
    return files.join(base, name)
  end
  local known = tables.merge(registered_in { instance.share_folder() }, registered)
  if not known[name] and not files.kind(instance.share_folder()) then
    local message =
      "there is no instance '%s'; the built-in ones are missing, and 'make sandbox' builds them"
    errors.raise("usage", message, name)
  elseif not known[name] then
    local hint = text.suggestion(name, known)
    local all = ("; there are %s, and 'mcrun init' adds yours"):format(
      table.concat(text.sorted_keys(known), ", ")
    )
    errors.raise("usage", "there is no instance '%s'%s", name, hint ~= "" and hint or all)
  end
  return known[name]
end

---What a project's mcrun.json names for a file or folder: the most particular entry wins.
---@param project string
---@param path string
---@return string?
local function named_for(project, path)
  local settings = read(files.join(project, "mcrun.json"), project_rule)
  local named, length, real = settings.instance, 0, (files.real_path(path) or "") .. "/"
  for _, entry in ipairs(settings.instances or {}) do
    local start = files.real_path(files.join(project, entry.key))
    if not start then
      schema.refuse(files.join(project, "mcrun.json") .. ", instances", "there is no %s", entry.key)
    elseif text.starts_with(real, start .. "/") and #start > length then
      named, length = entry.value, #start
    end
  end
  return named
end

---The instance for a scenario file, or for those in a folder. Never the sandbox unless someone named it: a test
---would pass there without the user's mod.
---@param path string
---@param chosen? string from --instance
---@return Instance? instance, string? why_none
function instance.choose(path, chosen)
  local folder = files.kind(path) == "folder" and path or files.folder_of(path)
  local project, registered = instance.find_project(folder), instance.registered(folder)
  if chosen then
    return instance.load(instance.locate(chosen, ".", registered))
  end
  local named = project and named_for(project, path)
  if project and named then
    return instance.load(instance.locate(named, project, registered))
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
