-- From the options of `init` and `instance add` to an instance file that can be committed.
local client_settings = require "mcrun.game.client.settings"
local detect = require "mcrun.game.detect"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local keys = require "mcrun.game.keys"
local json = require "mcrun.core.json"
local options = require "mcrun.cli.options"
local platform = require "mcrun.core.platform"
local schema = require "mcrun.core.schema"
local shelf = require "mcrun.game.mods.shelf"
local text = require "mcrun.core.text"

local registration = {}

registration.HELP = [[
  --dir DIR              the server's folder; it is only read
  --loader NAME          which of several servers there: vanilla, fabric, quilt, forge,
                         neoforge, paper, folia or minestom
  --jar FILE             or which jar; with --loader, a jar that mcrun does not know
  --java VERSION|PATH    the oldest Java to use, or its program
  --driver probe|console how the server is reached
  --mod JAR              a mod or plugin to add to every run
  --build COMMAND        what compiles it before every run
  --save NAME            a copy of this world instead of a fresh flat one
  --side client          no server, and no --dir
  --client MODE          bot (the default), none, standalone, gradle or external
  --client-root DIR      standalone: the launcher's folder, such as ~/.minecraft
  --client-version ID    standalone: the name of a folder in its versions/
  --client-dir DIR       the client's game folder, with its mods
  --client-project DIR   gradle: the project that has runClient
  --username NAME        the player's
]]

registration.OPTIONS = { ["--loader"] = options.value(keys.loader) }
for name in
  ("dir jar java build username client-root client-version client-dir client-project"):gmatch("%S+")
do
  registration.OPTIONS["--" .. name] = options.value(schema.string)
end

local MOD_LOADERS = { fabric = true, quilt = true, forge = true, neoforge = true }

---The keys of an instance file, in the order in which they are written.
local KEYS = {
  "loader",
  "gameVersion",
  "side",
  "dir",
  "args",
  "javaVersion",
  "javaExe",
  "driver",
  "save",
  "build",
  "mods",
  "datapacks",
  "client",
}

---@param path string
---@return string[]
local function parts_of(path)
  local parts = {}
  for part in path:gmatch("[^/]+") do
    if part == ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return parts
end

