-- The `client` object of an instance file, and what holds where it is silent.
local files = require "mcrun.core.files"
local schema = require "mcrun.core.schema"

local settings = {}

local DEFAULTS = {
  username = "mcdev",
  probePort = 39002,
  waitSec = 600,
  startTimeoutSec = 300,
  connectTimeoutSec = 90,
  task = "runClient",
  backup = "ask",
}
local DAY = 86400
local SERVER_ONLY = { paper = true, folia = true, minestom = true }

---@alias ClientMode "bot"|"standalone"|"gradle"|"external"|"none"

---@class ClientSettings
---@field mode? ClientMode
---@field loader? string
---@field username string
---@field root? string a launcher's folder
---@field version? string
---@field gameDir? string
---@field javaExe? string
---@field exe? string
---@field args? string[]
---@field jvmArgs? string[]
---@field env? Pairs
---@field heapMb? integer
---@field project string
---@field task string
---@field probeJar? string
---@field probePort integer
---@field waitSec number
---@field startTimeoutSec number
---@field connectTimeoutSec number
---@field mods? string[]
---@field files? Pairs from a path in the game folder to the file that goes there
---@field options? Pairs for options.txt
---@field world? string|boolean a save's name or path, or true for a new flat world
---@field backup "ask"|"skip"|"do"
---@field virtualDisplay? boolean

settings.mode_rule = schema.choice("bot", "standalone", "gradle", "external", "none")

---@type Rule
local function one_line(value, place)
  local line = schema.label(value, place)
  return line:find("[\r\n]") and schema.mismatch(value, place, "one line") or line
end

---@type Rule
local function player_name(value, place)
  local name = schema.string(value, place)
  if #name > 16 or not name:find("^[%w_]+$") then
    schema.mismatch(value, place, "a player's name: up to 16 letters, digits and _")
  end
  return name
end

---@param root string what relative paths start from
---@return Rule
function settings.rule(root)
  local path, program = schema.path(root), schema.program(root)
  local seconds = schema.number(0, DAY)
  return schema.object {
    mode = settings.mode_rule,
    loader = schema.or_blank(schema.choice("vanilla", "fabric", "quilt", "forge", "neoforge")),
    username = schema.or_blank(player_name),
    root = schema.or_blank(path),
    version = schema.or_blank(schema.string),
    gameDir = schema.or_blank(path),
    javaExe = schema.or_blank(program),
    exe = schema.or_blank(program),
    args = schema.list_or_one(schema.label),
    jvmArgs = schema.list_or_one(schema.label),
    env = schema.pairs(schema.label),
    heapMb = schema.number(1, math.huge, true),
    project = schema.or_blank(path),
    task = schema.string,
    probeJar = schema.or_blank(path),
    probePort = schema.number(0, 65535, true),
    waitSec = seconds,
    startTimeoutSec = seconds,
    connectTimeoutSec = seconds,
    mods = schema.list_or_one(path),
    files = schema.pairs(path, schema.inner_path),
    options = schema.pairs(one_line, one_line),
    world = schema.or_blank(function(value, place)
      return type(value) ~= "boolean" and program(value, place) or value
    end),
    backup = schema.choice("ask", "skip", "do"),
    virtualDisplay = schema.boolean,
  }
end

---For a client that has no version file to tell. Servers such as Paper have no client of their own.
---@param instance Instance
---@param client ClientSettings
---@return string?
function settings.loader_of(instance, client)
  local loader = client.loader or instance.loader
  return SERVER_ONLY[loader] and "vanilla" or loader
end

---The mode that the keys name or imply.
---@param instance Instance
---@return ClientMode
function settings.mode_of(instance)
  local client = instance.client
  if client.mode then
    return client.mode
  elseif client.version or client.exe then
    return "standalone"
  elseif client.project or client.probePort or instance.probePort then
    -- Only MCModsDevBridge's files fix a probe's port, and this is their default.
    return "gradle"
  end
  return "bot"
end

---The instance's settings under `overrides`, with the defaults filled in.
---@param instance Instance
---@param overrides? table
---@return ClientSettings
function settings.of(instance, overrides)
  local client = {}
  for _, layer in ipairs { DEFAULTS, instance.client, overrides or {} } do
    for key, value in pairs(layer) do
      client[key] = value
    end
  end
  client.javaExe = client.javaExe or instance.javaExe
  local lab = ("%s/lab/%s"):format(instance.root, settings.loader_of(instance, client))
  client.project = client.project or files.kind(lab) and lab or instance.root
  client.probePort = client.probePort > 0 and client.probePort or DEFAULTS.probePort
  return client
end

return settings
