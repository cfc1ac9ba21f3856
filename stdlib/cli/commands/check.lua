-- mcrun check FILE...
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local scenarios = require "mcrun.cli.scenarios"
local text = require "mcrun.core.text"
local work = require "mcrun.cli.work"

local command = {}

local EXIT_NOT_RUN = 2

command.help = [[
Usage: mcrun check [--instance NAME,...] FILE|DIR...

Finds mistakes in scenarios and their instance files, without starting anything.
]]

---@param options Options
---@return integer, table
function command.run(options)
  local checked, is_valid, said = json.array(), true, {}
  for index, file in ipairs(scenarios.find(options.targets)) do
    -- Standard input can be read only once.
    local description = file.path ~= "-" and scenarios.describe(file) or nil
    local is_fine, failure = xpcall(function()
      scenarios.load(file)
      work.plan({ file }, options)
    end, errors.catch)
    local reason = failure and text.valid(tostring(failure))
    checked[index] =
      { file = text.valid(file.path), valid = is_fine, reason = reason, description = description }
    is_valid = is_valid and is_fine
    if not reason then
      io.write(text.printable("ok " .. file.path), "\n")
    elseif not said[reason] then
      -- Many files can share one faulty instance.
      said[reason] = true
      io.stderr:write(text.printable(reason), "\n")
    end
  end
  return is_valid and 0 or EXIT_NOT_RUN, { schema = 1, valid = is_valid, files = checked }
end

return command
