-- Which game each scenario file gets, from the options and the instance files.
local client_settings = require "mcrun.game.client.settings"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"
local text = require "mcrun.core.text"

---@param options Options
---@return GamePlan
local function attached(options)
  if options.address and options.probes.client then
    errors.raise("usage", "--address and --probe client=... both say who the client is")
  elseif (os.getenv("MCRUN_TOKEN") or ""):find("%c") then
    errors.raise("usage", "MCRUN_TOKEN holds a line break or another control character")
  end
  local parts = {}
  for index, side in ipairs(text.sorted_keys(options.probes)) do
    parts[index] = ("%s at %s"):format(side, options.probes[side])
  end
  local address = options.address
  options.client = options.client or "bot"
  parts[#parts + 1] = address and ("the game at %s:%d"):format(address.host, address.port)
  return {
    label = "attached to " .. table.concat(parts, " and "),
    probes = options.probes,
    address = address,
    client_mode = address and options.side ~= "server" and options.client or "none",
  }
end

---@param options Options
---@param instance Instance
---@return GamePlan
local function started(options, instance)
  local side = options.side or instance.side or "both"
  local mode = side == "server" and "none" or options.client or client_settings.mode_of(instance)
  if side == "client" and (mode == "bot" or mode == "none") then
    errors.raise(
      "usage",
      "the bot needs a server: leave out side 'client', or attach with --address"
    )
  end
  return {
    label = ("instance %s%s"):format(instance.name, mode == "none" and ", server only" or ""),
    instance = instance,
    has_server = side ~= "client",
    client_mode = mode,
    driver = options.driver,
    probes = {},
    mods = options.mods,
    datapacks = options.datapacks,
    save = options.save,
    keep_running = options.keep_running,
  }
end

---Files that can share a game get the very same plan.
---@param options Options
---@return fun(file: ScenarioFile): GamePlan
return function(options)
  local attachment = (options.address or next(options.probes)) and attached(options)
  local by_folder, by_instance = {}, {}
  return function(file)
    local folder = files.folder_of(file.path)
    if not attachment and not by_folder[folder] then
      local instance, why_none = instances.choose(folder, options.instance)
      local key = instance and instance.file or tostring(why_none)
      by_instance[key] = by_instance[key]
        or instance and started(options, instance)
        or { label = "no instance", probes = {}, client_mode = "none", missing = why_none }
      by_folder[folder] = by_instance[key]
    end
    return attachment or by_folder[folder]
  end
end
