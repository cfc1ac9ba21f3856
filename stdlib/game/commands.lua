-- Vanilla's commands, run for mcrun's own ends. Every server driver has them.
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local json = require "mcrun.core.json"
local text = require "mcrun.core.text"

local commands = {}

local MOST_AT_ONCE = 500
local LONGEST_QUOTE = 200

---What a server that has the command would understand.
local HARMLESS = {
  data = "data get entity @p Health",
  forceload = "forceload query",
  scoreboard = "scoreboard players list mcrun",
  tick = "tick query",
}

---@param result CommandResult
---@return boolean
function commands.is_refused(result)
  return result.outcome == "invalid" or result.outcome == "failed"
end

---Runs one, whatever comes of it.
---@param side Side
---@param command string
---@return CommandResult
function commands.try(side, command)
  if not side.is_bukkit then
    return calls.command(side, command)
  end
  -- A plugin may have taken the plain name.
  return calls.command(side, "minecraft:" .. command)
end

---@param side Side
---@param command string
---@param result CommandResult
function commands.raise(side, command, result)
  local verb = feedback.subject(command)
  local harmless = result.outcome == "invalid" and HARMLESS[verb]
  if harmless and commands.try(side, harmless).outcome == "invalid" then
    errors.raise("unsupported", "%s does not have vanilla's command '%s'", side.id, verb)
  end
  errors.raise("script", "'%s' failed: %s", text.shorten(command, LONGEST_QUOTE), result.output)
end

---Runs one that must exist and must not be refused.
---@param side Side
---@param command string
---@return CommandResult
function commands.run(side, command)
  local result = commands.try(side, command)
  if commands.is_refused(result) then
    commands.raise(side, command, result)
  end
  return result
end

---The same, and it must answer in vanilla's words.
---@param side Side
---@param command string
---@return string output
function commands.ask(side, command)
  local output, verb = commands.run(side, command).output, feedback.subject(command)
  if not feedback.find(output, verb, "^commands%." .. verb) then
    errors.raise("unsupported", "'%s' is not vanilla's on %s: %s", verb, side.id, output)
  end
  return output
end

---@alias TakeResult fun(command: string, result: CommandResult)

---A console takes a tick for each request, so it gets many commands in one.
---@param side Side
---@param list string[]
---@param take TakeResult
local function run_in_batches(side, list, take)
  for first = 1, #list, MOST_AT_ONCE do
    local part = table.move(list, first, math.min(first + MOST_AT_ONCE - 1, #list), 1, json.array())
    take(list[first], calls.post_command(side, { cmds = part }))
  end
end

---A probe logs what they answer, and a "Test passed" of mcrun's must satisfy no wait of the test's.
---@param side Side
---@param list string[]
---@param take TakeResult
local function run_singly(side, list, take)
  local before, said = side.log and side.log.last, {}
  for _, command in ipairs(list) do
    local result = commands.try(side, command)
    said[result.output] = true
    for line in result.output:gmatch("[^\n]+") do
      said[line] = true
    end
    take(command, result)
  end
  -- The output of a probe that is polled is all that was logged, whoever logged it.
  if before and list[1] and not side.polled then
    side:sync()
    for _, line in ipairs(side.log:after(before)) do
      line.echo = line.echo or said[line.text]
    end
  end
end

---@param side Side
---@param list string[]
---@param take TakeResult
local function each_result(side, list, take)
  local run = side.driver.name == "console" and run_in_batches or run_singly
  run(side, list, take)
end

---Runs many in order, whatever comes of them.
---@param side Side
---@param list string[]
---@return string output of them all
function commands.try_all(side, list)
  local outputs = {}
  each_result(side, list, function(_, result)
    outputs[#outputs + 1] = result.output
  end)
  return table.concat(outputs, "\n")
end

---Runs many in order. None may be refused, but a `kill` may find nobody.
---@param side Side
---@param list string[]
function commands.run_all(side, list)
  each_result(side, list, function(command, result)
    if not commands.is_refused(result) then
      return
    end
    local complaints, has_words = {}, false
    for _, message in ipairs(feedback.of_reply(result.output)) do
      local outcome = feedback.outcome("kill", { message })
      has_words = has_words or outcome == "unchanged"
      complaints[#complaints + 1] = (outcome == "failed" or outcome == "invalid") and message.text
        or nil
    end
    if complaints[1] or not has_words then
      local which = side.driver.name == "console" and #list > 1 and " or one after it" or ""
      local said = complaints[1] and table.concat(complaints, "\n", 1, math.min(#complaints, 4))
      local quoted = text.shorten(command, LONGEST_QUOTE)
      errors.raise("script", "'%s'%s failed: %s", quoted, which, said or result.output)
    end
  end)
end

return commands
