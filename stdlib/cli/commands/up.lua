-- mcrun up: starts a game and leaves it running.
local Console = require "mcrun.report.console"
local Game = require "mcrun.game"
local Results = require "mcrun.report.results"
local Warm = require "mcrun.game.warm"
local artifacts = require "mcrun.core.artifacts"
local cache = require "mcrun.game.cache"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local planner = require "mcrun.game.plan"
local ps = require "mcrun.cli.commands.ps"
local timeline = require "mcrun.core.timeline"

local command = {}

command.help = [[
Usage: mcrun up [--instance NAME] [--mod JAR] [--datapack DIR] [--save NAME] [--client MODE]

Starts the instance's game and leaves it running. Later runs with the same options use it, so
they start at once and share its world. When a jar, a pack or a setting has changed, they
restart it first. 'mcrun ps' lists such games, and 'mcrun stop' ends them.
]]

---@param options Options
---@return integer, table
function command.run(options)
  if options.targets[1] then
    errors.raise(
      "usage",
      "up takes no '%s'; name an instance with --instance",
      options.targets[1].path
    )
  end
  options.keep_running = true
  local plan = planner(options, options.instance)(".")
  if plan.missing then
    errors.raise("usage", "%s", plan.missing)
  end
  -- A bot ends with its run.
  plan.client_mode = plan.has_real_client and plan.client_mode or "none"

  local console = Console.new(io.output(), Results.new())
  timeline.listen(function(event)
    console:show(event)
  end)
  local logs = cache.use("up", files.name_of(Warm.folder_of(plan.instance)))
  files.remove_tree(logs)
  artifacts.store_in(logs)

  local game = Game.new(plan, function() end)
  local _, failure = xpcall(game.ensure, errors.catch, game)
  game:stop()
  if failure then
    failure.message = ("%s\nThe logs are in %s/logs"):format(failure.message, logs)
    error(failure)
  end
  return ps.show(plan.instance.file)
end

return command
