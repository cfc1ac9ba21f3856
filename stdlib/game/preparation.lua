-- What comes once before an instance starts: the user's own commands, and finding out what they left.
local Output = require "mcrun.core.output"
local Process = require "mcrun.core.process"
local detect = require "mcrun.game.detect"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local java = require "mcrun.game.java"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local preparation = {}

local COMMAND_SECONDS = 3600
local PROXY_VARIABLES = { "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy" }

---What a build leaves beside a mod, and a pattern should not pick up.
local BY_PRODUCTS = { sources = true, javadoc = true, dev = true }

---@param instance Instance
---@return table<string, string|false>
local function proxy_variables(instance)
  local variables = {}
  for _, name in ipairs((instance.proxy or instance.noProxy) and PROXY_VARIABLES or {}) do
    variables[name] = not instance.noProxy and instance.proxy
  end
  return variables
end

---@param instance Instance
---@param key "prepare"|"build"
local function run_command(instance, key)
  local output, began = Output.new(key), system.now()
  timeline.emit { kind = "starting", side = key }
  local process = Process.new {
    name = key,
    command = instance[key],
    folder = instance.root,
    environment = proxy_variables(instance),
    on_output = function(bytes)
      output:write(bytes)
    end,
    on_gone = function()
      output:close()
    end,
  }
  local _ <close> = task.on_exit(function()
    task.spawn(process.stop, process)
  end)
  errors.need(("run %s's '%s'"):format(instance.name, key), process:started())
  process:end_input()
  if process:wait(COMMAND_SECONDS) ~= 0 then
    local problem = process.code and process:describe_exit()
      or "did not end within " .. text.duration(COMMAND_SECONDS)
    local message = ("%s's '%s' command %s"):format(instance.name, key, problem)
    error(errors.new("environment", message, { log = output:tail() }))
  end
  -- A build tool's daemon must not outlive the run.
  process:stop()
  local duration_ms = timeline.milliseconds(system.now() - began)
  timeline.emit { kind = "ready", side = key, duration_ms = duration_ms }
end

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
  run_command(instance, "prepare")
  files.make_folders(files.folder_of(receipt))
  files.write(receipt, "")
end

---Fills in what the instance file leaves out about its server.
---@param instance Instance
function preparation.complete(instance)
  if files.kind(instance.dir) ~= "folder" then
    errors.raise(
      "environment",
      "%s: 'prepare' did not make the folder %s",
      instance.name,
      instance.dir
    )
  end
  local can_start = instance.args or instance.start
  if not (can_start and instance.loader == "minestom") then
    local found, why = detect.server(instance.dir, { loader = instance.loader })
    if not found and not (can_start and instance.loader) then
      local lacking = can_start and '"loader"'
        or instance.loader and '"args"'
        or '"loader" and "args"'
      errors.raise("environment", "%s; set %s in %s", why, lacking, instance.file)
    end
    for key, value in pairs(found or {}) do
      instance[key] = instance[key] or value
    end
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

---@param plan GamePlan
---@return {path: string, side?: string}[]
local function mod_requests(plan)
  local instance, requests =
    plan.instance, --[[@as Instance]]
    {}
  local function request(paths, side)
    for _, pattern in ipairs(paths or {}) do
      for _, path in ipairs(preparation.expand(pattern)) do
        requests[#requests + 1] = { path = path, side = side }
      end
    end
  end
  request(instance.mods)
  if
    plan.has_server
    and instance.loader ~= "minestom"
    and (plan.driver or instance.driver) ~= "console"
  then
    request({ instance.probeJar }, "server")
  end
  for _, given in ipairs(plan.mods or {}) do
    request({ given.path }, given.side)
  end
  return requests
end

---@param plan GamePlan
---@return string[] absolute
local function datapacks_of(plan)
  local packs, by_name = {}, {}
  for _, patterns in ipairs { plan.instance.datapacks or {}, plan.datapacks } do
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

---Finds the data packs and mods that the run adds, and the side that each mod goes to.
---@param game Game
function preparation.additions(game)
  local plan, requests = game.plan, mod_requests(game.plan)
  local instance = plan.instance --[[@as Instance]]
  game.datapacks = datapacks_of(plan)
  if requests[1] then
    game.mods = require("mcrun.game.mods").assign(requests, {
      server = plan.has_server and instance.loader or nil,
      client = require("mcrun.game.client").loader(instance, plan.client_mode),
      gameVersion = instance.gameVersion,
    })
  end
end

---@param game Game
function preparation.run(game)
  local instance = game.plan.instance --[[@as Instance]]
  if instance.prepare then
    prepare(instance)
  end
  if instance.build then
    run_command(instance, "build")
  end
  if game.plan.has_server then
    preparation.complete(instance)
  end
  preparation.additions(game)
end

return preparation
