-- Which game each scenario file gets, from the options and the instance files.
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
  parts[#parts + 1] = address and ("the game at %s:%d"):format(address.host, address.port)
  return {
    label = "attached to " .. table.concat(parts, " and "),
    probes = options.probes,
    address = address,
    has_bot = address ~= nil and options.client ~= "none" and options.side ~= "server",
  }
end

---@param options Options
---@param instance Instance
---@return GamePlan
local function started(options, instance)
  local side = options.side or instance.side or "both"
  local mode = options.client or instance.client and instance.client.mode or "bot"
  if side == "client" then
    errors.raise(
      "usage",
      "the bot needs a server: leave out side 'client', or attach with --address"
    )
  end
  local has_bot = side == "both" and mode == "bot"
  local label = ("instance %s%s"):format(instance.name, has_bot and "" or ", server only")
  return { label = label, instance = instance, probes = {}, has_bot = has_bot }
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
        or { label = "no instance", probes = {}, has_bot = false, missing = why_none }
      by_folder[folder] = by_instance[key]
    end
    return attachment or by_folder[folder]
  end
end
