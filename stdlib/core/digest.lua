-- SHA-256, as lower-case hexadecimal text.
local host = require "mcrun.host.digest"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"

local digest = { of_text = host.of_text, md5 = host.md5 }

---@param paths string[]
---@return (string|false)[] digests one for each path; false for what is no readable file
function digest.of_files(paths)
  return task.await(function(done)
    host.of_files({ paths = tables.joined(paths) }, done)
  end)
end

---@param path string
---@return string|false digest false for what is no readable file
function digest.of_file(path)
  return digest.of_files({ path })[1]
end

return digest
