-- Zip files, such as jars. What one call unpacks may take 256 MB, and the names 64 MB.
local host = require "mcrun.host.archive"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"

local archive = {}

---A path, or an archive that came out of another.
---@alias ArchiveSource string|{bytes: string}

---@class Archive
---@field names string[] of all entries
---@field contents table<string, string> of the wanted entries that exist

---Lists an archive and unpacks some of its entries, in one pass.
---@param source ArchiveSource
---@param wanted string[]
---@return Archive? archive, string? problem
function archive.load(source, wanted)
  local plan = type(source) == "string" and { path = source } or { bytes = source.bytes }
  plan.wanted = tables.joined(wanted)
  local problem, names, contents = task.await(function(done)
    host.read(plan, done)
  end)
  if problem then
    return nil, problem
  end
  return { names = names, contents = contents }
end

---@param source ArchiveSource
---@return string[]? names, string? problem
function archive.names(source)
  local loaded, problem = archive.load(source, {})
  return loaded and loaded.names, problem
end

---@param source ArchiveSource
---@param name string
---@return string? bytes, string? problem which is nil too when there is no such entry
function archive.read(source, name)
  local loaded, problem = archive.load(source, { name })
  return loaded and loaded.contents[name], problem
end

return archive
