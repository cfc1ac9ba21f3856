-- Finds Be.D.D.'s games by the file that each keeps in <home>/run while it listens.
local Link = require "mcrun.drivers.bedd.link"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local secrets = require "mcrun.core.secrets"
local tables = require "mcrun.core.tables"

local discovery = {}

---@class BeddEndpoint
---@field kind "client"|"server"
---@field pid integer
---@field url string
---@field token string
---@field instance? string
---@field label? string

---@param instance? Instance
---@return table<string, string> variables that BeDD.exe gets beside ours
function discovery.environment(instance)
  local variables = {}
  for _, variable in ipairs(instance and instance.env or {}) do
    variables[variable.key] = variable.value
  end
  return variables
end

---@param instance? Instance
---@return string? folder
local function run_folder(instance)
  local variables = discovery.environment(instance)
  local home = variables.BEDD_HOME or os.getenv("BEDD_HOME") or ""
  if home == "" then
    local data = os.getenv("LOCALAPPDATA")
    return data and data .. "/BeDD/run"
  end
  return files.join(variables.BEDD_HOME and assert(instance).root or ".", home) .. "/run"
end

---@param document any a run file, or what BeDD.exe printed
---@param kind? "client"|"server" where that does not say
---@return BeddEndpoint?
function discovery.endpoint(document, kind)
  if not json.is_object(document) or type(document.token) ~= "string" then
    return nil
  end
  secrets.add(document.token)
  local is_whole = type(document.url) == "string" and math.type(document.pid) == "integer"
  return is_whole and tables.merge({ kind = kind }, document) or nil
end

---A file may be half written.
---@param path string
---@return BeddEndpoint?
local function read(path)
  return discovery.endpoint(json.parse((files.read(path) or ""):match("{.*") or ""))
end

---Whether another of Be.D.D.'s games has come by the process id of this one, which so has ended.
---@param endpoint BeddEndpoint
---@param instance? Instance
---@return boolean
function discovery.is_superseded(endpoint, instance)
  local folder = run_folder(instance)
  local now = folder and read(("%s/%d.json"):format(folder, endpoint.pid))
  return now ~= nil and now.token ~= endpoint.token
end

---@param endpoint BeddEndpoint
---@return string
local function describe(endpoint)
  return ("%s (pid %d, label %s)"):format(endpoint.instance, endpoint.pid, endpoint.label)
end

---A game that was killed leaves its file behind, so only one that answers counts.
---@param kind "client"|"server"
---@param which string|true a pid, an instance or a label; true for the only one
---@param instance? Instance
---@return BeddEndpoint
function discovery.find(kind, which, instance)
  local folder = run_folder(instance)
    or error(errors.new("environment", "set BEDD_HOME to the folder of Be.D.D.'s data"))
  local found, matches, others = nil, {}, {}
  for _, name in ipairs(files.list(folder) or {}) do
    local game = name:find("^%d+%.json$") and read(files.join(folder, name))
    if game and game.kind == kind then
      local names = { [true] = true, [tostring(game.pid)] = true }
      local is_wanted = names[which] or which == game.instance or which == game.label
      local link, problem
      if is_wanted then
        link, problem = Link.open(game)
      end
      if link then
        link:close()
        found, matches[#matches + 1] = game, describe(game)
      else
        others[#others + 1] = describe(game) .. (problem and ", at " .. problem or "")
      end
    end
  end
  if matches[2] then
    local message = "Be.D.D. runs several %ss; name one by its pid: %s"
    errors.raise("environment", message, kind, table.concat(matches, "; "))
  elseif not found then
    local wanted = which == true and kind or ("%s '%s'"):format(kind, which)
    local seen = others[1] and "; it has " .. table.concat(others, "; ") or ""
    errors.raise("environment", "no %s that answers is in %s%s", wanted, folder, seen)
  end
  return found --[[@as BeddEndpoint]]
end

return discovery
