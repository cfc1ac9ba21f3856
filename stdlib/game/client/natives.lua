-- The native libraries of versions before 1.19, unpacked once into mcrun's cache.
local archive = require "mcrun.core.archive"
local cache = require "mcrun.game.cache"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local schema = require "mcrun.core.schema"
local text = require "mcrun.core.text"
local workspace = require "mcrun.game.workspace"

local natives = {}

---@param library Library
---@param name string
---@return boolean
local function is_wanted(library, name)
  for _, prefix in ipairs(library.exclude or {}) do
    if text.starts_with(name, prefix) then
      return false
    end
  end
  return name:sub(-1) ~= "/"
end

---@param library Library
---@param folder string
local function unpack_into(library, folder)
  local what, wanted = "unpack " .. library.path, {}
  for _, name in ipairs(errors.need(what, archive.names(library.path))) do
    wanted[#wanted + 1] = is_wanted(library, name) and name or nil
  end
  for name, bytes in pairs(errors.need(what, archive.load(library.path, wanted)).contents) do
    local path = files.join(folder, schema.inner_path(name, library.path))
    files.make_folders(files.folder_of(path))
    errors.need(what, files.write(path, bytes))
  end
end

---Named after the jars' content and never changed, so any number of clients can share it.
---@param version Version
---@return string? folder nil for a version that unpacks its own
function natives.folder(version)
  local libraries, paths = {}, {}
  for _, library in ipairs(version.libraries) do
    if library.is_native then
      libraries[#libraries + 1], paths[#paths + 1] = library, library.path
    end
  end
  if not libraries[1] then
    return nil
  end
  local sums = digest.of_files(paths)
  for index, path in ipairs(paths) do
    errors.need("read " .. path, sums[index] or nil, "it is no readable file")
  end
  return workspace.cached(cache.use("natives", digest.of_text(table.concat(sums))), function(folder)
    for _, library in ipairs(libraries) do
      unpack_into(library, folder)
    end
  end)
end

return natives
