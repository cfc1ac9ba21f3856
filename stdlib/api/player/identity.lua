-- Who a player is to the server: coming back as the same one, and being an operator.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local arguments = require "mcrun.core.arguments"
local commands = require "mcrun.game.commands"
local errors = require "mcrun.core.errors"
local next_tick = require "mcrun.test.next_tick"
local operators = require "mcrun.game.operators"
local sides = require "mcrun.api.sides"

---@class PlayerIdentity: SideHandle
local Player = {}

---Leaves, if it has not left, and joins again with the same name and UUID.
function Player:rejoin()
  local side = sides.resolve(self)
  if side.driver.name ~= "bot" then
    local message = "the %s driver cannot take %s off its server; the bot driver can"
    errors.raise("unsupported", message, side.driver.name, side.id)
  end
  side:close()
  -- That is when a server saves the player, and tells its plugins.
  next_tick(Attempt.current.game)
  local _, failure = xpcall(side.open, errors.catch, side, side.options)
  if failure then
    -- The game runs, so being turned away is something that a test may expect.
    error(failure.kind == "environment" and errors.new("script", failure.message) or failure)
  end
end

---Makes it an operator of every server, or takes that away, until the end of the test.
---@param is_op boolean
function Player:set_op(is_op)
  arguments.check(is_op, "boolean", "set_op's argument")
  local side, game = sides.resolve(self), Attempt.current.game
  game:side("server")
  local name = side.player or errors.raise("script", "%s is not in a world", side.id)
  local undos, verbs = Owner.current().deferred, { [true] = "op ", [false] = "deop " }
  undos[#undos + 1] = operators.keep(game, side, is_op)
  for _, server in ipairs(game:servers()) do
    if commands.run(server, verbs[is_op] .. name).outcome ~= "unchanged" then
      undos[#undos + 1] = function()
        game:once_up(server, function()
          commands.run(server, verbs[not is_op] .. name)
        end)
      end
    end
  end
end

return Player
