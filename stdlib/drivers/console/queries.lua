-- mcrun's own questions to a console, and the values in their answers.
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local vanilla = require "mcrun.host.vanilla"

local queries = {}

---@param state ConsoleState
---@param commands string[] vanilla's
---@param is_one_enough? boolean the rest may be left out once one has answered
---@return string messages
function queries.ask(state, commands, is_one_enough)
  local qualified = {}
  for index, command in ipairs(commands) do
    -- A plugin may have taken the plain name.
    qualified[index] = state.channel.is_bukkit and "minecraft:" .. command or command
  end
  local messages, problem = state.channel:ask(qualified, is_one_enough)
  if not messages then
    errors.raise("script", "asking %s '%s': %s", state.side.id, commands[1], problem)
  end
  return feedback.join(messages --[[@as Message[] ]])
end

---@param what string
---@param answer string
---@return any # nothing: it raises
function queries.give_up(what, answer)
  local message = "this server's console cannot tell %s (it said: %s); a probe can"
  error(errors.new("unsupported", message:format(what, answer:match("[^\n]+") or "nothing")))
end

---@param state ConsoleState
---@return string[] names
function queries.players(state)
  local answer = queries.ask(state, { "list uuids" })
  return feedback.players(answer) or queries.give_up("who is online", answer)
end

---@param state ConsoleState
---@param player string
---@param paths string[] to values without text, so that each takes one line
---@return table<string, any> values by path
function queries.player_data(state, player, paths)
  local commands, values, count = {}, {}, 0
  for index, path in ipairs(paths) do
    commands[index] = ("data get entity %s %s"):format(player, path)
  end
  local answer = queries.ask(state, commands)
  for line in answer:gmatch("[^\n]+") do
    local snbt = feedback.data(line)
    count = count + (snbt and 1 or 0)
    if snbt and paths[count] then
      values[paths[count]] = vanilla.parse_snbt(snbt)
    end
  end
  if count ~= #paths then
    queries.give_up(player .. "'s data", answer)
  end
  return values
end

return queries
