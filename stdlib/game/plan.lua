-- Which game each scenario file gets, from the options and the instance files.
local bedrock = require "mcrun.game.bedrock.settings"
local client_settings = require "mcrun.game.client.settings"
local errors = require "mcrun.core.errors"
local instances = require "mcrun.game.instance"
local text = require "mcrun.core.text"

---@param mode? string
---@return boolean
local function is_real(mode)
  return mode ~= nil and mode ~= "bot" and mode ~= "none"
end

---@param options Options
---@return string|false|nil option that changes a game, or keeps it
local function addition_in(options)
  return options.mods[1] and "--mod"
    or options.datapacks[1] and "--datapack"
    or options.save and "--save"
    or options.driver and "--driver"
    or options.keep_running and "keeping it running"
end

---An option that cannot reach an attached game is refused: the run would pass without it.
---@param options Options
local function check_attachment(options)
  local futile = addition_in(options) or is_real(options.client) and "--client " .. options.client
  if futile then
    errors.raise("usage", "%s needs a game that mcrun starts, and this one is attached", futile)
  elseif options.address and options.probes.client then
    errors.raise("usage", "--address and --probe client=... both say who the client is")
  elseif options.rcon and options.probes.server then
    errors.raise("usage", "--rcon and --probe server=... both say who the server is")
  elseif options.rcon and (os.getenv("MCRUN_RCON_PASSWORD") or "") == "" then
    errors.raise("usage", "--rcon takes its password from MCRUN_RCON_PASSWORD, which is not set")
  elseif (os.getenv("MCRUN_TOKEN") or ""):find("%c") then
    errors.raise("usage", "MCRUN_TOKEN holds a line break or another control character")
  end
end

---@param options Options
---@return GamePlan
local function attached(options)
  check_attachment(options)
  local parts, address, rcon = {}, options.address, options.rcon
  for index, side in ipairs(text.sorted_keys(options.probes)) do
    parts[index] = ("%s at %s"):format(side, options.probes[side])
  end
  parts[#parts + 1] = rcon and ("the console at %s:%d"):format(rcon.host, rcon.port)
  parts[#parts + 1] = address and ("the game at %s:%d"):format(address.host, address.port)
  return {
    label = "attached to " .. table.concat(parts, " and "),
    probes = options.probes,
    address = address,
    rcon = rcon,
    client_mode = address and options.side ~= "server" and (options.client or "bot") or "none",
  }
end

---Mod Lab's files pin all that is in the game, which is one client.
---@param options Options
---@param instance Instance
---@return GamePlan
local function pinned(options, instance)
  local futile = addition_in(options)
    or options.client and "--client"
    or (options.side or "client") ~= "client" and "--side " .. options.side
  if futile then
    errors.raise("usage", "%s does not go with %s, which is Mod Lab's", futile, instance.name)
  end
  local label = ("instance %s, through Mod Lab's bridge"):format(instance.name)
  return { label = label, instance = instance, client_mode = "modlab", probes = {} }
end

---@param options Options
---@param instance Instance
---@return GamePlan
local function started(options, instance)
  if instance.modlab then
    return pinned(options, instance)
  end
  if instance.bedrock then
    return bedrock.started(options, instance)
  end
  local side = options.side or instance.side or "both"
  local mode = side == "server" and "none" or options.client or client_settings.mode_of(instance)
  local has_server = side ~= "client"
  if not has_server and not is_real(mode) then
    errors.raise(
      "usage",
      "the bot needs a server: leave out side 'client', or attach with --address"
    )
  elseif instance.members and (not has_server or options.save) then
    errors.raise(
      "usage",
      "%s is a network: it has no side 'client', and each server names its own save",
      instance.name
    )
  elseif has_server and not instance.dir and not instance.members then
    errors.raise("usage", "%s has no server: 'dir' is missing", instance.file)
  elseif not has_server and (options.save or options.datapacks[1] or instance.datapacks) then
    errors.raise("usage", "a save and data packs go to the server; a client takes 'client.world'")
  elseif options.keep_running and (instance.up or instance.down) then
    errors.raise("usage", "%s is brought up by its own command, and is not kept", instance.name)
  elseif options.fresh and options.keep_running then
    errors.raise("usage", "a --fresh game is not kept; 'mcrun stop' ends the warm one")
  end
  local remark = not has_server and ", client only" or mode == "none" and ", server only" or ""
  return {
    label = "instance " .. instance.name .. remark,
    instance = instance,
    has_server = has_server,
    has_real_client = is_real(mode),
    client_mode = mode,
    driver = options.driver,
    probes = {},
    mods = options.mods,
    datapacks = options.datapacks,
    save = options.save,
    keep_running = options.keep_running,
    is_fresh = options.fresh,
  }
end

---Files that can share a game get the very same plan.
---@param options Options
---@param name? string of the instance, when the command line gives one
---@return fun(path: string): GamePlan for a scenario file, or for a folder
return function(options, name)
  local attachment = options.bedd and bedrock.attached(options)
    or (options.address or options.rcon or next(options.probes)) and attached(options)
  local by_instance = {}
  return function(path)
    if attachment then
      return attachment
    end
    local instance, why_none = instances.choose(path, name)
    local key = instance and instance.file or tostring(why_none)
    by_instance[key] = by_instance[key]
      or instance and started(options, instance)
      or { label = "no instance", probes = {}, client_mode = "none", missing = why_none }
    return by_instance[key]
  end
end
