-- Lists, checks and runs the scenarios of a project.
local Project = require "mcrun.mcp.project"
local Results = require "mcrun.report.results"
local describe_failure = require "mcrun.report.failure"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local scenarios = require "mcrun.cli.scenarios"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local runs = {}

local MOST_OUTPUT = 1024 * 1024

---Runs an mcrun to its end. If the caller is cancelled, it is told to stop its game and go.
---@param project McpProject
---@param command? string
---@param words string[]
---@param progress Progress
---@return integer code, string output
local function run_mcrun(project, command, words, progress)
  local parts, size = {}, 0
  local process = project:start(command, words, function(bytes)
    parts[#parts + 1], size = size < MOST_OUTPUT and bytes or nil, size + #bytes
    local last_line = bytes:sub(-500):gsub("%s+$", ""):match("[^\n]+$")
    if last_line then
      progress(last_line)
    end
  end)
  local _ <close> = task.on_exit(function()
    task.spawn(process.stop, process, Project.GRACE_SECONDS)
  end)
  errors.need("run mcrun", process:started())
  process:end_input()
  local code = process:wait() --[[@as integer]]
  return code, (table.concat(parts):match("^%s*(.*%S)") or "")
end

---@param project McpProject
---@param folder? string
---@param progress Progress
---@return McpAnswer
function runs.list(project, folder, progress)
  local path = project:full(folder and project:scenario(folder) or project:scenario_folder())
  local has_any, found = pcall(scenarios.find, { { path = (path:gsub("/%.$", "")) } })
  local lines = { ("ok: %d scenarios"):format(has_any and #found or 0) }
  lines[#lines + 1] = not has_any and tostring(found) or nil
  for _, file in ipairs(has_any and found or {}) do
    local name = file.path:sub(#project.root + 2)
    local description = pcall(project.inside, project, name) and scenarios.describe(file)
    lines[#lines + 1] = description and ("%s: %s"):format(name, description) or name
  end
  local _, instances = run_mcrun(project, "instance", { "list" }, progress)
  lines[#lines + 1] = "Instances:\n" .. text.indent(instances, "  ")
  return { text = table.concat(lines, "\n") }
end

---@param project McpProject
---@param names? string[]
---@return string[] words
local function targets_of(project, names)
  local words = { "--" }
  for _, name in ipairs(names and names[1] and names or { project:scenario_folder() }) do
    words[#words + 1] = project:scenario(name)
  end
  return words
end

---@param project McpProject
---@param wanted {scenarios?: string[], instance?: string}
---@param progress Progress
---@return McpAnswer
function runs.check(project, wanted, progress)
  local words =
    tables.joined(project:instance_words(wanted.instance), targets_of(project, wanted.scenarios))
  local code, output = run_mcrun(project, "check", words, progress)
  local mistakes, fine = {}, 0
  for line in output:gmatch("[^\n]+") do
    local is_fine = text.starts_with(line, "ok ")
    mistakes[#mistakes + 1], fine = not is_fine and line or nil, fine + (is_fine and 1 or 0)
  end
  if code ~= 0 then
    return { is_error = true, text = "invalid: " .. table.concat(mistakes, "\n") }
  end
  return { text = ("ok: no mistake in %d files; nothing was run"):format(fine) }
end

---@param results table as results.json has them
---@return string heading the verdict and its cause
---@return string[] details
local function summarise(results)
  local bad, good, details = {}, {}, {}
  for _, test in ipairs(results.tests) do
    table.insert(Results.is_bad(test.verdict) and bad or good, test)
  end
  for _, test in ipairs(bad) do
    details[#details + 1] = ("%s %s (%s)"):format(test.verdict:upper(), test.name, test.file)
    details[#details + 1] = text.indent(describe_failure(test), "  ")
  end
  for _, exception in ipairs(results.exceptions) do
    details[#details + 1] = "In the game's log: " .. exception.trace:match("[^\n]*")
  end
  local passed = 0
  for _, test in ipairs(good) do
    passed = passed + (test.verdict == "pass" and 1 or 0)
    local why = test.reason and ": " .. test.reason or ""
    details[#details + 1] = ("%s %s%s"):format(test.verdict:upper(), test.name, why)
  end
  local cause = results.reason or bad[1] and bad[1].reason
  local score = ("%d of %d tests passed"):format(passed, #results.tests)
    .. (results.instance and " on instance " .. results.instance or "")
  local said = cause and ("%s (%s)"):format(text.shorten(cause:match("[^\n]*"), 300), score)
  return ("%s: %s"):format(results.verdict, said or score), details
end

---@param project McpProject
---@param words string[] options, and then the files
---@param progress Progress
---@return McpAnswer
function runs.run_with(project, words, progress)
  local evidence = project:new_evidence("run")
  words = tables.joined({ "--evidence=" .. evidence }, words)
  local code, output = run_mcrun(project, nil, words, progress)
  local results = json.parse(files.read(evidence .. "/results.json") or "")
  if type(results) ~= "table" or results.exit_code ~= code then
    local message = "error: mcrun exited with code %d and left no result\n%s"
    return { is_error = true, text = message:format(code, output) }
  end
  local heading, details = summarise(results)
  table.insert(details, 1, heading)
  table.insert(details, 2, "Evidence: " .. evidence)
  return { is_error = code ~= 0, text = table.concat(details, "\n"), detail = output }
end

---@param project McpProject
---@param wanted {scenarios?: string[], instance?: string, filter?: string}
---@param progress Progress
---@return McpAnswer
function runs.run(project, wanted, progress)
  local words = project:instance_words(wanted.instance)
  words[#words + 1] = wanted.filter and "--filter=" .. wanted.filter
  return runs.run_with(
    project,
    tables.joined(words, targets_of(project, wanted.scenarios)),
    progress
  )
end

return runs
