local harness = require "../_harness"
local yaml = require "mcrun.host.yaml"

local support = { FOLDER = harness.ROOT .. "/tools/package" }

support.PASSING = "assert_eq(1, 1)"

---Runs a command as `spawn` takes it.
---@return string output, integer code
function support.run(command)
  local process = spawn(command)
  local code = process:wait()
  return process:output(), code
end

---The output of a command that must succeed.
function support.output(command)
  local output, code = support.run(command)
  assert_eq(code, 0, output)
  return output
end

function support.yaml(text)
  return (assert(yaml.parse(text)))
end

---A folder for PATH, in which the binary under test is called mcrun.
function support.bin()
  local folder = harness.folder()
  support.output { "ln", "-s", harness.BINARY, folder .. "/mcrun" }
  return folder
end

local function filled(template, inputs)
  return (template:gsub("%${{ inputs%.([%w-]+) }}", inputs))
end

---Does for one of the action's steps what GitHub's runner does.
---@return table command for `spawn`, fun(): table outputs
function support.action_step(number, given, job)
  local folder = job.action or support.FOLDER .. "/action"
  local action = support.yaml(harness.read(folder .. "/action.yml"))
  local step, inputs, scratch = action.runs.steps[number], {}, harness.folder()
  for name, input in pairs(action.inputs) do
    inputs[name] = given[name] or input.default
  end
  local command = { "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run }
  command.cwd = job.workspace .. "/" .. filled(step["working-directory"] or ".", inputs)
  command.env = {
    PATH = (job.path and job.path .. ":" or "") .. os.getenv("PATH"),
    GITHUB_ACTION_PATH = folder,
    GITHUB_OUTPUT = scratch .. "/output",
    GITHUB_PATH = scratch .. "/path",
    RUNNER_TEMP = job.temp or scratch,
  }
  for name, value in pairs(step.env) do
    command.env[name] = filled(value, inputs)
  end
  return command,
    function()
      local outputs = { path = (harness.read(scratch .. "/path") or ""):match("[^\n]+") }
      for name, value in (harness.read(scratch .. "/output") or ""):gmatch("(%w+)=([^\n]*)") do
        outputs[name] = value
      end
      return outputs
    end
end

return support
