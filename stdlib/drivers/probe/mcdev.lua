-- Makes up for two silences of the mcdev_probe mod, each of which would let a test pass falsely.
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local re = require "mcrun.core.re"
local reply = require "mcrun.game.reply"

local mcdev = {}

---A request about a block, with a coordinate that is not an integer.
local BAD_COORDINATE = re.compile(
  [[\A/(?:items|loot|player/(?:break|mine)|world/(?:block|break|mine))\?]]
    .. [[(?:[^&]*+&)*?([xyz])=(?!-?\d++(?:&|\z))]]
)

---The mod reads a coordinate that is not an integer as its default, and answers for that block.
---@param request Request
function mcdev.check_coordinates(request)
  local _, _, axis = BAD_COORDINATE:find(request.path)
  if axis then
    local message = "%s: %s must be an integer; this probe would answer for another block"
    errors.raise("misuse", message, reply.label(request), axis)
  end
end

---What the lines that a command logged say about it. Others' lines are among them, so none of
---them is taken for its success.
---@param command string
---@param lines Message[]
---@return Outcome
function mcdev.outcome(command, lines)
  local outcome = feedback.outcome(command, lines)
  return outcome == "ok" and "unknown" or outcome
end

return mcdev
