-- Makes up for two silences of the mcdev_probe mod, each of which would let a test pass falsely.
local Side = require "mcrun.game.side"
local errors = require "mcrun.core.errors"
local re = require "mcrun.core.re"
local reply = require "mcrun.game.reply"
local text = require "mcrun.core.text"

local mcdev = {}

---A request about a block, with a coordinate that is not an integer.
local BAD_COORDINATE = re.compile(
  [[\A/(?:items|loot|player/(?:break|mine)|world/(?:block|break|mine))\?]]
    .. [[(?:[^&]*+&)*?([xyz])=(?!-?\d++(?:&|\z))]]
)

---How vanilla's feedback begins. A dedicated server logs in English.
local OUTCOMES = {
  unchanged = {
    "Could not set the block",
    "No blocks were filled",
    "No blocks were cloned",
    "No entity was found",
    "No items were found",
    "No chunks were marked",
    "No chunks were removed",
    "Nothing changed",
  },
  failed = {
    "An unexpected error occurred",
    "No player was found",
    "That player does not exist",
    "That position is not loaded",
    "That position is out of this world",
    "Too many blocks in the specified area",
    "Invalid position for",
    "Unable to summon entity",
    "A player is required",
    "An entity is required",
    "Unknown function",
    "Unknown dimension",
    "Test failed",
  },
}

---The mod reads a coordinate that is not an integer as its default, and answers for that block.
---@param request Request
function mcdev.check_coordinates(request)
  local _, _, axis = BAD_COORDINATE:find(request.path)
  if axis then
    local message = "%s: %s must be an integer; this probe would answer for another block"
    errors.raise("misuse", message, reply.label(request), axis)
  end
end

---What the lines that a command logged say about it. Success has no wording of its own.
---@param lines string[]
---@return "invalid"|"failed"|"unchanged"|"unknown"
function mcdev.outcome(lines)
  local outcome = "unknown"
  for _, line in ipairs(lines) do
    if Side.quotes_bad_command(line) or text.starts_with(line, "Unknown or incomplete command") then
      return "invalid"
    end
    for name, openings in pairs(OUTCOMES) do
      for _, opening in ipairs(openings) do
        outcome = outcome ~= "failed" and text.starts_with(line, opening) and name or outcome
      end
    end
  end
  return outcome
end

return mcdev
