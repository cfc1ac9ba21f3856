-- mcrun matrix CASES
local Matrix = require "mcrun.cli.matrix"
local Recording = require "mcrun.cli.recording"
local cases = require "mcrun.cli.matrix.cases"
local errors = require "mcrun.core.errors"
local timeline = require "mcrun.core.timeline"

local HELP = [[
Runs a file of cases, each a scenario on an instance with some mods, in a game of its own.

Usage:
  mcrun matrix CASES [options]

  { "cases": [ { "name": "both", "instance": "fabric", "scenario": "scenarios/ping.lua",
                 "serverMods": ["a.jar"], "clientMods": ["a.jar"], "expectFail": false } ] }

  --filter RE        only the cases whose name matches
  --bail             stop at the first case that is not as expected
  --evidence DIR     matrix-summary.md, and a folder for each case
  --format text|json

Every case gets the other options, such as --timeout, --seed, --set, --side, --save and --mod.

Exit codes: 0 every case was as expected, 1 one was not, 2 not run, 3 one could not run.
]]

---@param options Options
---@return Case[] selected
local function prepare(options)
  if #options.targets ~= 1 then
    errors.raise("usage", "matrix takes one file of cases")
  elseif options.keep_running then
    errors.raise(
      "usage",
      "each case has a game of its own, and none is kept: leave out --keep-running"
    )
  elseif
    options.instance
    or options.bedd
    or options.address
    or options.rcon
    or next(options.probes)
  then
    errors.raise(
      "usage",
      "each case names its game: leave out --instance, --address, --rcon, --bedd and --probe"
    )
  end
  local selected = {}
  for _, case in ipairs(cases.read(options.targets[1].path)) do
    selected[#selected + 1] = (not options.filter or options.filter:find(case.name)) and case or nil
  end
  if not selected[1] then
    errors.raise("usage", "no case's name matches --filter")
  end
  cases.check(selected, options)
  return selected
end

---@param options Options
---@return integer exit_code, table document
local function run(options)
  local is_prepared, selected = xpcall(prepare, errors.catch, options)
  -- A folder that was named may hold an old green result, which even a usage error must replace.
  if not is_prepared and not options.evidence then
    error(selected)
  end
  local recording = Recording.begin(options.evidence, io.output())
  local matrix = Matrix.new(options, recording.results)
  matrix:write_summary()
  if is_prepared then
    local label = ("matrix of %d case%s"):format(#selected, selected[2] and "s" or "")
    timeline.emit { kind = "game", label = label }
    matrix:run(selected)
  end
  recording:finish {
    signal = matrix.children.signal,
    refusal = not is_prepared and tostring(selected) or nil,
  }
  matrix:write_summary()
  if not is_prepared then
    error(selected)
  end
  recording.console:show_totals()
  return recording.results:exit_code(), recording.results:document()
end

---@type Command
return { help = HELP, run = run }
