-- Disposable copies of the user's game folders.
local cache = require "mcrun.game.cache"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local host_files = require "mcrun.host.files"
local janitor = require "mcrun.game.janitor"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"

local workspace = {}

local LOCK = "session.lock"
local LINKED_ENDINGS = { ".jar", ".jsa" }

---What earlier play left behind, and what is no part of a game.
local LEFTOVERS = {
  "logs",
  "crash-reports",
  "debug",
  "backups",
  "simplebackups",
  "saves",
  "screenshots",
  "ops.json",
  "whitelist.json",
  "banned-ips.json",
  "banned-players.json",
  "usercache.json",
  -- Bukkit would put a jar from here in the place of the one under test.
  "plugins/update",
  "mcrun-results",
  "node_modules",
  ".git",
}

---What a loader works out on its first start, and rewrites in place.
local CACHES = { ".fabric", ".quilt", ".cache", "cache", "plugins/.paper-remapped" }
---What a server's jar unpacks, unless an installer has put it there.
local UNPACKED = { "libraries", "versions" }

---@param plan CopyPlan
local function copy(plan)
  local problem = files.copy_tree(plan)
  errors.need(("copy %s to %s"):format(plan.from, plan.to), not problem, problem)
end

---@param prefix string
---@return string
local function unique_folder(prefix)
  return errors.need("make the folder " .. prefix, host_files.make_unique_folder(prefix))
end

---@param folder string
function workspace.remove(folder)
  local problem = files.remove_tree(folder)
  if problem then
    timeline.note("cannot remove %s: %s", folder, problem)
  end
  janitor.dismiss(folder)
end

---@generic T
---@param folder string
---@param fill fun(folder: string): T
---@return T
local function fill_or_remove(folder, fill)
  -- In a task of its own, which no cancellation stops while the thread pool is still copying.
  local filling = task.spawn(fill, folder)
  local _ <close> = task.on_exit(function()
    if not filling.results then
      task.spawn(function()
        filling:finish()
        workspace.remove(folder)
      end)
    end
  end)
  filling:finish()
  if not filling.results[1] then
    workspace.remove(folder)
  end
  return filling:join()
end

---Calls `fill` on a new folder that only this user can read, and that is removed if that fails.
---@generic T
---@param fill fun(folder: string): T
---@return T
function workspace.fill(fill)
  local folder = unique_folder(files.join(system.temporary_folder(), "mcrun-"))
  janitor.hire(folder)
  return fill_or_remove(folder, fill)
end

---What a copy of a game's folder leaves out: its worlds, its leftovers and its caches.
---@param folder string
---@param further? string[]
---@return string[] paths relative to it
function workspace.left_out(folder, further)
  local paths = tables.joined(LEFTOVERS, CACHES, further)
  for _, name in ipairs(files.list(folder) or {}) do
    paths[#paths + 1] = files.kind(files.join(folder, name .. "/level.dat")) and name or nil
  end
  return paths
end

---Makes a folder of mcrun's cache, unless it is there. It is filled under another name, so that
---one that was interrupted, or that another run is filling, is never taken for whole.
---@param path string
---@param fill fun(folder: string)
---@return string path
function workspace.cached(path, fill)
  if not files.kind(path) then
    errors.need("make mcrun's cache", files.make_folders(files.folder_of(path)))
    local filling = unique_folder(path .. "-")
    fill_or_remove(filling, fill)
    if not os.rename(filling, path) then
      workspace.remove(filling)
    end
  end
  return path
end

---@param from string a game's folder
---@param to string
---@param skipped? string[] further paths to leave out
function workspace.copy(from, to, skipped)
  copy { from = from, to = to, link = LINKED_ENDINGS, skip = workspace.left_out(from, skipped) }
end

---Lets the copy's loader keep what it works out, in mcrun's cache, which begins as what the user has.
---@param from string
---@param to string
function workspace.link_caches(from, to)
  local kept = cache.use("loaders", digest.of_text(from))
  for _, path in ipairs(tables.joined(CACHES, UNPACKED)) do
    local link = files.join(to, path)
    if not files.kind(link) and files.kind(files.folder_of(link)) then
      local cached = workspace.cached(files.join(kept, files.name_of(path)), function(folder)
        copy { from = files.join(from, path), to = folder }
      end)
      errors.need("link " .. cached, files.link(cached, link))
    end
  end
end

---@param save string
function workspace.refuse_if_open(save)
  if files.is_locked(files.join(save, LOCK)) then
    errors.raise("environment", "the save %s is open in a running game; close that first", save)
  end
end

---@param from string
---@param to string
function workspace.copy_save(from, to)
  if not files.kind(files.join(from, "level.dat")) then
    errors.raise("environment", "%s is no save: it has no level.dat", from)
  end
  workspace.refuse_if_open(from)
  files.make_folders(files.folder_of(to))
  copy { from = from, to = to, skip = { LOCK } }
  workspace.refuse_if_open(from)
end

---Copies a file or a folder over what the copy has there.
---@param from string
---@param to string
function workspace.add(from, to)
  errors.need("add " .. from .. " to the game", files.kind(from))
  files.make_folders(files.folder_of(to))
  copy { from = from, to = to }
end

return workspace
