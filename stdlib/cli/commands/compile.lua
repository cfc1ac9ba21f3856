-- mcrun compile FILE
local errors = require "mcrun.core.errors"
local scenarios = require "mcrun.cli.scenarios"

local command = {}

command.help = [[
Usage: mcrun compile FILE

Prints the Lua that a JSON scenario runs as; - is standard input.
]]

---@param options Options
---@return integer, table
function command.run(options)
  if #options.targets ~= 1 then
    errors.raise("usage", "compile takes one JSON scenario")
  end
  options.targets[1].is_json = true
  local file = scenarios.find(options.targets)[1]
  scenarios.load(file)
  if options.format ~= "json" then
    io.write(file.source)
  end
  return 0, { schema = 1, file = file.path, lua = file.source }
end

return command
