-- What comes once before an instance starts: the user's own commands, and finding out what they left.
local detect = require "mcrun.game.detect"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local java_args = require "mcrun.game.java_args"
local server_folder = require "mcrun.game.server_folder"
local text = require "mcrun.core.text"
local user_command = require "mcrun.game.user_command"

local preparation = {}

---What a build leaves beside a mod, and a pattern should not pick up.
local BY_PRODUCTS = { sources = true, javadoc = true, dev = true }

---Runs `prepare` unless it has succeeded for this folder, and the folder is still there.
---@param instance Instance
local function prepare(instance)
  local identity =
    table.concat({ instance.file, instance.dir or "", table.unpack(instance.prepare) }, "\0")
  local receipt = files.join(files.cache_folder(), "prepared/" .. digest.of_text(identity))
  if files.kind(receipt) and (not instance.dir or (files.list(instance.dir) or {})[1]) then
    return
  end
  os.remove(receipt)
  user_command.run(instance, "prepare")
  files.make_folders(files.folder_of(receipt))
  files.write(receipt, "")
end

---The server that the instance starts: the one in its `args`, or else the folder's.
---@param instance Instance
---@return Detected? server, string? why_none
local function detect_server(instance)
  for _, path in ipairs(not instance.start and java_args.paths(instance.args) or {}) do
    local found = detect.server(instance.dir, { file = (path:gsub("^%./", "")) })
    if found then
      return found
    end
  end
  return detect.server(instance.dir, { loader = instance.loader })
end

---A result for "fabric 1.21.4" must not come from another game.
---@param instance Instance
---@param found Detected
local function refuse_mismatch(instance, found)
  local is_replaced = server_folder.source_of(instance, found.file)
    ~= files.join(instance.dir, found.file)
  for _, key in ipairs(is_replaced and {} or { "loader", "gameVersion" }) do
    if instance[key] and found[key] and instance[key] ~= found[key] then
      local message = '%s: its %s is %s, but %s is %s; correct "%s", or leave it out'
      errors.raise("usage", message, instance.file, key, instance[key], found.file, found[key], key)
    end
  end
end

---Fills in what the instance file leaves out about its server, and refuses what it has wrong.
---@param instance Instance
function preparation.complete(instance)
  if files.kind(instance.dir) ~= "folder" then
    local message = "%s: 'prepare' did not make the folder %s"
    errors.raise("environment", message, instance.name, instance.dir)
  end
  instance.args = instance.args and java_args.for_copy(instance.args, instance.dir)
  local can_start = instance.args or instance.start
  local found, why
  -- A Minestom server is its author's own program, which need not be one that can be detected.
  if not (can_start and instance.loader == "minestom") then
    found, why = detect_server(instance)
  end
  if found then
    refuse_mismatch(instance, found)
  elseif not (can_start and instance.loader) then
    local lacking = can_start and '"loader"'
      or instance.loader and '"args"'
      or '"loader" and "args"'
    errors.raise("environment", "%s; set %s in %s", why, lacking, instance.file)
  end
  for key, value in pairs(found or {}) do
    instance[key] = instance[key] or value
  end
  local least, most = java.range(instance.loader, instance.gameVersion)
  instance.javaVersion = instance.javaVersion or least
  instance.newestJava = most and most >= (instance.javaVersion or 0) and most or nil
end

