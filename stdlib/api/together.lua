-- together(): several players' actions, as close in time as a server can get them.
--
-- The bots keep their packets back while the functions run, and let them go at once, just after a
-- tick. An action of one packet is not waited for: its request goes on in a task of its own.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Swarm = require "mcrun.api.swarm"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"

---A function that takes longer is waiting for the server, which has heard nothing yet.
local HOLD_SECONDS = 0.02

local SINGLE_PACKETS = {
  ["/chat/send"] = true,
  ["/command"] = true,
  ["/quit"] = true,
  ["/ui/close"] = true,
  ["/action/inventory"] = { button = true, click = true, close = true },
}

local UNANSWERED = {
  __index = function()
    errors.raise("misuse", "this action has no answer until together() has returned")
  end,
}

---@class Burst
---@field package bots Side[] while their packets are held
---@field package sent {side: Side, task: Task, frames: Frame[]}[]
---@field package leavers table<Side, true>
---@field package is_over? boolean
local Burst = {}
Burst.__index = Burst

function Burst:let_go()
  for _, side in ipairs(self.bots) do
    if side.state then
      side.driver.hold(side.state, false)
    end
  end
  self.bots = {}
end

function Burst:__close()
  self.is_over = true
  self:let_go()
  for _, request in ipairs(self.sent) do
    request.task:cancel()
  end
end

---Sends a request without waiting for its answer, if it is of that kind.
---@param side Side
---@param path string
---@param body? table
---@return table? data which is filled when the answer comes
function Burst:post(side, path, body)
  local single = not self.is_over and side.driver.hold and SINGLE_PACKETS[path]
  if not single or single ~= true and not single[body and body.op] then
    return nil
  end
  side:catch_up()
  local data, sender, has_begun = setmetatable({}, UNANSWERED), task.current(), false
  local request = task.spawn(function()
    task.current().context, has_begun = { owner = sender.context.owner }, true
    sender:wake()
    setmetatable(tables.merge(data, calls.post(side, path, body)), nil)
  end)
  table.insert(self.sent, { side = side, task = request, frames = errors.author_frames() })
  self.leavers[side] = self.leavers[side] or path == "/quit" or nil
  while not has_begun do
    task.park()
  end
  return data
end

function Burst:await_answers()
  for _, request in ipairs(self.sent) do
    request.task:finish()
    local failure = not request.task.results[1] and request.task.results[2]
    -- Who has left hears no answer.
    local is_unheard = failure
      and self.leavers[request.side]
      and failure.message:find("the player is not in a world", 1, true)
    if failure and not is_unheard then
      failure.frames = request.frames
      error(failure)
    end
  end
end

---@param game Game
---@return Side[] bots which have just had a tick's answer
local function line_up(game)
  local bots, waits = {}, {}
  for _, side in pairs(game.sides) do
    if side.driver.hold and side:is_up() then
      bots[#bots + 1] = side
      waits[#waits + 1] = function()
        side:catch_up()
        side.driver.settle(side.state)
      end
    end
  end
  task.all_or_none(waits)
  return bots
end

---Runs the functions side by side, and sends what their bots do in one burst. A click, a command,
---chat and leaving do not wait for the server's answer; `together` waits for them all.
---@param ... function
---@return any ... the first result of each
local function together(...)
  local bodies, results, game = table.pack(...), {}, Attempt.current.game
  for index = 1, math.max(bodies.n, 1) do
    arguments.check(bodies[index], "function", ("together's argument %d"):format(index))
  end
  local outer = task.current().context.burst
  if outer and not outer.is_over then
    errors.raise("misuse", "together() is called inside another")
  elseif not game.plan.missing then
    game:ensure()
  end

  local burst <close> = setmetatable({ bots = line_up(game), sent = {}, leavers = {} }, Burst)
  for _, side in ipairs(burst.bots) do
    side.driver.hold(side.state, true)
  end
  local timer = task.spawn(function()
    task.sleep(HOLD_SECONDS)
    burst:let_go()
  end)
  local context = { owner = Owner.current(), burst = burst }
  Swarm.side_by_side(bodies.n, nil, function(index)
    task.current().context = context
    results[index] = bodies[index]()
  end)
  timer:cancel()
  burst:let_go()
  burst:await_answers()
  return table.unpack(results, 1, bodies.n)
end

return together
