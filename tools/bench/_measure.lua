-- What the benchmarks share. They run from the repository's root, under `make bench`.
local files = require "mcrun.core.files"

local measure = { MCRUN = "build/mcrun", SCRATCH = "build/bench-scratch" }
measure.EVIDENCE = measure.SCRATCH .. "/evidence"

---@class Cost
---@field wall number milliseconds
---@field cpu number milliseconds, of the process and the children it waited for
---@field memory number peak MiB
---@field output? string

---Runs a command to its end, which must be a success.
---@param command table as for spawn
---@return Cost
function measure.once(command)
  -- A run would first clear up after the one before it.
  files.remove_tree(measure.EVIDENCE)
  local process = spawn { "build/measure", env = command.env, table.unpack(command) }
  local code = process:wait()
  local output = process:output()
  assert_eq(code, 0, output:sub(-2000))
  local wall, cpu, peak = output:match("measured (%S+) (%S+) (%d+)\n$")
  return { wall = tonumber(wall), cpu = tonumber(cpu), memory = peak / 1024, output = output }
end

---@param values number[]
---@return number
function measure.median(values)
  table.sort(values)
  return values[(#values + 1) // 2]
end

---Runs the commands in turn, so that a busy moment hits them alike, and gives their medians.
---@param rounds integer
---@param commands table<string, table> by label
---@return table<string, Cost>
function measure.side_by_side(rounds, commands)
  local samples, medians = {}, {}
  for _ = 1, rounds do
    for label, command in pairs(commands) do
      samples[label] = samples[label] or { wall = {}, cpu = {}, memory = {} }
      local cost = measure.once(command)
      for figure, list in pairs(samples[label]) do
        table.insert(list, cost[figure])
      end
    end
  end
  for label, figures in pairs(samples) do
    medians[label] = {}
    for figure, list in pairs(figures) do
      medians[label][figure] = measure.median(list)
    end
  end
  return medians
end

---@param label string
---@param cost Cost
function measure.show(label, cost)
  local line = "  %-40s %8.1f ms wall %8.1f ms CPU %7.1f MiB"
  print(line:format(label, cost.wall, cost.cpu, cost.memory))
end

---Prints a figure beside its goal. A miss fails the benchmark, which goes on to the next figure.
---@param label string
---@param figure number
---@param goal {at_least?: number, at_most?: number}
function measure.goal(label, figure, goal)
  local bound = goal.at_least and "at least " .. goal.at_least or "at most " .. goal.at_most
  step(("%s: %.3g (goal: %s)"):format(label, figure, bound), { continue = true }, function()
    assert(figure >= (goal.at_least or figure) and figure <= (goal.at_most or figure), "missed")
  end)
end

---Judges the costs of an input and of one ten times its size.
---@param usual Cost
---@param tenfold Cost
function measure.linear(usual, tenfold)
  measure.goal("the CPU for ten times the input", tenfold.cpu / usual.cpu, { at_most = 13 })
end

---Writes a file for a benchmark to run.
---@param name string
---@param content string
---@return string path
function measure.file(name, content)
  os.execute("mkdir -p " .. measure.SCRATCH)
  local path = measure.SCRATCH .. "/" .. name
  local file <close> = assert(io.open(path, "w"))
  file:write(content)
  return path
end

---The command that runs mcrun with these arguments, evidence included.
---@param ... string
---@return table
function measure.mcrun(...)
  return { measure.MCRUN, "--evidence", measure.EVIDENCE, ... }
end

return measure
