-- mcrun stop: ends warm games.
local Programs = require "mcrun.game.programs"
local Warm = require "mcrun.game.warm"
local artifacts = require "mcrun.core.artifacts"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"
local json = require "mcrun.core.json"
local options = require "mcrun.cli.options"
local text = require "mcrun.core.text"

local command = { options = { ["--all"] = options.flag } }

local EXIT_ERROR = 3

command.help = [[
Usage: mcrun stop [NAME...] [--all]

Ends games that 'mcrun up' and --keep-running have left running: those named, else those of the
instances in this project and the built-in ones. --all ends those of every project.
]]

---Whether an instance file is this project's, or a built-in one.
---@param file string
---@return boolean
local function is_local(file)
  for _, path in pairs(instances.registered(".")) do
    if files.real_path(path) == file then
      return true
    end
  end
  local root = (instances.find_project(".") or files.real_path(".")) .. "/"
  return text.starts_with(file, root) or text.starts_with(file, instances.share_folder())
end

---@param record WarmRecord
---@param name? string of an instance, or its file
---@param is_anywhere? boolean
---@return boolean
local function is_meant(record, name, is_anywhere)
  local is_named = not name or record.name == name or files.stem_of(record.file) == name
  return is_named and (is_anywhere or is_local(record.file))
    or name ~= nil and files.real_path(name) == record.file
end

---@param parsed Options
---@param records table<string, WarmRecord>
---@return string[] folders
local function choose(parsed, records)
  local names, chosen = instances.names_in(parsed.instance), {}
  for _, target in ipairs(parsed.targets) do
    names[#names + 1] = target.path
  end
  for _, name in ipairs(names[1] and names or { false }) do
    local count = #chosen
    for _, folder in ipairs(text.sorted_keys(records)) do
      chosen[#chosen + 1] = is_meant(records[folder], name or nil, parsed.all) and folder or nil
    end
    if name and count == #chosen then
      local message = "no game of '%s' is running here; 'mcrun ps' lists those that are"
      errors.raise("usage", message, name)
    end
  end
  return chosen
end

---@param parsed Options
---@return integer, table
function command.run(parsed)
  local records, stopped, busy = Warm.all(), json.array(), json.array()
  for _, folder in ipairs(choose(parsed, records)) do
    local warm, is_busy = Warm.visit(folder)
    local name = records[folder].name
    if warm then
      artifacts.store_in(folder)
      local programs = Programs.new()
      programs:use(warm)
      local crash = programs:close(nil)
      stopped[#stopped + 1] = name
      io.write(
        text.printable(("Stopped %s%s"):format(name, crash and ": " .. crash.message or ".")),
        "\n"
      )
    elseif is_busy then
      busy[#busy + 1] = name
      io.stderr:write(
        text.printable(("mcrun: a run is using %s; end that first"):format(name)),
        "\n"
      )
    end
  end
  if not stopped[1] and not busy[1] then
    io.write(
      next(records) and "No game of this project is running; --all stops the others.\n"
        or "No game is running.\n"
    )
  end
  return busy[1] and EXIT_ERROR or 0, { schema = 1, stopped = stopped, busy = busy }
end

return command
