-- mcrun FILE...: runs scenarios.
local Run = require "mcrun.cli.run"
local command_line = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local loader = require "mcrun.api.loader"
local outcome = require "mcrun.cli.outcome"
local randomness = require "mcrun.test.randomness"
local schema = require "mcrun.core.schema"
local timeline = require "mcrun.core.timeline"
local traits = require "mcrun.test.traits"
local work = require "mcrun.cli.work"

local MOST_JOBS, MOST_ATTEMPTS = 64, 100000

---Options that cannot go together, and why.
local CONFLICTS = {
  { "jobs", "keep_running", "each job starts and stops a game of its own" },
  { "jobs", "pause_on_fail", "the jobs have no keyboard" },
  { "watch", "pause_on_fail", "its runs have no keyboard" },
  { "watch", "keep_running", "the game ends with it; 'mcrun up' starts one that stays" },
  { "watch", "update_screenshots", "every save would replace the baselines" },
  { "watch", "shard", "it reruns whichever file is saved" },
}

local command = {}

---@type Setter
local function add_tags(parsed, value, option)
  parsed.tags = parsed.tags or {}
  for word in (value .. ","):gmatch("%s*(.-)%s*,") do
    if not word:gsub("^!", ""):find(traits.TAG) then
      schema.mismatch(value, option, "tags, as in shop,!slow")
    end
    table.insert(parsed.tags, word)
  end
end

command.options = {
  ["--tag"] = add_tags,
  ["--shuffle"] = command_line.flag,
  ["--jobs"] = command_line.value(schema.number(1, MOST_JOBS, true)),
  ["--repeat"] = command_line.value(schema.number(1, MOST_ATTEMPTS, true)),
  ["--retries"] = command_line.value(schema.number(0, MOST_ATTEMPTS, true)),
  ["--shard"] = command_line.value(function(value, option)
    return require("mcrun.cli.shards").rule(value, option)
  end),
  ["--watch"] = command_line.flag,
  ["--no-build"] = command_line.flag,
}

command.help = [[
mcrun runs end-to-end tests of Minecraft mods, plugins and servers.

Usage:
  mcrun [options] FILE|DIR...   run .lua and .json scenarios
  mcrun --json FILE             run FILE as a JSON scenario; - is standard input
  mcrun COMMAND ...             each has its own --help

Commands:
  init          set a project up for the server folder that you have
  instance      add, list and remove instances
  doctor        find what would stop an instance from starting
  repl          a Lua prompt on a live game
  mcp           let a coding agent run scenarios and play, as an MCP server
  conform       check a live game's drivers against the probe API
  up, ps, stop  keep a game running, so that runs start at once
  mod           install jars for good, list and remove them
  matrix        run a file of cases, each with its instance and mods
  merge         make one result of the shards of a suite
  report        write a run's report.html again, or a copy to publish
  check         find mistakes in scenarios without starting anything
  compile       print the Lua that a JSON scenario runs as

The game:
  --instance NAME|FILE      from instances/, or the built-in sandbox or sandbox-network;
                            a,b,c runs on each
  --mod JAR                 add a mod or plugin; also --server-mod and --client-mod
  --datapack DIR|ZIP        add a data pack
  --save NAME|DIR           a copy of this world instead of a fresh flat one
  --side server|client|both which of the instance's sides to start
  --client MODE             bot, none, standalone, gradle or external
  --driver probe|console    how the server is reached
  --keep-running            leave the game running for later runs
  --fresh                   start a game of its own, though one was left running
  --no-build                leave out the instance's 'build'

Or attach to one that runs:
  --address HOST:PORT       the client is a bot on that server
  --bedd SIDE[=NAME]        the client or the server is a Bedrock game that runs Be.D.D.
  --rcon HOST:PORT          the server is that console; the password is MCRUN_RCON_PASSWORD
  --probe SIDE=URL          a side is that probe; the token is MCRUN_TOKEN

The run:
  --filter RE               only the tests whose name matches
  --tag TAGS                only the tests with one of these tags; !TAG leaves those out
  --shuffle                 run files and tests in an order that the seed decides
  --bail                    stop at the first failure
  --timeout SECONDS         the limit for each test (default 300)
  --watch                   run again on every save, on a game that stays warm
  --jobs N                  run files side by side, on N games
  --shard I/N               only this part of the files; auto/N in a Kubernetes indexed Job
  --repeat N                run every test N times
  --retries N               try a failed test again; if it then passes, it is flaky
  --seed N                  the same math.random and order as in an earlier run
  --set KEY=VALUE           params.KEY in the scenario
  --evidence DIR            for report.html, junit.xml and more (default mcrun-results/<time>/)
  --format text|json        json prints the result as JSON
  --help, --version

Looking closer:
  --live                    serve a page that follows the run
  --pause-on-fail           open the REPL where a test fails
  --update-screenshots      make what assert_screenshot sees its baseline
  --textures JAR|ZIP|DIR    draw the bot's pictures with this client jar or resource pack

Exit codes: 0 passed, 1 failed, flaky or checked nothing, 2 not run, 3 the game could
not start or lacks something the test needs.
]]

