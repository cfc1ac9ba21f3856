-- mcrun merge DIR...
local errors = require "mcrun.core.errors"
local merge = require "mcrun.cli.merge"
local outcome = require "mcrun.cli.outcome"

local command = {}

command.help = [[
Usage: mcrun merge DIR... [--evidence DIR] [--format text|json]

Makes one result of the runs that shared a suite with --shard I/N. Each DIR is a shard's
evidence, or a folder that holds such folders. The merged evidence has every report, log and
picture.

The exit code is that of a single run. A shard that is missing, there twice, unfinished or of
another suite fails the merge.
]]

---@param options Options
---@return integer, table
function command.run(options)
  if options.evidence and merge.suite_in(options.evidence) then
    errors.raise("usage", "%s is a shard's evidence; merge into another folder", options.evidence)
  end
  local recording, found = outcome.begin(options, function()
    return merge.find(options.targets)
  end)
  merge.run(found, recording.results.run.evidence)
  return outcome.finish(recording)
end

return command
