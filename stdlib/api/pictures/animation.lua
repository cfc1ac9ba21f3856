-- assert_animation: whether a player's picture moves by itself.
local arguments = require "mcrun.core.arguments"
local checks = require "mcrun.test.checks"
local record = require "mcrun.api.pictures.record"
local sides = require "mcrun.api.sides"
local task = require "mcrun.core.task"

local DEFAULT_SECONDS, DEFAULT_STRIDE = 2, 20
local OPTIONS = { side = "string|table", seconds = "seconds", every = "number", motion = "boolean" }

---Watches a player's picture for `seconds` (2), and checks that it moves, or with `motion = false`
---that it does not. Mod Lab's bridge records inside the game and keeps one frame in `every` (20); any
---other driver takes screenshots, as `record` does.
---@param name string
---@param options? {side?: string|SideHandle, seconds?: number, every?: integer, motion?: boolean}
---@return Recorded
local function assert_animation(name, options)
  arguments.check(name, "string", "an animation's name")
  options = arguments.options(options, OPTIONS, "assert_animation")
  local seconds, motion = options.seconds or DEFAULT_SECONDS, options.motion ~= false
  if sides.find(options.side or "client").driver.name ~= "modlab" then
    return record(name, { side = options.side, motion = motion }, function()
      task.sleep(seconds)
    end)
  end
  local recorded = require "mcrun.api.modlab.trace"(name, seconds, options.every or DEFAULT_STRIDE)
  if recorded.moved ~= motion then
    checks.fail(("%s: %s"):format(name, motion and "nothing moved" or "the picture changed"))
  end
  checks.held()
  return recorded
end

return assert_animation
