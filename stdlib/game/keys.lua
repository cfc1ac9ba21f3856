-- The keys of an instance file.
local bedrock_settings = require "mcrun.game.bedrock.settings"
local client_settings = require "mcrun.game.client.settings"
local platform = require "mcrun.core.platform"
local schema = require "mcrun.core.schema"
local tables = require "mcrun.core.tables"
local url = require "mcrun.game.url"

local keys = {}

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
---@field bedrock? BedrockSettings
---@field members? MemberSettings[] those of a network: servers, then proxies, then services
---@field forwarding? "modern"|"legacy"|"none"
---@field up? string[]
---@field down? string[]

---A part of a network. A server's has an instance's keys too.
---@class MemberSettings: Instance
---@field role "server"|"proxy"|"service"
---@field type? string
---@field instance? string whose keys it begins with
---@field command? string[]
---@field needs? string[]
---@field try? string[]
---@field templates? Pairs
---@field address? Address where it runs already
---@field rcon? Address
---@field probe? string
---@field secretEnv? string

keys.side = schema.choice("server", "client", "both")
keys.driver = schema.choice("probe", "console")
keys.loader =
  schema.choice("vanilla", "fabric", "quilt", "forge", "neoforge", "paper", "folia", "minestom")

local words = schema.list(schema.label)
local variables = schema.pairs(schema.label)
local port = schema.number(0, 65535, true)
local seconds = schema.number(0, 86400)

---@type Rule
function keys.address(value, place)
  local host, number = url.split_address(schema.string(value, place))
  return host and { host = host, port = number } or schema.mismatch(value, place, "HOST:PORT")
end

---A line for the shell, or a program and its arguments.
---@type Rule
local function command(value, place)
  if type(value) == "string" then
    return platform.shell(value)
  end
  local list = words(value, place)
  return list[1] and list or schema.mismatch(value, place, "a command")
end

---@param ... table<string, Rule>
---@return Rule
local function object_of(...)
  return schema.object(tables.merge({}, ...))
end

---Of anything that mcrun starts from a folder.
---@param root string
---@return table<string, Rule>
local function program_keys(root)
  local path = schema.path(root)
  return {
    dir = schema.or_blank(path),
    args = words,
    env = variables,
    javaExe = schema.or_blank(schema.program(root)),
    javaVersion = schema.number(8, 999, true),
    mods = schema.list_or_one(path),
    files = schema.pairs(path, schema.inner_path),
    prepare = command,
    build = command,
    ready = schema.pattern,
    startTimeoutSec = seconds,
    stopTimeoutSec = seconds,
  }
end

---@param root string
---@return table<string, Rule>
local function server_keys(root)
  return {
    loader = schema.or_blank(keys.loader),
    gameVersion = schema.string,
    driver = keys.driver,
    probeJar = schema.or_blank(schema.path(root)),
    save = schema.string,
    properties = variables,
    datapacks = schema.list_or_one(schema.path(root)),
  }
end

---@param root string
---@return table<string, Rule>
local function network_keys(root)
  local program = program_keys(root)
  local member = {
    needs = schema.list_or_one(schema.string),
    templates = schema.pairs(schema.path(root), schema.inner_path),
    address = keys.address,
    secretEnv = schema.string,
  }
  local server = object_of(program, member, server_keys(root), {
    instance = schema.string,
    rcon = keys.address,
    probe = schema.string,
  })
  return {
    servers = schema.pairs(function(value, place)
      return type(value) == "string" and { instance = value } or server(value, place)
    end),
    proxies = schema.pairs(object_of(program, member, {
      type = schema.choice("velocity", "bungeecord", "gate"),
      command = command,
      try = schema.list_or_one(schema.string),
    })),
    services = schema.pairs(
      object_of(program, member, { type = schema.choice("redis"), command = command })
    ),
    forwarding = schema.choice("modern", "legacy", "none"),
    up = command,
    down = command,
  }
end

---@param root string where relative paths start
---@return Rule
function keys.instance(root)
  local program = schema.or_blank(schema.program(root))
  return object_of(program_keys(root), server_keys(root), network_keys(root), {
    name = schema.or_blank(schema.label),
    side = keys.side,
    gamePort = port,
    probePort = port,
    start = schema.object { exe = program, args = words, env = variables },
    proxy = schema.or_blank(schema.string),
    noProxy = schema.boolean,
    computerUse = schema.choice("enabled", "disabled", "absent", "unknown", "declined"),
    memoryLimitMb = schema.number(1, math.huge),
    client = client_settings.rule(root),
    bedrock = bedrock_settings.rule(root, keys.address),
  })
end

return keys
