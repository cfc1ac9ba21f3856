-- Hides secrets in what scripts write to the standard streams. Those reach a CI's log, or the
-- evidence of a parent mcrun, which knows none of this one's secrets.
-- luacheck: ignore 122
local arguments = require "mcrun.core.arguments"
local scrub = require "mcrun.host.scrub"

local standard_streams = {}

local methods = getmetatable(io.stdout).__index
local write, flush = methods.write, methods.flush

---What each stream ends in that may be the beginning of a secret. It waits for a write or a flush.
---@type table<file*, string>
local held = { [io.stdout] = "", [io.stderr] = "" }

---@param file file*
---@param ... string|number
---@return file*?, string?
local function guarded_write(file, ...)
  if not held[file] then
    return write(file, ...)
  end
  local values = table.pack(...)
  for index = 1, values.n do
    arguments.check(values[index], "string|number", "what is written")
  end
  local hidden = scrub.hide(held[file] .. table.concat(values))
  local safe = #hidden - scrub.begun_secret(hidden)
  held[file] = hidden:sub(safe + 1)
  return write(file, hidden:sub(1, safe))
end

---@param file file*
local function release(file)
  if held[file] then
    write(file, held[file])
    held[file] = ""
  end
end

function standard_streams.guard()
  methods.write = guarded_write
  function methods.flush(file)
    release(file)
    return flush(file)
  end
  ---@diagnostic disable-next-line: duplicate-set-field
  function io.write(...)
    return io.output():write(...)
  end
  ---@diagnostic disable-next-line: duplicate-set-field
  function io.flush()
    return io.output():flush()
  end
end

---Writes what is still held.
function standard_streams.finish()
  for file in pairs(held) do
    release(file)
  end
end

return standard_streams
