-- `require` for scenarios: files beside the scenario, which see the scenario's globals.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"

local loader = {}

---@param source string
---@param path string
---@param globals table
---@return function? chunk, string? problem
function loader.load(source, path, globals)
  local chunk, problem = load(source:gsub("^#[^\n]*", ""), "@" .. path, "t", globals)
  -- Lua shortens a long path in its message.
  return chunk, problem and (problem:gsub("^%.%.%..-(:%d+:)", path:gsub("%%", "%%%%") .. "%1"))
end

---@param folder string
---@param name string
---@return string? path, string tried
local function find(folder, name)
  local relative = name:gsub("%.lua$", "")
  relative = relative:find("/") and relative or relative:gsub("%.", "/")
  local stem = files.join(folder, relative)
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    if files.kind(path) == "file" then
      return path, path
    end
  end
  return nil, stem .. ".lua"
end

---Where the scenario of a replay may be, in the order to look.
---@param path string as it was when the run was saved
---@param folder string the replay's
---@return string[] paths of files, one of which may be the replay itself
function loader.replayed(path, folder)
  local found = {}
  for _, candidate in ipairs { files.join(folder, files.name_of(path)), path } do
    found[#found + 1] = files.kind(candidate) == "file" and candidate or nil
  end
  return found
end

---Whether a Lua pattern is in the source, in a helper that it requires by name, or in a scenario
---that it replays.
---@param source string
---@param folder string the scenario's
---@param pattern string
---@param seen? table<string, true>
---@return boolean
function loader.mentions(source, folder, pattern, seen)
  seen = seen or {}
  ---@param path? string
  ---@param base string the folder from which that file requires
  local function is_in(path, base)
    if path and not seen[path] then
      seen[path] = true
      return loader.mentions(files.read(path) or "", base, pattern, seen)
    end
  end
  for name in source:gmatch("require[%s(]*[\"']([^\"']+)") do
    if is_in(find(folder, name), folder) then
      return true
    end
  end
  for _, written in source:gmatch("%f[%w_]replay[%s(]*([\"'])(.-)%1") do
    for _, path in ipairs(loader.replayed(written:gsub("\\(.)", "%1"), folder)) do
      if is_in(path, files.folder_of(path)) then
        return true
      end
    end
  end
  return source:find(pattern) ~= nil
end

---Written in Lua because a helper may wait while it loads, which Lua's own `require` forbids.
---@param folder string the scenario's
---@param globals table
---@return fun(name: string): any
function loader.new_require(folder, globals)
  local loaded = {}
  return function(name)
    if loaded[name] ~= nil then
      return loaded[name]
    elseif name == "cjson" then
      -- A copy, so that its settings do not reach the timeline.
      loaded[name] = require("cjson").new()
      return loaded[name]
    elseif name:find("^mcrun%.") then
      return (require(name))
    end
    local path, tried = find(folder, name)
    if not path then
      local standard = rawget(globals, name)
      return type(standard) == "table" and standard
        or errors.raise("script", "module '%s' not found: there is no %s", name, tried)
    end
    local chunk, problem = loader.load(files.read_text(path), path, globals)
    local value = (chunk or error(errors.new("misuse", tostring(problem))))(name, path)
    loaded[name] = value == nil or value
    return loaded[name]
  end
end

return loader
