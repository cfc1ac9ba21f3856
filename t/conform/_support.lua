-- What the tests of `mcrun conform` share.
local harness = require "../_harness"
local sides = require "mcrun.api.sides"

local support = {}

---The URL and the token of the probe in this run's server.
function support.probe()
  return sides.resolve(server).options
end

---Starts conform, with the token of this run's server if `attach` is set.
function support.start(options)
  options.env = options.attach and { MCRUN_TOKEN = support.probe().token } or options.env
  table.insert(options, 1, "conform")
  table.insert(options, "--format=json")
  return harness.start(options)
end

---`rows` has each side's results, by route.
function support.finish(run)
  run:finish()
  run.document, run.rows, run.output = json.decode(run.stdout), {}, run.stderr
  for _, side in ipairs(run.document.sides or {}) do
    run.rows[side.side] = {}
    for _, row in ipairs(side.routes) do
      run.rows[side.side][row.route] = row
    end
  end
  return run
end

function support.conform(options)
  return support.finish(support.start(options))
end

---The routes that have a result, in order.
function support.routes(rows, result)
  local found = {}
  for route, row in pairs(rows) do
    found[#found + 1] = row.result == result and route or nil
  end
  table.sort(found)
  return found
end

---Options that attach to this run's server.
function support.attached(...)
  return { "--probe=server=" .. support.probe().url, attach = true, ... }
end

return support
