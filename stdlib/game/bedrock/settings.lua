-- The `bedrock` object of an instance file, and the plans of runs on Bedrock.
local errors = require "mcrun.core.errors"
local schema = require "mcrun.core.schema"
local text = require "mcrun.core.text"

local settings = {}

---Which client to start, or to attach to.
---@class BedrockClient
---@field slot? integer
---@field instance? string Be.D.D.'s name for it
---@field attach? string|true a pid, an instance or a label; true for the only one

---@class BedrockSettings: BedrockClient
---@field exe? string
---@field server? string Be.D.D.'s name for it
---@field join? Address
---@field exclusiveSignaling? boolean

---@class BedrockPlan
---@field server? {name: string?, attach: string|true|nil}
---@field client? BedrockClient

---The others are about Java Edition, and a run that passed over one would pass without it.
local INSTANCE_KEYS =
  " bedrock name side env prepare build startTimeoutSec computerUse proxy noProxy file root "

---It becomes a word of BeDD.exe's command line, where it must not read as an option.
---@type Rule
function settings.name(value, place)
  local name = schema.string(value, place)
  return name:find("^%w[%w._-]*$") and name
    or schema.mismatch(value, place, "a name of letters, digits, '.', '_' and '-'")
end

settings.slot = schema.number(1, 999, true)

---@param root string what relative paths start from
---@param address Rule
---@return Rule
function settings.rule(root, address)
  return schema.object {
    exe = schema.program(root),
    slot = settings.slot,
    instance = settings.name,
    server = settings.name,
    join = address,
    exclusiveSignaling = schema.boolean,
  }
end

---@param instance Instance
---@param path string
---@param is_member? boolean it is to be a server of a network
---@return Instance
function settings.check(instance, path, is_member)
  if is_member then
    schema.refuse(path, "a game on Bedrock cannot be a server of a network")
  end
  for key, value in pairs(instance) do
    if not text.contains(INSTANCE_KEYS, " " .. key .. " ") and (key ~= "client" or next(value)) then
      schema.refuse(path, "'%s' is for Java Edition, and this instance has 'bedrock'", key)
    end
  end
  local bedrock = instance.bedrock --[[@as BedrockSettings]]
  if bedrock.slot and bedrock.instance then
    schema.refuse(path .. ", bedrock", "'slot' and 'instance' both say which client to start")
  elseif bedrock.server and bedrock.join then
    schema.refuse(path .. ", bedrock", "'server' and 'join' both say where the client goes")
  end
  return instance
end

---@param options Options
local function refuse_java_options(options)
  local futile = options.mods[1] and "--mod"
    or options.datapacks[1] and "--datapack"
    or options.save and "--save"
    or options.driver and "--driver"
    or options.keep_running and "keeping it running"
    or options.client and options.client ~= "none" and "--client " .. options.client
    or next(options.probes) and "--probe"
    or options.rcon and "--rcon"
    or options.address and "--address"
  if futile then
    errors.raise("usage", "%s is for Java Edition, and this game is Bedrock", futile)
  end
end

---@param options Options
---@return GamePlan plan for --bedd
function settings.attached(options)
  refuse_java_options(options)
  local sides, parts = {}, {}
  for index, side in ipairs(text.sorted_keys(options.bedd)) do
    local which = options.bedd[side]
    sides[side] = { attach = which }
    parts[index] = which == true and side or side .. " " .. which
  end
  local label = "attached to Be.D.D.'s " .. table.concat(parts, " and ")
  return { label = label, probes = {}, client_mode = "none", bedrock = sides }
end

---@param options Options
---@param instance Instance
---@return GamePlan
function settings.started(options, instance)
  refuse_java_options(options)
  local bedrock = instance.bedrock --[[@as BedrockSettings]]
  local side = options.client and "server" or options.side or instance.side or "both"
  if side == "server" and not bedrock.server then
    errors.raise("usage", "%s has no server: 'bedrock.server' is missing", instance.file)
  end
  return {
    label = ("instance %s%s"):format(
      instance.name,
      side == "both" and "" or ", " .. side .. " only"
    ),
    instance = instance,
    probes = {},
    client_mode = "none",
    bedrock = {
      server = side ~= "client" and bedrock.server and { name = bedrock.server } or nil,
      client = side ~= "server" and bedrock or nil,
    },
  }
end

return settings
