-- What a server finds in its folder: settings that suit a test, a world, and the user's additions.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local properties = require "mcrun.core.properties"
local socket = require "mcrun.core.socket"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local workspace = require "mcrun.game.workspace"

local server_folder = {}

local PROPERTIES = "server.properties"
local DEFAULT_PORT = 25565
---Bukkit keeps a save's other dimensions in folders beside it.
local DIMENSIONS = { "_nether", "_the_end" }

---The instance's own `properties` can change these.
local TEST_FRIENDLY = {
  ["white-list"] = false,
  ["enforce-whitelist"] = false,
  ["enforce-secure-profile"] = false,
  ["max-players"] = 1000,
  ["pause-when-empty-seconds"] = 0,
  ["player-idle-timeout"] = 0,
  ["rate-limit"] = 0,
  ["spawn-protection"] = 0,
  ["sync-chunk-writes"] = false,
}

local FLAT_WORLD = {
  ["level-type"] = "flat",
  ["level-seed"] = 1,
  ["generate-structures"] = false,
  ["spawn-monsters"] = false,
}

---From 1.19 on the game logs an error unless it is told the layers; earlier ones write them otherwise.
local FLAT_LAYERS = '{"biome":"minecraft:plains","layers":[{"block":"minecraft:bedrock","height":1},'
  .. '{"block":"minecraft:dirt","height":2},{"block":"minecraft:grass_block","height":1}]}'

---These keep the game off the network, and let in a player who has no account.
local FIXED = {
  ["server-ip"] = "127.0.0.1",
  ["online-mode"] = false,
  ["enable-rcon"] = false,
  ["enable-query"] = false,
  ["management-server-enabled"] = false,
}

---Settings of Bukkit and its heirs that would turn the players away, or hide a crash.
local BUKKIT_EDITS = {
  { "bukkit.yml", "(\n%s*connection%-throttle:) *%d+", "%1 -1" },
  { "spigot.yml", "(\n%s*bungeecord:) *true", "%1 false" },
  { "spigot.yml", "(\n%s*restart%-on%-crash:) *true", "%1 false" },
  { "config/paper-global.yml", "(\n%s*velocity:%s*enabled:) *true", "%1 false" },
}

---@param folder string
local function edit_bukkit_settings(folder)
  for _, edit in ipairs(BUKKIT_EDITS) do
    local path = files.join(folder, edit[1])
    local content = files.read(path)
    if content then
      errors.need("write " .. path, files.write(path, (content:gsub(edit[2], edit[3]))))
    end
  end
end

---@param instance Instance
---@param has_save boolean
---@return table<string, any>
local function settings_for(instance, has_save)
  local settings = tables.merge({}, TEST_FRIENDLY)
  if not has_save then
    tables.merge(settings, FLAT_WORLD)
    local minor = tonumber((instance.gameVersion or ""):match("^1%.(%d+)"))
    settings["generator-settings"] = minor and minor < 19 and "" or FLAT_LAYERS
  end
  for _, property in ipairs(instance.properties or {}) do
    if FIXED[property.key] ~= nil or property.key == "server-port" then
      errors.raise("usage", "%s, properties: mcrun sets %s itself", instance.file, property.key)
    end
    settings[property.key] = property.value
  end
  return tables.merge(settings, FIXED)
end

---The folder of the save that the run begins with, if it has one.
---@param member Member
---@return string?
function server_folder.save_of(member)
  local instance = member.instance
  local name = member.save or instance.save
  if not name then
    return nil
  end
  for _, base in ipairs { instance.dir, member.save and "." or instance.root } do
    local save = files.real_path(files.join(base, name))
    if save then
      return save
    end
  end
  local worlds = {}
  for _, entry in ipairs(files.list(instance.dir) or {}) do
    worlds[entry] = files.kind(("%s/%s/level.dat"):format(instance.dir, entry))
  end
  local message = "there is no save '%s' in %s%s"
  error(errors.new("usage", message:format(name, instance.dir, text.suggestion(name, worlds))))
end

---@param folder string a server's
---@return string world the folder of its world
function server_folder.world_of(folder)
  return files.join(
    folder,
    properties.read(files.join(folder, PROPERTIES))["level-name"] or "world"
  )