---The files that a path names. A "*" in its last part stands for any text, such as a version.
---@param path string
---@return string[]
function preparation.expand(path)
  local folder, name = files.folder_of(path), files.name_of(path)
  if files.kind(path) or not text.contains(name, "*") then
    return { path }
  end
  local pattern, found = "^" .. name:gsub("%p", "%%%0"):gsub("%%%*", ".*") .. "$", {}
  for _, entry in ipairs(files.list(folder) or {}) do
    local is_wanted = entry:find(pattern) and not BY_PRODUCTS[entry:match("%-(%l+)%.jar$")]
    found[#found + 1] = is_wanted and files.join(folder, entry) or nil
  end
  return found[1] and found or error(errors.new("usage", "no file matches " .. path))
end

---@param patterns? string[]
---@param side? string
---@param requests {path: string, side?: string}[] which it adds to
local function request(patterns, side, requests)
  for _, pattern in ipairs(patterns or {}) do
    for _, path in ipairs(preparation.expand(pattern)) do
      requests[#requests + 1] = { path = path, side = side }
    end
  end
end

---@param ... string[] lists of patterns
---@return string[] absolute
local function datapacks_of(...)
  local packs, by_name = {}, {}
  for _, patterns in ipairs { ... } do
    for _, pattern in ipairs(patterns) do
      for _, path in ipairs(preparation.expand(pattern)) do
        local pack = files.real_path(path)
          or error(errors.new("usage", "there is no data pack " .. path))
        local name = files.name_of(pack)
        if files.kind(pack) == "folder" and not files.kind(files.join(pack, "pack.mcmeta")) then
          errors.raise("usage", "%s is no data pack: it has no pack.mcmeta", path)
        elseif by_name[name] and by_name[name] ~= pack then
          errors.raise("usage", "the data packs %s and %s have the same name", by_name[name], pack)
        end
        packs[#packs + 1], by_name[name] = not by_name[name] and pack or nil, pack
      end
    end
  end
  return packs
end

---Gives a network's members the jars that are meant for all: each goes wherever it fits.
---@param game Game
---@param requests {path: string, side?: string}[]
---@param client? string its loader
local function share_out(game, requests, client)
  local mods = require "mcrun.game.mods"
  for _, wanted in ipairs(requests) do
    local is_placed, refusal = false, nil
    local function offer(loaders, side, list)
      local fits, outcome = xpcall(mods.assign, errors.catch, { wanted }, loaders)
      list[#list + 1] = fits and outcome[side][1] or nil
      is_placed, refusal = is_placed or fits, refusal or not fits and outcome
    end
    for _, member in ipairs(game.members) do
      if member.role ~= "service" and not member.is_attached then
        offer(
          { server = member.instance.loader, gameVersion = member.instance.gameVersion },
          "server",
          member.mods
        )
      end
    end
    if client then
      offer({ client = client }, "client", game.client_mods)
    end
    if not is_placed then
      error(refusal or errors.new("usage", wanted.path .. " needs a game that mcrun starts"))
    end
  end
end

---Finds the data packs and mods that the run adds, and where each mod goes.
---@param game Game
function preparation.additions(game)
  local plan, shared = game.plan, {}
  local instance = plan.instance --[[@as Instance]]
  request(instance.mods, nil, shared)
  for _, given in ipairs(plan.mods or {}) do
    request({ given.path }, given.side, shared)
  end
  local client = shared[1] and require("mcrun.game.client").loader(instance, plan.client_mode)

  for _, member in ipairs(game.members) do
    local own, requests = member.instance, instance.members and {} or shared
    request(own ~= instance and own.mods or nil, "server", requests)
    if own.loader ~= "minestom" and member.driver ~= "console" then
      request({ own.probeJar }, "server", requests)
    end
    if requests[1] then
      local loaders = { server = own.loader, client = client, gameVersion = own.gameVersion }
      local assigned = require("mcrun.game.mods").assign(requests, loaders)
      member.mods, game.client_mods = assigned.server, assigned.client
    end
    if member.role == "server" then
      member.datapacks = datapacks_of(own.datapacks or {}, instance.datapacks or {}, plan.datapacks)
    end
  end
  if instance.members or not plan.has_server then
    share_out(game, shared, client or nil)
  end
end

---@param game Game
function preparation.run(game)
  local instance = game.plan.instance --[[@as Instance]]
  local has_run = {}
  for _, key in ipairs(game.plan.is_built and {} or { "prepare", "build" }) do
    for _, owner in ipairs { instance, table.unpack(instance.members or {}) } do
      -- Several servers of a network may be copies of one instance.
      local command = owner[key] and table.concat({ owner.root, table.unpack(owner[key]) }, "\0")
      if command and not has_run[command] then
        local run = key == "prepare" and prepare or user_command.run
        has_run[command] = true
        run(owner, key)
      end
    end
  end
  for _, member in ipairs(game.members) do
    if member.role == "server" and not member.is_attached then
      preparation.complete(member.instance)
    end
  end
  preparation.additions(game)
end

return preparation
