-- mcrun FILE...: runs scenarios.
local Recording = require "mcrun.cli.recording"
local Run = require "mcrun.cli.run"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local planner = require "mcrun.cli.plan"
local scenarios = require "mcrun.cli.scenarios"

local command = {}

command.help = [[
mcrun runs end-to-end tests of Minecraft mods, plugins and servers.

Usage:
  mcrun [options] FILE|DIR...   run .lua and .json scenarios
  mcrun --json FILE             run FILE as a JSON scenario; - is standard input
  mcrun COMMAND ...             each has its own --help

Commands:
  init        set a project up for the server folder that you have
  instance    add, list and remove instances
  doctor      find what would stop an instance from starting
  repl        a Lua prompt on a live game
  up, ps, stop  keep a game running, so that runs start at once
  mod         install jars for good, list and remove them
  matrix      run a file of cases, each with its instance and mods
  check       find mistakes in scenarios without starting anything
  compile     print the Lua that a JSON scenario runs as

The game:
  --instance NAME|FILE      from instances/, or the built-in 'sandbox'; a,b,c runs on each
  --mod JAR                 add a mod or plugin; also --server-mod and --client-mod
  --datapack DIR|ZIP        add a data pack
  --save NAME|DIR           a copy of this world instead of a fresh flat one
  --side server|client|both which of the instance's sides to start
  --client MODE             bot, none, standalone, gradle or external
  --driver probe|console    how the server is reached
  --keep-running            leave the game running for later runs
  --fresh                   start a game of its own, though one was left running

Or attach to one that runs:
  --address HOST:PORT       the client is a bot on that server
  --rcon HOST:PORT          the server is that console; the password is MCRUN_RCON_PASSWORD
  --probe SIDE=URL          a side is that probe; the token is MCRUN_TOKEN

The run:
  --filter RE               only the tests whose name matches
  --bail                    stop at the first failure
  --timeout SECONDS         the limit for each test (default 300)
  --set KEY=VALUE           params.KEY in the scenario
  --evidence DIR            default mcrun-results/<time>/
  --format text|json        json prints the result as JSON
  --help, --version

Looking closer:
  --live                    serve a page that follows the run
  --pause-on-fail           open the REPL where a test fails
  --update-screenshots      make what assert_screenshot sees its baseline
  --textures JAR|ZIP|DIR    draw the bot's pictures with this client jar or resource pack

Exit codes: 0 passed, 1 failed or checked nothing, 2 not run, 3 the game could not
start or lacks something the test needs.
]]

---@param list? string from --instance
---@return (string|false)[] names false for the one that the project chooses
local function instance_names(list)
  local names = {}
  for name in (list and not files.kind(list) and list or ""):gmatch("[^,]+") do
    names[#names + 1] = name:match("^%s*(.-)%s*$")
  end
  return names[1] and names or { list or false }
end

---Loads every file and instance before anything starts, so that a slip costs no waiting.
---@param options Options
---@param mistake? Failure
---@return {file: ScenarioFile, plan: GamePlan}[]
local function prepare(options, mistake)
  if mistake then
    error(mistake)
  end
  local found, work = scenarios.find(options.targets), {}
  for _, file in ipairs(found) do
    scenarios.load(file)
  end
  for _, name in ipairs(instance_names(options.instance)) do
    local plan_for = planner(options, name or nil)
    for _, file in ipairs(found) do
      work[#work + 1] = { file = file, plan = plan_for(file.path) }
    end
  end
  return work
end

---@param results Results
---@return string? refusal
local function refusal_in(results)
  local last = results.tests[#results.tests]
  if not last then
    return "no test was selected"
  end
  return last.verdict == "not_run" and last.reason or nil
end

---@param options Options
---@param mistake? Failure
---@return integer, table
function command.run(options, mistake)
  -- A folder that was named may hold an old green result, which even a usage error must replace.
  local recording = options.evidence and Recording.begin(options.evidence, io.output())
  local is_prepared, work = xpcall(prepare, errors.catch, options, mistake)
  if not is_prepared then
    if recording then
      recording:finish { refusal = tostring(work) }
    end
    error(work)
  end
  recording = recording or Recording.begin(nil, io.output())

  local run = Run.new(options)
  for _, item in ipairs(work) do
    run:run_file(item.file, item.plan)
  end
  run:stop_game()
  local refusal = not run.signal and refusal_in(recording.results) or nil
  recording:finish { signal = run.signal, refusal = refusal }
  if refusal then
    errors.raise("usage", "%s", refusal)
  end
  recording.console:show_totals()
  return recording.results:exit_code(), recording.results:document()
end

return command
