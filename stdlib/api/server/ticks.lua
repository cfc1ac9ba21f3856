-- A server's clock. It rests on vanilla's `tick`, so every driver has it.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local clock = require "mcrun.api.clock"
local commands = require "mcrun.game.commands"
local sides = require "mcrun.api.sides"

---@class Server
local Server = {}

local TIMEOUT_OPTION = { timeout = "seconds" }

---Stops everything but the players, until `unfreeze` or the end of the test.
function Server:freeze()
  commands.ask(sides.resolve(self), "tick freeze")
end

---Lets the world tick again after `freeze`.
function Server:unfreeze()
  commands.ask(sides.resolve(self), "tick unfreeze")
end

---Holds until the end of the test.
---@param rate number ticks a second
function Server:tick_rate(rate)
  local command = "tick rate " .. arguments.check(rate, "number", "the tick rate")
  commands.ask(sides.resolve(self), command)
end

---The world's age.
---@return integer ticks that the world has run
function Server:game_time()
  local side = sides.resolve(self)
  return clock.time_in(side, calls.get(side, "/status"))
end

---Runs exactly this many ticks of a frozen game, and returns after the last.
---@param ticks? integer 1 by default
---@param options? {timeout?: number}
function Server:step(ticks, options)
  local timeout = arguments.options(options, TIMEOUT_OPTION, "step").timeout
  clock.advance(sides.resolve(self), "step", clock.check_count(ticks or 1), timeout)
end

---Runs this many ticks as fast as the server can, and returns after the last.
---@param ticks integer
---@param options? {timeout?: number}
function Server:sprint(ticks, options)
  local timeout = arguments.options(options, TIMEOUT_OPTION, "sprint").timeout
  clock.advance(sides.resolve(self), "sprint", clock.check_count(ticks), timeout)
end

---Freezes the world and runs exactly this many ticks, as fast as the server can. It ends frozen.
---@param count integer
---@param options? {timeout?: number}
function Server:ticks(count, options)
  local timeout = arguments.options(options, TIMEOUT_OPTION, "ticks").timeout
  clock.run_exactly(sides.resolve(self), clock.check_count(count), timeout)
end

return Server
