-- The folders in mcrun's cache. Each goes once no run has used it for a month.
local files = require "mcrun.core.files"

local cache = {}

local DAY = 24 * 60 * 60
local KEPT_SECONDS = 30 * DAY

---Nothing else is ever removed: MCRUN_CACHE may name a folder that holds the user's files too.
local SHELVES = { "loaders", "natives", "up" }
local ENTRY = "^" .. ("%x"):rep(16)

---@param root string
---@param name string
---@return string path of a file that holds a time
local function stamp_of(root, name)
  return files.join(root, "last-used/" .. name)
end

---@param stamp string
local function renew(stamp)
  files.make_folders(files.folder_of(stamp))
  files.write(stamp, tostring(os.time()))
end

---@param stamp string
---@return number? seconds
local function age_of(stamp)
  local time = tonumber(files.read(stamp) or "")
  return time and os.time() - time
end

---@param root string
---@param shelf string
local function prune_shelf(root, shelf)
  for _, name in ipairs(files.list(files.join(root, shelf)) or {}) do
    local path, stamp = ("%s/%s/%s"):format(root, shelf, name), stamp_of(root, shelf .. "-" .. name)
    local age = name:find(ENTRY) and (age_of(stamp) or renew(stamp))
    -- Under another name first, so that no run takes what is half removed for whole.
    local doomed = name:find("%.old$") and path or path .. ".old"
    if age and age > KEPT_SECONDS and os.rename(path, doomed) then
      os.remove(stamp)
      files.remove_tree(doomed)
    end
  end
end

---A game that has been warm for so long may be using what nothing else has.
---@return boolean
local function has_old_warm_game()
  for _, record in pairs(require("mcrun.game.warm").all()) do
    if os.time() - record.since > KEPT_SECONDS - DAY then
      return true
    end
  end
  return false
end

---Once a day. The caches of the jobs of --jobs lie inside ours, and may never be used again.
---@param root string
local function prune(root)
  local stamp = stamp_of(root, "pruning")
  if math.abs(age_of(stamp) or math.huge) < DAY or has_old_warm_game() then
    return
  end
  renew(stamp)
  local roots = { root }
  for _, number in ipairs(files.list(files.join(root, "jobs")) or {}) do
    roots[#roots + 1] = files.join(root, "jobs/" .. number)
  end
  for _, folder in ipairs(roots) do
    for _, shelf in ipairs(SHELVES) do
      prune_shelf(folder, shelf)
    end
  end
end

---The place of a folder that is about to be used. It may not exist yet.
---@param shelf "loaders"|"natives"|"up"
---@param sum string a SHA-256 of what it belongs to, or the start of one
---@return string path
function cache.use(shelf, sum)
  local root, name = files.cache_folder(), sum:sub(1, 16)
  renew(stamp_of(root, shelf .. "-" .. name))
  prune(root)
  return ("%s/%s/%s"):format(root, shelf, name)
end

return cache
