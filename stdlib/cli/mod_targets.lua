-- The folders that `mcrun mod` works on.
local client_settings = require "mcrun.game.client.settings"
local client_setup = require "mcrun.game.client.setup"
local detect = require "mcrun.game.detect"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"

---@class ModTarget
---@field side "server"|"client"
---@field folder string
---@field loader? string
---@field gameVersion? string

---@param side "server"|"client"
---@param folder string
---@param known {loader?: string, gameVersion?: string}
---@return ModTarget
local function target_at(side, folder, known)
  if files.kind(folder) ~= "folder" then
    errors.raise("usage", "there is no folder %s", folder)
  end
  local detected = side == "server" and detect.server(folder, { loader = known.loader }) or {}
  return {
    side = side,
    folder = files.real_path(folder),
    loader = known.loader or detected.loader,
    gameVersion = known.gameVersion or detected.gameVersion,
  }
end

---@param instance Instance
---@param side? string
---@return ModTarget[]
local function targets_in(instance, side)
  local targets = {}
  if instance.bedrock then
    errors.raise("usage", "%s is on Bedrock, whose mods mcrun does not manage", instance.name)
  elseif side ~= "client" and instance.side ~= "client" then
    targets[1] = target_at("server", instance.dir, instance)
  elseif side == "server" then
    errors.raise("usage", "the instance %s has no server", instance.name)
  end
  if side == "server" or not side and instance.side == "server" then
    return targets
  end
  local client = client_setup.find(instance, client_settings.of(instance))
  local folder = client.folder or instance.client.gameDir
  local is_required = side ~= nil or not targets[1]
  if folder and (is_required or files.kind(folder)) then
    local loader = client.loader or targets[1] and targets[1].loader
    local known = { loader = loader, gameVersion = instance.gameVersion }
    targets[#targets + 1] = target_at("client", folder, known)
  elseif is_required then
    errors.raise("usage", "%s: set client.gameDir, or name the folder with --dir", instance.file)
  end
  return targets
end

---@param options Options
---@return ModTarget[]
return function(options)
  if options.dir and options.instance then
    errors.raise("usage", "--dir and --instance both say which folder; give one")
  elseif options.dir and options.side == "both" then
    errors.raise("usage", "a folder is one side: --side server or --side client")
  elseif options.dir then
    local has_options = files.kind(files.join(options.dir, "options.txt"))
    local side = options.side or has_options and "client" or "server"
    return { target_at(side, options.dir, { loader = options.loader }) }
  end
  local instance = instances.choose(".", options.instance)
    or errors.raise("usage", "name the game with --instance or --dir")
  return targets_in(instance --[[@as Instance]], options.side)
end
