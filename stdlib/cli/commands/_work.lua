-- A worker of a --jobs run: runs the files that its parent sends, and sends its timeline back.
local Results = require "mcrun.report.results"
local Run = require "mcrun.cli.run"
local Signal = require "mcrun.core.signal"
local artifacts = require "mcrun.core.artifacts"
local cjson = require "cjson"
local command_line = require "mcrun.cli.options"
local errors = require "mcrun.core.errors"
local planner = require "mcrun.game.plan"
local socket = require "mcrun.core.socket"
local standard_streams = require "mcrun.cli.standard_streams"
local system = require "mcrun.host.system"
local timeline = require "mcrun.core.timeline"
local wire = require "mcrun.game.warm.wire"
local work = require "mcrun.cli.work"

local CONNECT_SECONDS = 10

local command = { help = "_work is for mcrun's own use.\n" }

---@param options Options
---@return fun(order: table): GamePlan
local function plans_for(options)
  local planners = {}
  return function(order)
    local key = order.instance_name or ""
    planners[key] = planners[key] or planner(options, order.instance_name)
    local plan = planners[key](order.path)
    for _, part in ipairs(work.parts(plan)) do
      -- The parent has run them, once for all.
      part.prepare, part.build = nil, nil
    end
    return plan
  end
end

---@param parent Connection
---@param run Run
---@return fun(): table? next_order nil when there are no more
local function orders_from(parent, run)
  local changed, order, is_last = Signal.new(), nil, false
  wire.receive(parent, function(verb, _, payload)
    order = verb == "run" and cjson.decode(payload) or order
    run.is_over, is_last = run.is_over or verb == "halt", is_last or verb == "end"
    changed:notify()
  end, function()
    run.is_over, is_last = true, true
    changed:notify()
  end)
  return function()
    changed:await(function()
      return order or is_last
    end)
    local taken = order
    order = nil
    return taken
  end
end

---@return integer, table
function command.run()
  local is_read, brief = pcall(cjson.decode, not system.is_terminal(io.stdin) and io.read("a"))
  if not is_read then
    errors.raise("usage", "_work is for mcrun's own use")
  end
  local options = command_line.parse(brief.words)
  options.fresh = true
  local run, plan_for = Run.new(options), plans_for(options)
  local parent = errors.need(
    "reach the run",
    socket.connect("127.0.0.1", math.floor(brief.port), CONNECT_SECONDS)
  )
  parent:write(brief.token .. "\n")
  io.stdout:setvbuf("line")
  standard_streams.guard()
  artifacts.store_in(brief.evidence, brief.prefix)
  timeline.listen(function(event)
    wire.send(parent, "event", nil, cjson.encode(event))
  end)
  for order in orders_from(parent, run) do
    run:run_file(order, plan_for(order))
    wire.send(parent, run.is_over and "over" or "done")
  end
  run:stop_game()
  wire.send(parent, "done")
  parent.changed:await(function()
    return parent.ended
  end)
  -- A signal to this process alone must not let the run end early and green.
  return run.signal and Results.exit_code_after(run.signal) or 0, { schema = 1 }
end

return command
