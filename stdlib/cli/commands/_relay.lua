-- How mcrun starts the relay of a network.
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local relay = require "mcrun.game.network.relay"

local command = { help = "_relay is for mcrun's own use.\n" }

function command.run()
  local targets, token = os.getenv("MCRUN_RELAY"), os.getenv("MCRUN_RELAY_TOKEN")
  if not targets or not token then
    errors.raise("usage", "_relay is for mcrun's own use")
  end
  ---@cast targets string
  ---@cast token string
  relay(json.decode(targets), token)
end

return command
