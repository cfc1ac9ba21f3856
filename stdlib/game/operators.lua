-- The players that mcrun has made operators, and on which servers.
local calls = require "mcrun.game.calls"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"

local operators = {}

---On Bedrock a name may hold spaces.
---@param player string
---@return string
local function as_argument(player)
  return player:find(" ") and '"' .. player .. '"' or player
end

---Makes a player an operator of every server, until `revoke`.
---@param game Game
---@param side Side
function operators.grant(game, side)
  local granted, grants = game.operators[side] or {}, {}
  game.operators[side] = granted
  for index, server in ipairs(game:servers()) do
    grants[index] = function()
      local result = calls.command(server, "op " .. as_argument(side.player))
      if result.outcome == "invalid" or result.outcome == "failed" then
        timeline.note("cannot op %s on %s: %s", side.player, server.id, result.output)
      elseif result.outcome ~= "unchanged" then
        granted[server] = true
      end
    end
  end
  task.all_or_none(grants)
end

---Gives back what a server that was started again has forgotten.
---@param game Game
function operators.grant_again(game)
  for side in pairs(game.operators) do
    operators.grant(game, side)
  end
end

---Takes back what `grant` gave. A server that is gone has nothing to take back.
---@param game Game
---@param side Side
function operators.revoke(game, side)
  local granted = game.operators[side] or {}
  game.operators[side] = nil
  for _, server in ipairs(next(granted) and game:servers() or {}) do
    if granted[server] then
      pcall(calls.command, server, "deop " .. as_argument(side.player))
    end
  end
end

---Says whether a restarted server is to make a player an operator again.
---@param game Game
---@param side Side
---@param is_kept boolean
---@return fun() undo
function operators.keep(game, side, is_kept)
  local granted = game.operators[side]
  game.operators[side] = is_kept and (granted or {}) or nil
  return function()
    game.operators[side] = granted
  end
end

return operators
