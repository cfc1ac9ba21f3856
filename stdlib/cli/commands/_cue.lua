-- Runs a command after a line of input, or at the end of that. It stands in for a shell's `read`
-- and `sleep` on a system that has neither.
local Pipe = require "mcrun.repl.pipe"
local Process = require "mcrun.core.process"
local errors = require "mcrun.core.errors"

local command = { help = "_cue is for mcrun's own use.\n" }

---@param options Options
function command.run(options)
  Pipe.receive()
  local words = {}
  for index, target in ipairs(options.targets) do
    words[index] = target.path
  end
  if not words[1] then
    return 0, {}
  end
  local process = Process.new {
    name = words[1],
    command = words,
    on_output = function(bytes)
      io.stdout:write(bytes)
      io.stdout:flush()
    end,
  }
  errors.need("run the command", process:started())
  process:end_input()
  return process:wait(), {}
end

return command
