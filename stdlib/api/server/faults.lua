-- Faults in a server, a proxy or a service that mcrun started.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local arguments = require "mcrun.core.arguments"
local faults = require "mcrun.game.faults"
local sides = require "mcrun.api.sides"

---@class ServerFaults: SideHandle
local Server = {}

---Stops it as its console would. It stays down until `start`, or the next test.
function Server:stop()
  faults.stop(Attempt.current.game, sides.resolve(self))
end

---Ends it at once, with no chance to save. It stays down until `start`, or the next test.
function Server:kill()
  faults.stop(Attempt.current.game, sides.resolve(self), true)
end

---Starts it again after `stop` or `kill`, with its files and its port.
function Server:start()
  faults.start(Attempt.current.game, sides.resolve(self))
end

---Stops it and starts it again on the same world. Returns when its players are back.
---@param options? {kill?: boolean} `kill` gives it no chance to save
function Server:restart(options)
  options = arguments.options(options, { kill = "boolean" }, "restart")
  faults.restart(Attempt.current.game, sides.resolve(self), options.kill)
end

---Suspends its process, as a long garbage collection would, until `resume` or the end of the test.
function Server:pause()
  local game, side = Attempt.current.game, sides.resolve(self)
  faults.pause(game, side)
  table.insert(Owner.current().deferred, function()
    if side.is_paused then
      faults.resume(game, side)
    end
  end)
end

---Lets it go on after `pause`.
function Server:resume()
  faults.resume(Attempt.current.game, sides.resolve(self))
end

return Server
