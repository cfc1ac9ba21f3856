local harness = require "../_harness"

local support = {}

---The start of a scenario: a child that would run for ever, whose id goes to the file `child`.
support.CHILD = [[
local child = spawn { "sh", "-c", "echo $$ > child; echo up; exec sleep 600", ready = "up" }
]]

---Runs a shell script, in which `mcrun` is the binary, among these files.
---@param wrapper? string[] a command that runs the shell
function support.shell(script, contents, wrapper)
  local command = { table.unpack(wrapper or {}) }
  for _, word in ipairs { "bash", "-c", 'mcrun() { "$0" "$@"; }; ' .. script, harness.BINARY } do
    command[#command + 1] = word
  end
  command.cwd = harness.folder(contents)
  local process = spawn(command)
  local run = { code = process:wait(), output = process:output(), folder = command.cwd }
  assert_not_contains(run.output, "internal error")
  support.assert_child_gone(run)
  return run
end

function support.assert_child_gone(run)
  local id = tonumber(harness.read(run.folder .. "/child") or "")
  assert(not (id and harness.is_alive(id)), "the child outlived mcrun")
end

function support.gives(run, code, ...)
  assert_eq(run.code, code, run.output:sub(-2000))
  for _, pattern in ipairs { ... } do
    assert_match(run.output, pattern)
  end
end

function support.verdict(run)
  return json.decode((assert(harness.read(run.folder .. "/out/results.json")))).verdict
end

return support
