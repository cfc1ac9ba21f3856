-- The disposable copy of a client's game folder, and the singleplayer world of a run.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local janitor = require "mcrun.game.janitor"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"
local workspace = require "mcrun.game.workspace"

local folder = {}

---A launcher keeps these in what may also be the game's folder. They are read where they are.
local INSTALLATION = { "libraries", "versions", "runtime", "natives", "webcache2" }

---No first-run screens or hints, no sound, and no pause or slowdown for a window in the background.
local OPTIONS = {
  onboardAccessibility = "false",
  skipMultiplayerWarning = "true",
  joinedFirstServer = "true",
  tutorialStep = "none",
  realmsNotifications = "false",
  narrator = "0",
  soundCategory_master = "0.0",
  fullscreen = "false",
  pauseOnLostFocus = "false",
  inactivityFpsLimit = '"minimized"',
}

---@param client ClientSettings
---@param original string
---@return string[] paths in the game's folder that its copy does without
function folder.skipped(client, original)
  local paths = { "assets", table.unpack(client.version and INSTALLATION or {}) }
  for _, name in ipairs(files.list(original) or {}) do
    -- The launcher's accounts and their tokens.
    paths[#paths + 1] = text.starts_with(name, "launcher_") and name or nil
  end
  return paths
end

---@param client ClientSettings
---@param original string
---@return string[] paths of the entries that its copy is made from
function folder.copied(client, original)
  local is_left_out, paths = {}, {}
  for _, name in ipairs(workspace.left_out(original, folder.skipped(client, original))) do
    is_left_out[name] = true
  end
  for _, name in ipairs(files.list(original) or {}) do
    paths[#paths + 1] = not is_left_out[name] and files.join(original, name) or nil
  end
  return paths
end

---@param path string
---@param changes Pairs
local function set_options(path, changes)
  local values, lines = tables.merge({}, OPTIONS), {}
  for _, change in ipairs(changes) do
    values[change.key] = change.value
  end
  for line in (files.read(path) or ""):gsub("^\u{FEFF}", ""):gmatch("[^\r\n]+") do
    lines[#lines + 1] = not values[line:match("^[^:]*")] and line or nil
  end
  for _, key in ipairs(text.sorted_keys(values)) do
    lines[#lines + 1] = key .. ":" .. values[key]
  end
  -- It may be a link to a file that several of the user's games share.
  os.remove(path)
  errors.need("set the client's options", files.write(path, table.concat(lines, "\n") .. "\n"))
end

---@param client ClientSettings
---@param original string
---@param copy string
function folder.copy(client, original, copy)
  workspace.copy(original, copy, folder.skipped(client, original))
  if files.kind(original .. "/assets") then
    errors.need("link the assets", files.link(original .. "/assets", copy .. "/assets"))
  end
  for _, file in ipairs(client.files or {}) do
    workspace.add(file.value, files.join(copy, file.key))
  end
  set_options(copy .. "/options.txt", client.options or {})
end

---@param client ClientSettings
---@param original string the game's folder
---@return string? path of the save that is named, if one is
function folder.save(client, original)
  local world = client.world
  return type(world) == "string" and files.join(original .. "/saves", world) or nil
end

---@param client ClientSettings
---@param original string
---@return Finding?
function folder.save_problem(client, original)
  local save = folder.save(client, original)
  if save and not files.kind(save .. "/level.dat") then
    local names = files.list(original .. "/saves") or {}
    table.sort(names)
    return {
      problem = "there is no save " .. save,
      fix = ("set the client's world to %strue for a new flat one"):format(
        names[1] and ("one of %s, or to "):format(table.concat(names, ", ")) or ""
      ),
      is_fatal = true,
    }
  end
end

---Makes room for the run's world under a name that no save of the user's has.
---@param client ClientSettings
---@param original string
---@param game_folder string the one that is played in
---@return string? name in its saves/
function folder.add_world(client, original, game_folder)
  if not client.world then
    return nil
  end
  local name, save = "mcrun-" .. text.to_hex(system.random_bytes(4)), folder.save(client, original)
  local copy = ("%s/saves/%s"):format(game_folder, name)
  if game_folder == original then
    janitor.hire(copy)
  end
  if save then
    local is_copied, failure = xpcall(workspace.copy_save, errors.catch, save, copy)
    if not is_copied then
      workspace.remove(copy)
      error(failure)
    end
  end
  return name
end

return folder
