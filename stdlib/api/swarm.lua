-- Many players that act side by side, and how long that takes them.
local Owner = require "mcrun.test.owner"
local Signal = require "mcrun.core.signal"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"

local EACH_OPTIONS = { rate = "number" }
local MEASURE_OPTIONS = { rate = "number", rounds = "number", name = "string" }

---In seconds. A percentile is the least sample that so many in a hundred do not exceed.
---@class Latency
---@field count integer
---@field min number
---@field mean number
---@field p50 number
---@field p90 number
---@field p95 number
---@field p99 number
---@field max number
local Latency = { __name = "latency" }

function Latency:__tostring()
  local line = "%d samples: p50 %.1f ms, p95 %.1f ms, p99 %.1f ms, max %.1f ms"
  return line:format(self.count, self.p50 * 1e3, self.p95 * 1e3, self.p99 * 1e3, self.max * 1e3)
end

---A list of players.
---@class Swarm
---@field [integer] Player
---@field joins Latency from connecting to standing in the world
local Swarm = { __name = "swarm" }
Swarm.__index = Swarm

---Also puts the figures on the timeline.
---@param name string
---@param samples number[] at least one
---@return Latency
local function summarise(name, samples)
  table.sort(samples)
  local count, sum = #samples, 0
  for _, sample in ipairs(samples) do
    sum = sum + sample
  end
  local latency = { min = samples[1], mean = sum / count, max = samples[count] }
  for _, percent in ipairs { 50, 90, 95, 99 } do
    latency["p" .. percent] = samples[(percent * count + 99) // 100]
  end
  local event = { kind = "latency", name = name, count = count }
  for figure, seconds in pairs(latency) do
    event[figure .. "_ms"] = timeline.milliseconds(seconds)
  end
  timeline.emit(event)
  latency.count = count
  return setmetatable(latency, Latency)
end

---@param value any
---@param name string
---@return integer
local function check_count(value, name)
  local count = type(value) == "number" and math.tointeger(value)
  if not count or count < 1 then
    arguments.refuse(value, "whole number from 1", name)
  end
  return count --[[@as integer]]
end

---Starts `body` for each index, `rate` times a second, however long the earlier ones take. The
---first error is raised, and however this call ends, none of them outlives it.
---@param count integer
---@param rate? number all at once without it
---@param body fun(index: integer)
local function side_by_side(count, rate, body)
  local is_positive = (rate or 1) > 0
  if not is_positive then
    arguments.refuse(rate, "number above 0", "the option 'rate'")
  end
  local owner, signal, began = Owner.current(), Signal.new(), system.now()
  local running, failure = {}, nil
  local _ <close> = setmetatable({}, {
    __close = function()
      for _, started in pairs(running) do
        started:cancel()
      end
    end,
  })
  local function run(index)
    local went_well, problem = xpcall(body, errors.catch, index)
    failure = failure or not went_well and problem or nil
    owner.tasks[running[index]], running[index] = nil, nil
    signal:notify()
  end
  for index = 1, count do
    local due = began + (index - 1) / (rate or math.huge)
    if signal:await(function()
      return failure
    end, due - system.now()) then
      break
    end
    running[index] = task.spawn(run, index)
    owner.tasks[running[index]] = true
  end
  signal:await(function()
    return failure or not next(running)
  end)
  if failure then
    failure.frames = failure.frames[1] and failure.frames or errors.author_frames()
    error(failure)
  end
end

Swarm.side_by_side = side_by_side

---@param count any
---@param rate number
---@param join fun(index: integer): Player
---@return Swarm
function Swarm.gather(count, rate, join)
  local players, samples = {}, {}
  side_by_side(check_count(count, "the number of bots"), rate, function(index)
    local began = system.now()
    players[index] = join(index)
    samples[#samples + 1] = system.now() - began
  end)
  players.joins = summarise("join", samples)
  return setmetatable(players, Swarm)
end

---Runs `action` for every player side by side. The first error is raised, with the player's name.
---@param action fun(player: Player, index: integer): any?
---@param options? {rate?: number} how many start each second
---@return any[] results in the players' order
function Swarm:each(action, options)
  arguments.check(action, "function", "what each bot is to do")
  options = arguments.options(options, EACH_OPTIONS, "each")
  local results = {}
  side_by_side(#self, options.rate, function(index)
    local went_well, result = xpcall(action, errors.catch, self[index], index)
    if not went_well then
      result.message = ("%s: %s"):format(self[index].id, result.message)
      error(result)
    end
    results[index] = result
  end)
  return results
end

---Like `each`, but every player does it `rounds` times in a row, and each call is timed.
---@param action fun(player: Player, index: integer, round: integer)
---@param options? {rate?: number, rounds?: integer, name?: string}
---@return Latency
function Swarm:measure(action, options)
  arguments.check(action, "function", "what to measure")
  options = arguments.options(options, MEASURE_OPTIONS, "measure")
  local rounds, samples = check_count(options.rounds or 1, "the option 'rounds'"), {}
  self:each(function(player, index)
    for round = 1, rounds do
      local began = system.now()
      action(player, index, round)
      samples[#samples + 1] = system.now() - began
    end
  end, { rate = options.rate })
  return summarise(options.name or "action", samples)
end

---All of them leave the server.
function Swarm:quit()
  self:each(function(player)
    player:quit()
  end)
end

return Swarm
