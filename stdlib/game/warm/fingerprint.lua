-- What a warm game was started from, to tell whether a run may still be tested on it.
local cjson = require "cjson"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"
local java_args = require "mcrun.game.java_args"
local server_folder = require "mcrun.game.server_folder"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local version = require "mcrun.version"
local workspace = require "mcrun.game.workspace"

local fingerprint = {}

---Large, and never built anew with the same content: a change of stamp counts as a change.
local NOT_HASHED = { "/libraries/", "/region/" }
---A game that works in place keeps writing to its folder, so only these parts of that tell.
local IN_PLACE = { "mods", "config", "defaultconfigs", "kubejs", "scripts" }

local LAYOUT = "<s4s4s4"

---@class Fingerprint
---@field choices string those of the command line, and of Java
---@field listing string
---@field digests string JSON, by path; it is read only when the listing differs

---@param game Game
---@return string[] paths
---@return string names of each side's
local function jars_of(game)
  local paths, names = {}, {}
  for _, holder in ipairs { { id = "client", mods = game.client_mods }, table.unpack(game.members) } do
    for _, mod in ipairs(holder.mods) do
      paths[#paths + 1] = files.real_path(mod.path)
      names[#names + 1] = holder.id .. " " .. files.name_of(mod.path)
    end
  end
  table.sort(names)
  return paths, table.concat(names, "/")
end

---@param game Game
---@return string
local function choices_of(game)
  local plan = game.plan
  return cjson.encode {
    version,
    plan.has_server,
    plan.has_real_client and plan.client_mode,
    plan.driver or "",
    os.getenv("JAVA_HOME") or "",
    os.getenv("JAVA_TOOL_OPTIONS") or "",
    (select(2, jars_of(game))),
  }
end

---One by one, so that a large folder is walked on several threads.
---@param folder string
---@param left_out string[] paths relative to it
---@param add fun(path: string, skip?: string[])
local function add_entries_of(folder, left_out, add)
  for _, name in ipairs(errors.need("read " .. folder, files.list(folder))) do
    local is_wanted, skip = true, {}
    for _, path in ipairs(left_out) do
      is_wanted = is_wanted and path ~= name
      skip[#skip + 1] = text.starts_with(path, name .. "/") and path:sub(#name + 2) or nil
    end
    if is_wanted then
      add(files.join(folder, name), skip)
    end
  end
end

---@param folder string
---@param add fun(path: string)
local function add_jars_in(folder, add)
  for _, name in ipairs(files.list(folder) or {}) do
    if name:lower():find("%.jar$") then
      add(files.join(folder, name))
    end
  end
end

---@param member Member
---@param add fun(path: string, skip?: string[])
local function add_member(member, add)
  local instance, save = member.instance, server_folder.save_of(member)
  add(instance.file)
  if instance.start then
    for _, name in ipairs(IN_PLACE) do
      add(files.join(instance.dir, name))
    end
    add(files.join(server_folder.world_of(instance.dir), "datapacks"))
    add_jars_in(instance.dir, add)
    add_jars_in(files.join(instance.dir, "plugins"), add)
  elseif instance.dir then
    local left_out = workspace.left_out(instance.dir, server_folder.own_world(instance.dir))
    add_entries_of(instance.dir, left_out, add)
  end
  for _, file in ipairs(tables.joined(instance.files, instance.templates)) do
    add(file.value)
  end
  for _, pack in ipairs(member.datapacks) do
    add(pack)
  end
  for _, part in pairs(save and server_folder.parts_of(save) or {}) do
    add(part, { "session.lock" })
  end
  -- Relative ones are in its folder.
  local launcher = instance.start and { instance.start.exe }
  for _, path in ipairs(launcher or java_args.paths(instance.args)) do
    if files.is_absolute(path) then
      add(path)
    end
  end
end

---@param game Game
---@return string listing of every file that goes into the game
local function listing_of(game)
  local plan, listings, walks = game.plan, {}, {}
  local function add(path, skip)
    local index = #walks + 1
    walks[index] = function()
      listings[index] = errors.need("read " .. path, files.listing(path, skip))
    end
  end
  add(plan.instance.file)
  add(files.join(instances.share_folder(), "mcrun-probe.jar"))
  for _, member in ipairs(game.members) do
    add_member(member, add)
  end
  local of_client = plan.has_real_client
    and require("mcrun.game.client").sources(plan.instance, plan.client_mode)
  for _, path in ipairs(tables.joined(jars_of(game), of_client or nil)) do
    add(path)
  end
  task.all_or_none(walks)
  return table.concat(listings)
end

---@param path string
---@return boolean
local function is_hashed(path)
  for _, part in ipairs(NOT_HASHED) do
    if text.contains(path, part) then
      return false
    end
  end
  return true
end

---To be taken before the game's folder is copied, so that a change in between counts as one.
---@param game Game
---@return Fingerprint
function fingerprint.take(game)
  local listing, paths, digests = listing_of(game), {}, {}
  for path in pairs(files.stamps_in(listing)) do
    paths[#paths + 1] = is_hashed(path) and path or nil
  end
  for index, value in ipairs(digest.of_files(paths)) do
    digests[paths[index]] = value
  end
  return { choices = choices_of(game), listing = listing, digests = cjson.encode(digests) }
end

---Reads only the files whose stamps have changed.
---@param listing string
---@param taken Fingerprint
---@return string? change
local function changed_file(listing, taken)
  local stamps, before, touched = files.stamps_in(listing), files.stamps_in(taken.listing), {}
  for path in pairs(before) do
    if not stamps[path] then
      return ("it has %s, and this run has not"):format(path)
    end
  end
  for path, stamp in pairs(stamps) do
    if not before[path] then
      return ("it lacks %s"):format(path)
    end
    touched[#touched + 1] = stamp ~= before[path] and path or nil
  end
  local digests = cjson.decode(taken.digests)
  for index, value in ipairs(digest.of_files(touched)) do
    if not value or value ~= digests[touched[index]] then
      return ("%s has changed"):format(touched[index])
    end
  end
  return nil
end

---@param game Game
---@param taken Fingerprint
---@return string? change the first that makes the game stale
function fingerprint.compare(game, taken)
  local listing = listing_of(game)
  return listing ~= taken.listing and changed_file(listing, taken)
    or taken.choices ~= choices_of(game) and "it was started with other options"
    or nil
end

---@param path string
---@param taken Fingerprint
function fingerprint.write(path, taken)
  errors.need(
    "write " .. path,
    files.replace(path, LAYOUT:pack(taken.choices, taken.listing, taken.digests))
  )
end

---@param path string
---@return Fingerprint
function fingerprint.read(path)
  local choices, listing, digests = LAYOUT:unpack(errors.need("read " .. path, files.read(path)))
  return { choices = choices, listing = listing, digests = digests }
end

return fingerprint