---@param options Options
---@param mistake? Failure
local function check_options(options, mistake)
  if mistake then
    error(mistake)
  end
  options.jobs = options.jobs ~= 1 and options.jobs or nil
  for _, conflict in ipairs(CONFLICTS) do
    local one, other, reason = table.unpack(conflict)
    if options[one] and options[other] then
      errors.raise("usage", "--%s cannot go with --%s: %s", one, other:gsub("_", "-"), reason)
    end
  end
  if options.watch and options.format == "json" then
    errors.raise("usage", "--watch has no one result to print; read results.json after each run")
  end
end

---Says on the timeline what is to run, and gives this shard's part of it.
---@param items WorkItem[]
---@param options Options
---@return WorkItem[]
local function announce(items, options)
  local suite, shard = { kind = "suite", seed = options.seed }, options.shard
  if not shard then
    timeline.emit(suite)
    return items
  end
  local share, digest = require("mcrun.cli.shards").take(items, options)
  suite.shard, suite.shards, suite.digest = shard.index, shard.count, digest
  timeline.emit(suite)
  local message = "shard %d of %d has %d of the suite's %d files"
  timeline.note(message, shard.index, shard.count, #share, #items)
  return share
end

---Beside a tag that selects something, a misspelt one would leave its tests out unnoticed.
---@param items WorkItem[]
---@param wishes string[] from --tag
local function note_unknown_tags(items, wishes)
  for _, wish in ipairs(wishes) do
    local tag, is_known = wish:gsub("^!", ""), false
    local quoted = "[\"']" .. tag:gsub("%p", "%%%0") .. "[\"']"
    for _, item in ipairs(items) do
      is_known = is_known
        or loader.mentions(item.file.source, files.folder_of(item.file.path), quoted)
    end
    if not is_known then
      timeline.note("no file of this run names the tag '%s'", tag)
    end
  end
end

---The files of one game stay together, so that it starts once.
---@param items WorkItem[]
---@param seed integer
local function shuffle(items, seed)
  timeline.note("the order is that of --shuffle --seed %d", seed)
  local plans, all = work.plans(items), table.move(items, 1, #items, 1, {})
  randomness.shuffle(all, seed, function(item)
    return files.name_of(item.file.path)
  end)
  local count = 0
  for _, plan in ipairs(plans) do
    for _, item in ipairs(all) do
      if item.plan == plan then
        count = count + 1
        items[count] = item
      end
    end
  end
end

---@param items WorkItem[]
---@param options Options
---@return integer? signal
local function run_here(items, options)
  local run = Run.new(options)
  for _, item in ipairs(items) do
    run:run_file(item.file, item.plan)
  end
  run:stop_game()
  return run.signal
end

---@param options Options
---@param mistake? Failure
---@return integer, table
function command.run(options, mistake)
  if options.watch then
    check_options(options, mistake)
    return require("mcrun.cli.watch").run(options)
  end
  options.seed = options.seed or randomness.new_seed()
  local recording, items = outcome.begin(options, function()
    check_options(options, mistake)
    local loaded = work.load(options)
    if options.jobs then
      require("mcrun.cli.jobs").check(loaded)
    end
    return loaded
  end)
  note_unknown_tags(items, options.tags or {})
  items = announce(items, options)
  if options.shuffle then
    shuffle(items, options.seed)
  end
  if options.jobs and items[2] then
    local evidence = recording.results.run.evidence
    return outcome.finish(recording, require("mcrun.cli.jobs").run(items, options, evidence))
  end
  return outcome.finish(recording, run_here(items, options))
end

return command
