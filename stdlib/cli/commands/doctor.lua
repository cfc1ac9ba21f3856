-- mcrun doctor
local errors = require "mcrun.core.errors"
local examine = require "mcrun.cli.setup.examine"
local instances = require "mcrun.game.instance"
local json = require "mcrun.core.json"
local registration = require "mcrun.cli.setup.registration"
local text = require "mcrun.core.text"

local command = {}

local EXIT_WARNINGS, EXIT_CANNOT_START = 1, 3

command.help = [[
Usage: mcrun doctor [NAME|FILE...] [--mod JAR] [--save NAME] [--client MODE]

Finds what would keep instances from starting, and says how to fix it. Without a name it
examines all of the project's. It changes nothing, and runs no 'prepare' or 'build' command.

Exit codes: 0 nothing found, 1 only warnings, 3 an instance cannot start.
]]

---@class Patient
---@field name string
---@field load fun(): Instance

---@param name string
---@param chosen? string without it, the project's default
---@return Patient
local function patient(name, chosen)
  return {
    name = name,
    load = function()
      return (instances.choose(".", chosen))
    end,
  }
end

---@param options Options
---@return Patient[]
local function patients_of(options)
  local patients, registered = {}, instances.registered(".")
  for _, name in ipairs(instances.names_in(options.instance)) do
    patients[#patients + 1] = patient(name, name)
  end
  for _, target in ipairs(options.targets) do
    patients[#patients + 1] = patient(target.path, target.path)
  end
  if patients[1] then
    return patients
  end
  for index, name in ipairs(text.sorted_keys(registered)) do
    patients[index] = patient(name, name)
  end
  -- mcrun.json can be wrong itself, or name an instance that is kept elsewhere.
  local is_read, default = xpcall(instances.choose, errors.catch, ".")
  if not is_read and not tostring(default):find("instances/[^/]*%.json") then
    patients[#patients + 1] = patient("mcrun.json")
  elseif is_read and default and not patients[1] then
    patients[1] = patient(default.name)
  end
  return patients[1] and patients
    or error(errors.new("usage", "there is no instance here: 'mcrun init' adds one"))
end

---@param options Options
---@return integer, table
function command.run(options)
  local code, examined = 0, json.array()
  for index, each in ipairs(patients_of(options)) do
    local examination = examine.instance(each.load, options)
    local findings, instance = examination.findings, examination.instance
    for _, finding in ipairs(findings) do
      code = math.max(code, finding.is_fatal and EXIT_CANNOT_START or EXIT_WARNINGS)
    end
    local heading = each.name .. (instance and ": " .. registration.summary(instance) or "")
    heading = heading .. (examination.java and ", with " .. examination.java or "")
    io.write(
      text.printable(heading),
      "\n",
      findings[1] and examine.render(findings) or "  nothing found\n"
    )
    examined[index] = { name = text.valid(each.name), java = examination.java, findings = findings }
  end
  return code, { schema = 1, exit_code = code, instances = examined }
end

return command
