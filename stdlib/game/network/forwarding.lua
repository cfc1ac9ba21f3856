-- Makes a backend believe what its proxy says about each player.
local files = require "mcrun.core.files"
local jar = require "mcrun.game.mods.jar"
local settings_file = require "mcrun.game.network.settings_file"
local shelf = require "mcrun.game.mods.shelf"

local forwarding = {}

---@alias ForwardingMode "modern"|"legacy"|"none"

---@class BackendKind
---@field supported fun(instance: Instance): table<ForwardingMode, true?>
---@field configure fun(instance: Instance, folder: string, mode: string, secret: string): table?

local OLD_PAPER, NEW_PAPER = "paper.yml", "config/paper-global.yml"
local FABRIC_MOD, FORGE_MOD = "fabricproxy-lite", "pcf"

---@param instance Instance
---@param minor integer
---@return boolean? is_before that 1.x; nil if the version is not known
local function is_before(instance, minor)
  local version = instance.gameVersion
  return version and (tonumber(version:match("^1%.(%d+)")) or math.huge) < minor
end

---@param folder string
---@param name string
---@return boolean
local function has(folder, name)
  return files.kind(files.join(folder, name)) ~= nil
end

---@param id string
---@param folder? string a game's
---@param added? Mod[] what a run adds to it
---@return boolean
local function has_mod(id, folder, added)
  local paths = {}
  for index, mod in ipairs(added or {}) do
    paths[index] = mod.path
  end
  for _, path in ipairs(folder and shelf.jars(folder) or {}) do
    paths[#paths + 1] = files.join(folder --[[@as string]], path)
  end
  for _, path in ipairs(paths) do
    if jar.ids(path)[1] == id then
      return true
    end
  end
  return false
end

---@type BackendKind
local bukkit = {
  supported = function(instance)
    local dir = instance.dir --[[@as string]]
    local is_spigot = has(dir, "spigot.yml") and not has(dir, OLD_PAPER) and not has(dir, NEW_PAPER)
    local is_modern = not is_spigot and not is_before(instance, 13)
    return { modern = is_modern or nil, legacy = true, none = true }
  end,

  configure = function(instance, folder, mode, secret)
    local velocity = { enabled = mode == "modern", ["online-mode"] = false, secret = secret }
    local spigot = { settings = { bungeecord = mode == "legacy" } }
    settings_file.set(files.join(folder, "spigot.yml"), spigot)
    -- A newer Paper that finds only the old file converts it.
    local is_old = has(folder, OLD_PAPER) or is_before(instance, 19) ~= false
    if is_old and not has(folder, NEW_PAPER) then
      local settings = { ["velocity-support"] = velocity, ["bungee-online-mode"] = false }
      settings_file.set(files.join(folder, OLD_PAPER), { settings = settings })
    else
      local proxies = {
        velocity = velocity,
        ["bungee-cord"] = { ["online-mode"] = false },
        ["proxy-protocol"] = false,
      }
      settings_file.set(files.join(folder, NEW_PAPER), { proxies = proxies })
    end
    return { PAPER_VELOCITY_SECRET = secret }
  end,
}

---FabricProxy-Lite cannot be switched off.
---@type BackendKind
local fabric = {
  supported = function(instance)
    local has_it = has_mod(FABRIC_MOD, instance.dir, instance.added_mods)
    return has_it and { modern = true } or { none = true }
  end,

  configure = function(_, folder, mode, secret)
    if mode == "modern" then
      local settings = { secret = secret, hackOnlineMode = false }
      settings_file.set(files.join(folder, "config/FabricProxy-Lite.toml"), settings)
      return { FABRIC_PROXY_SECRET = secret, FABRIC_PROXY_HACK_ONLINE_MODE = "false" }
    end
  end,
}

---Proxy Compatible Forge, whose file has had two names.
---@type BackendKind
local forge = {
  supported = function(instance)
    return { modern = has_mod(FORGE_MOD, instance.dir, instance.added_mods) or nil, none = true }
  end,

  configure = function(_, folder, mode, secret)
    if has_mod(FORGE_MOD, folder) then
      local is_on = mode == "modern"
      settings_file.set(
        files.join(folder, "config/proxy-compatible-forge.toml"),
        { forwarding = { enabled = is_on, mode = "MODERN", secret = secret } }
      )
      settings_file.set(
        files.join(folder, "config/pcf-common.toml"),
        { modernForwarding = { forwardingSecret = is_on and secret or "" } }
      )
    end
  end,
}

---Minestom has no settings of its own: the program has to read these.
---@type BackendKind
local minestom = {
  supported = function()
    return { modern = true, legacy = true, none = true }
  end,

  configure = function(_, _, mode, secret)
    return { MCRUN_FORWARDING = mode, MCRUN_FORWARDING_SECRET = secret }
  end,
}

local KINDS = {
  paper = bukkit,
  folia = bukkit,
  fabric = fabric,
  quilt = fabric,
  forge = forge,
  neoforge = forge,
  minestom = minestom,
}

---@param instance Instance
---@return table<ForwardingMode, true?>
function forwarding.supported(instance)
  local kind = KINDS[instance.loader]
  return kind and kind.supported(instance) or { none = true }
end

---@param instance Instance
---@param folder string a disposable copy of the instance's, with its mods in place
---@param mode ForwardingMode
---@param secret string
---@return table<string, string>? environment
function forwarding.configure(instance, folder, mode, secret)
  local kind = KINDS[instance.loader]
  return kind and kind.configure(instance, folder, mode, secret)
end

return forwarding
