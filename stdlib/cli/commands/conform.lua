-- mcrun conform: checks the sides of a live game against the probe API's contract.
local Conformance = require "mcrun.cli.conform"
local Run = require "mcrun.cli.run"
local artifacts = require "mcrun.core.artifacts"
local cli_options = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local outcome = require "mcrun.cli.outcome"
local planner = require "mcrun.game.plan"
local schema = require "mcrun.core.schema"
local timeline = require "mcrun.core.timeline"

local command = {}

command.help = [[
Usage: mcrun conform [--instance NAME | --probe SIDE=URL | --rcon HOST:PORT | --address HOST:PORT]

Checks that each side of a game does what the probe API says, and prints a table of its routes:
passed, failed, not checked or not declared. It builds high in the air, and puts back what it
changes.

  --side server|client   check only that side
  --player NAME          act on this player, who is online, instead of the client or a bot
  --filter RE            only the routes that match
  --evidence DIR, --format json, --driver, --client and the other options of a run

Exit codes: 0 nothing failed, 1 a route failed or none was checked, 2 not run, 3 no game.
]]

command.options = { ["--player"] = cli_options.value(schema.string) }

local NOTICE = [[
conform touches the game, and puts back:
  a few blocks, a piglet and an item in empty air from y=200 up
  a forced chunk, a boss bar and a sidebar
  the position, game mode and empty inventory of %s
It leaves lines in the chat and the log, that player's statistics, a screenshot and a dump file.]]

local RESULTS = { "passed", "known difference", "failed", "not checked", "not declared" }

---@param side SideResult
---@return string
local function table_of(side)
  local width, counts, lines = 0, {}, { ("\n%s, through %s"):format(side.side, side.driver) }
  for _, row in ipairs(side.routes) do
    width, counts[row.result] = math.max(width, #row.route), (counts[row.result] or 0) + 1
  end
  for _, row in ipairs(side.routes) do
    local result = row.result == "failed" and "FAILED" or row.result
    local detail = (row.detail or ""):gsub("%s*\n%s*", "; ")
    local line = ("  %s%s  %-16s  %s"):format(
      row.route,
      (" "):rep(width - #row.route),
      result,
      detail
    )
    lines[#lines + 1] = line:match("^(.-) *$")
  end
  local totals = {}
  for _, result in ipairs(RESULTS) do
    totals[#totals + 1] = counts[result] and ("%d %s"):format(counts[result], result)
  end
  lines[#lines + 1] = ("%s: %s"):format(side.side, table.concat(totals, ", "))
  return table.concat(lines, "\n")
end

---The table takes the place of what a run prints about each test.
---@param console table
---@param body function
local function hush_tests(console, body)
  console.show_test = function() end
  body()
  console.show_test = nil
end

---@param options Options
---@return GamePlan
local function plan_for(options)
  if options.targets[1] then
    local message = "conform takes no '%s'; name an instance with --instance"
    errors.raise("usage", message, options.targets[1].path)
  elseif options.player and not options.player:find("^[%w_.]+$") then
    errors.raise("usage", "--player takes a player's name, not '%s'", options.player)
  end
  -- A client is checked with the help of its server.
  local side = options.side
  options.side = side ~= "client" and side or nil
  local plan = planner(options, options.instance)(".")
  options.side = side
  return plan.missing and error(errors.new("usage", plan.missing)) or plan
end

---@param options Options
---@return integer, table
function command.run(options)
  local recording, plan = outcome.begin(options, function()
    return plan_for(options)
  end)
  local run = Run.new(options)
  local conformance = Conformance.new(run:use_game(plan), options)
  timeline.note(NOTICE, options.player or "the client, or a player of its own")
  local parts = conformance:reach()
  hush_tests(recording.console, function()
    for _, part in ipairs(parts) do
      conformance:check_side(part.subject, part.stage)
    end
  end)
  run:stop_game()

  local log = artifacts.log("conform")
  for _, side in ipairs(conformance.sides) do
    local shown = table_of(side)
    log:write(shown .. "\n")
    timeline.emit { kind = "print", text = shown }
  end
  log:close()
  local code, document = outcome.finish(recording, run.signal)
  document.sides = conformance.sides
  return code, document
end

return command
