-- Waits beside a run that has the control mode of Mod Lab's bridge. Its input ends only if that run
-- is killed, and it then gives the game back to the person at it.
local Bridge = require "mcrun.drivers.modlab.bridge"
local Control = require "mcrun.drivers.modlab.control"
local Pipe = require "mcrun.repl.pipe"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"

local command = { help = "_release is for mcrun's own use.\n" }

function command.run()
  local order = ""
  repeat
    local bytes = Pipe.receive()
    order = order .. bytes
  until bytes == ""
  local game = json.parse(order) or error(errors.new("usage", command.help))
  Control.new(Bridge.new(game.pid, game.port, game.token), game.folder):recover()
  return 0, {}
end

return command
