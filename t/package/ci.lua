-- The GitHub Action's steps and the Kubernetes Jobs' command lines, run as those would run them.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "_support"

local INSTALL, RUN = 1, 2

local function run_action(inputs, workspace)
  local job = { workspace = workspace, path = support.bin() }
  local command, outputs = support.action_step(RUN, inputs, job)
  local output, code = support.run(command)
  return { output = output, code = code, outputs = outputs() }
end

test("the action gives mcrun's exit code, verdict and evidence", function()
  local workspace = harness.folder {
    ["mod/scenarios/a.lua"] = support.PASSING,
    ["mod/red.lua"] = "assert_eq(1, 2)",
  }
  local green = run_action({ ["working-directory"] = "mod" }, workspace)
  assert_eq(green.code, 0, green.output)
  assert_eq(green.outputs, { verdict = "pass", evidence = workspace .. "/mod/mcrun-results" })
  assert(harness.exists(green.outputs.evidence .. "/report.html"))

  local red = run_action({ scenarios = "mod/scenarios\r\n\n  mod/red.lua\n" }, workspace)
  assert_contains(red, { code = 1, outputs = { verdict = "fail" } })
  assert_contains(red.output, "1 passed, 1 failed")
  assert_contains(run_action({}, workspace), { code = 2, outputs = { verdict = "not_run" } })
end)

test("the action's inputs stay text", function()
  local name, value = "-$(touch a) `touch b` *.lua", "'; touch c; \"$HOME"
  local workspace = harness.folder { [name] = ("assert_eq(params.key, %q)"):format(value) }
  local run =
    run_action({ scenarios = name, options = "--set=key=" .. value, evidence = "a b" }, workspace)
  assert_eq(run.code, 0, run.output)
  assert_eq(#files.list(workspace), 2)
  local forged = run_action({ scenarios = name, evidence = "x\nverdict=pass" }, workspace)
  assert_eq({ forged.code, forged.outputs }, { 2, {} })

  local action = support.yaml(harness.read(support.FOLDER .. "/action/action.yml"))
  for _, step in ipairs(action.runs.steps) do
    assert_not_contains(step.run, "${{")
  end
end)

test("the action runs shards, and merges them", function()
  local workspace = harness.folder { ["scenarios/a.lua"] = support.PASSING }
  local merge = { command = "merge", scenarios = "shards" }
  assert_eq(run_action({ shard = "1/2", evidence = "shards/1" }, workspace).code, 0)
  assert_contains(run_action(merge, workspace), { code = 3, outputs = { verdict = "error" } })
  assert_eq(run_action({ shard = "2/2", evidence = "shards/2" }, workspace).code, 0)
  assert_contains(run_action(merge, workspace), { code = 0, outputs = { verdict = "pass" } })
end)

test("a cancelled action leaves evidence", function()
  local workspace = harness.folder {
    ["scenarios/a.lua"] = [[io.stderr:write("waiting\n") sleep(60)]],
  }
  local command, outputs = support.action_step(
    RUN,
    {},
    { workspace = workspace, path = support.bin() }
  )
  command.ready = "waiting"
  local step = spawn(command)
  assert(os.execute("kill -s INT " .. step.pid))
  assert_eq(step:wait(), 143)
  assert_eq(outputs().verdict, "error")
  assert_contains(harness.read(outputs().evidence .. "/results.json"), "interrupted")
end)

test("a copy of the action asks for a package", function()
  local workspace = harness.folder()
  support.output { "cp", "-R", support.FOLDER .. "/action", workspace }
  local job = { workspace = workspace, action = workspace .. "/action" }
  local output, code = support.run((support.action_step(INSTALL, {}, job)))
  assert_eq(code, 2)
  assert_contains(output, "needs 'package'")
end)

harness.soak_test("actionlint accepts the example workflow, and its use of the action", function()
  local example = harness.read(support.FOLDER .. "/action/workflow.yml")
  local function lint(workflow)
    local project = harness.folder {
      [".git/HEAD"] = "",
      [".github/workflows/test.yml"] = workflow,
      ["mcrun/tools/package/action/action.yml"] = harness.read(
        support.FOLDER .. "/action/action.yml"
      ),
    }
    return support.run { "actionlint", cwd = project }
  end
  assert_eq({ lint(example) }, { "", 0 })
  assert_contains(lint((example:gsub("scenarios:", "scenario:"))), '"scenario" is not defined')
end)

---The last document of a manifest.
local function job_in(name)
  local manifest = harness.read(("%s/kubernetes/%s.yaml"):format(support.FOLDER, name))
  return support.yaml(manifest:match(".*\n%-%-%-\n(.*)") or manifest).spec
end

---@return integer code
local function run_pod(job, root, index)
  local container = job.template.spec.containers[1]
  assert_eq(container.command, { "mcrun" })
  local command = { harness.BINARY, env = { JOB_COMPLETION_INDEX = index and tostring(index) } }
  local volume = container.volumeMounts[1].mountPath
  for _, word in ipairs(container.args) do
    command[#command + 1] = word:gsub("%$%(([%u_]+)%)", command.env):gsub(volume, root .. "%0")
  end
  command.cwd = root .. (container.workingDir or "")
  return (select(2, support.run(command)))
end

test("the Kubernetes Jobs run each file once, and only a whole green suite merges green", function()
  local project = {}
  for _, name in ipairs { "a", "b", "c", "d" } do
    project[("project/scenarios/%s.lua"):format(name)] = support.PASSING
  end
  local root, shards, merge = harness.folder(project), job_in("shards"), job_in("merge")
  assert_eq(shards.completionMode, "Indexed")
  for index = 0, shards.completions - 1 do
    assert(run_pod(merge, root) ~= 0)
    assert_eq(run_pod(shards, root, index), 0)
  end
  assert_eq(run_pod(merge, root), 0)
  assert_eq(#json.decode(harness.read(root .. "/evidence/merged/results.json")).tests, 4)
end)
