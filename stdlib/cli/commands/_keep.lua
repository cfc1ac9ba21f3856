-- How mcrun starts the keeper of a warm game.
local errors = require "mcrun.core.errors"
local keep = require "mcrun.game.warm.keeper"

local command = { help = "_keep is for mcrun's own use.\n" }

---@param options Options
---@return integer, table
function command.run(options)
  local folder = options.targets[1] and options.targets[1].path
  -- The keeper removes its folder in the end, so it takes no other.
  if not folder or not folder:find("/warm/%x+$") then
    errors.raise("usage", "_keep is for mcrun's own use")
  end
  keep(folder)
  return 0, { schema = 1 }
end

return command