end

---@param folder string a server's
---@return string[] names of its world's folders, which a copy leaves out even without a level.dat
function server_folder.own_world(folder)
  local name = files.name_of(server_folder.world_of(folder))
  return { name, name .. DIMENSIONS[1], name .. DIMENSIONS[2] }
end

---@param save string
---@return table<string, string> folders of the save, by what they add to its name
function server_folder.parts_of(save)
  local parts = { [""] = save }
  for _, dimension in ipairs(DIMENSIONS) do
    parts[dimension] = files.kind(save .. dimension) and save .. dimension
  end
  return parts
end

---Plugins know a world by its name, so that stays, unless it would lead out of the copy.
---@param instance Instance
---@param settings table<string, any>
---@return string
local function world_name(instance, settings)
  local path = server_folder.source_of(instance, PROPERTIES)
  local name = settings["level-name"] or properties.read(path)["level-name"] or ""
  return name:find("^[^./\\][^/\\]*$") and name or "world"
end

---@param instance Instance
---@param name string a file in the copy
---@return string path of the user's file that it is made from
function server_folder.source_of(instance, name)
  for _, file in ipairs(instance.files or {}) do
    if file.key == name then
      return file.value
    end
  end
  return files.join(instance.dir, name)
end

---@param member Member
---@param world string its folder in the copy
function server_folder.add_datapacks(member, world)
  for _, pack in ipairs(member.datapacks) do
    local place = files.join(world, "datapacks/" .. files.name_of(pack))
    workspace.remove(place)
    workspace.add(pack, place)
  end
end

---Fills a disposable folder from the instance's.
---@param member Member
---@param folder string
function server_folder.copy(member, folder)
  local instance, save = member.instance, server_folder.save_of(member)
  local settings, path = settings_for(instance, save ~= nil), files.join(folder, PROPERTIES)
  settings["server-port"], settings["level-name"] = member.port, world_name(instance, settings)
  local world = files.join(folder, settings["level-name"])

  workspace.copy(instance.dir, folder, server_folder.own_world(instance.dir))
  for ending, part in pairs(save and server_folder.parts_of(save) or {}) do
    workspace.copy_save(part, world .. ending)
  end
  -- After the save, which has configs of its own, and before the caches, which outlast the run.
  for _, file in ipairs(instance.files or {}) do
    workspace.add(file.value, files.join(folder, file.key))
  end
  if instance.loader ~= "minestom" then
    workspace.link_caches(instance.dir, folder)
  end
  errors.need("write " .. path, properties.set(path, settings))
  edit_bukkit_settings(folder)
  server_folder.add_datapacks(member, world)
  if instance.loader ~= "minestom" then
    require("mcrun.game.mods").place(member.mods, folder, instance.loader)
  end
end

---Checks that the user's own command can start the server where it is.
---@param member Member
---@param is_kept? boolean it is to stay after the run
---@return integer port
function server_folder.use_in_place(member, is_kept)
  local instance = member.instance
  local wish = (member.save or instance.save) and "save"
    or member.datapacks[1] and "data packs"
    or instance.files and "files"
    or instance.properties and "properties"
    or member.mods[1] and is_kept and "jars for longer than a run"
  if wish then
    local message =
      "%s: a server with 'start' works in its own folder, and mcrun adds no %s to that"
    errors.raise("usage", message, instance.name, wish)
  end
  workspace.refuse_if_open(server_folder.world_of(instance.dir))
  local path = files.join(instance.dir, PROPERTIES)
  local written = math.tointeger(tonumber(properties.read(path)["server-port"]))
  local stated = instance.gamePort ~= 0 and instance.gamePort or nil
  if written and stated and written ~= stated then
    errors.raise(
      "usage",
      "%s: gamePort is %d, but %s says %d",
      instance.file,
      stated,
      path,
      written
    )
  end
  local port = written or stated or DEFAULT_PORT
  local stranger = socket.connect("127.0.0.1", port, 1)
  if stranger then
    stranger:close()
    errors.raise(
      "environment",
      "port %d is in use: stop what listens there, or change %s",
      port,
      path
    )
  end
  return port
end

return server_folder