---A path from the command line as seen from `root`. One that shares no folder with it stays whole.
---@param path? string it need not exist
---@param root string absolute
---@return string?
local function relative(path, root)
  if not path then
    return nil
  end
  local whole = files.join(assert(files.real_path(".")), files.expand(path))
  local to, from = parts_of(whole), parts_of(root)
  local shared = 0
  while from[shared + 1] and from[shared + 1] == to[shared + 1] do
    shared = shared + 1
  end
  local start = platform.root_of(whole)
  if shared <= #parts_of(start) then
    return start:match("^/*") .. table.concat(to, "/")
  end
  local way = ("../"):rep(#from - shared) .. table.concat(to, "/", shared + 1)
  return way == "" and "." or (way:gsub("/$", ""))
end

---@param given Options
---@param folder string
---@return Detected
local function find_server(given, folder)
  local found, why, candidates = detect.server(folder, { loader = given.loader, file = given.jar })
  local is_jar = given.jar and files.kind(files.join(folder, given.jar)) == "file"
  if is_jar and given.loader and not found then
    return { loader = given.loader, file = given.jar, args = { "-jar", given.jar, "nogui" } }
  elseif found then
    found.loader = given.loader or found.loader
    return found
  end
  local advice = files.kind(folder) ~= "folder" and "pass the server's folder with --dir"
    or candidates and "choose one with --jar FILE or --loader NAME"
    or "pass another --dir, or name the jar to start with --jar FILE and --loader NAME"
  error(errors.new("usage", ("%s\n%s"):format(why, advice)))
end

---@param given Options
---@param root string
---@return table? client
local function client_of(given, root)
  local client = {
    mode = given.client,
    root = relative(given.client_root, root),
    version = given.client_version,
    gameDir = relative(given.client_dir, root),
    project = relative(given.client_project, root),
    username = given.username,
  }
  if
    (client.mode == "standalone" or client.root or client.version)
    and not (client.root and client.version)
  then
    errors.raise("usage", "a standalone client needs both --client-root and --client-version")
  end
  for _, mod in ipairs(given.mods) do
    if mod.side == "client" then
      client.mods = client.mods or {}
      table.insert(client.mods, relative(mod.path, root))
    end
  end
  client_settings.rule(root)(client, "the client")
  return next(client) and client or nil
end

---@param game_version? string
---@return boolean
function registration.bot_plays(game_version)
  local releases = " " .. table.concat(require("mcrun.host.bot").releases(), " ") .. " "
  return not game_version or text.contains(releases, " " .. game_version .. " ")
end

---All sides start together, so a bot that is turned away would fail even a test of the server.
---@param fields table
---@param folder string
---@return string? why the bot may not get in
local function doubt_about_bot(fields, folder)
  if not registration.bot_plays(fields.gameVersion) then
    return "the bot does not play " .. fields.gameVersion
  elseif MOD_LOADERS[fields.loader] and (fields.mods or shelf.jars(folder, fields.loader)[1]) then
    return "mods can turn away the bot, which is a vanilla client"
  end
end

---@param given Options
---@param root string absolute: the folder above instances/
---@return table fields of the instance file
---@return string? remark on a choice that was made for the user
function registration.describe(given, root)
  local fields = { side = given.side, driver = given.driver, loader = given.loader }
  fields.save, fields.build, fields.client = given.save, given.build, client_of(given, root)
  if given.side == "client" then
    local mode = given.client or (given.client_version or given.client_project) and "real" or "bot"
    if mode == "bot" or mode == "none" then
      errors.raise("usage", "--side client needs a real client: see --client in --help")
    end
  elseif not given.dir then
    errors.raise("usage", "pass the server's folder with --dir")
  else
    fields.dir = relative(given.dir, root)
    local server = find_server(given, schema.path(root)(fields.dir, "--dir"))
    fields.loader, fields.gameVersion = server.loader, server.gameVersion
    fields.args, fields.javaVersion = server.args, server.javaVersion
  end
  if tonumber(given.java) then
    fields.javaVersion = schema.number(8, 999, true)(given.java, "--java")
  elseif given.java then
    local program = files.kind(given.java) == "folder" and files.join(given.java, "bin/java")
      or platform.tidy(given.java)
    fields.javaExe = text.contains(program, "/") and relative(program, root):gsub("^[^/]*$", "./%0")
      or program
  end
  for _, mod in ipairs(given.mods) do
    if mod.side ~= "client" then
      fields.mods = fields.mods or {}
      table.insert(fields.mods, relative(mod.path, root))
    end
  end
  for index, pack in ipairs(given.datapacks) do
    fields.datapacks = fields.datapacks or {}
    fields.datapacks[index] = relative(pack, root)
  end
  local names_client = given.client or given.client_version or given.client_project
  local doubt = not names_client and doubt_about_bot(fields, files.join(root, fields.dir))
  if not doubt then
    return fields
  end
  fields.client = fields.client or {}
  fields.client.mode = "none"
  return fields, ('the client is set to "none", since %s; see --client in --help'):format(doubt)
end

---@param fields table
---@return string
function registration.render(fields)
  local lines = {}
  for _, key in ipairs(KEYS) do
    lines[#lines + 1] = fields[key]
      and text.indent(('"%s": %s'):format(key, json.encode(fields[key], true)), "  ")
  end
  return "{\n" .. table.concat(lines, ",\n") .. "\n}\n"
end

---@param fields table an instance, or its file's
---@return string
function registration.summary(fields)
  if fields.bedrock then
    return "Bedrock, through Be.D.D."
  elseif fields.members then
    local names = {}
    for index, member in ipairs(fields.members) do
      names[index] = member.name
    end
    return "a network of " .. table.concat(names, ", ")
  end
  local game = table.concat({ fields.loader or "a server", fields.gameVersion }, " ")
  return fields.side == "client" and "a client alone" or ("%s in %s"):format(game, fields.dir)
end

---@param name string
---@return string file as seen from the project
function registration.file_of(name)
  if
    name:find('[/\\,:*?"<>|%c]')
    or name:find("^[.-]")
    or name:lower():find("%.json$")
    or not utf8.len(name)
  then
    errors.raise("usage", "'%s' cannot name an instance: use letters, digits, '-' and '_'", name)
  end
  return ("instances/%s.json"):format(name)
end

---Writes a file unless there is one.
---@param path string
---@param content string
---@return boolean is_written
function registration.write_new(path, content)
  if files.kind(path) then
    return false
  end
  files.make_folders(files.folder_of(path))
  local is_written, problem = files.write(path, content)
  return is_written or error(errors.new("usage", "cannot write " .. problem))
end

return registration
