-- What a test can do to a process of its game. The next test finds it running again.
local errors = require "mcrun.core.errors"
local mishaps = require "mcrun.game.mishaps"
local operators = require "mcrun.game.operators"
local startup = require "mcrun.game.startup"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local faults = {}

---@param game Game
---@param side Side
---@param fault string
---@param must_run boolean
---@return Member, Program
local function target(game, side, fault, must_run)
  local member, program = game:member(side.id), game.programs.running[side.id]
  if game.plan.bedrock then
    errors.raise("unsupported", "mcrun cannot %s a game on Bedrock", fault)
  elseif not member or not program then
    errors.raise(
      "unsupported",
      "mcrun can %s only what it has started, and %s is attached",
      fault,
      side.id
    )
  elseif must_run ~= (program.is_running == true) then
    errors.raise(
      "misuse",
      "cannot %s %s: it is %s",
      fault,
      side.id,
      must_run and "not running" or "running"
    )
  end
  timeline.emit { kind = "fault", side = side.id, fault = fault }
  ---@cast member Member
  return member, program
end

---@param game Game
---@return Side[] players who came in at the game's address, and are still there
local function players_of(game)
  local players = {}
  for _, id in ipairs(text.sorted_keys(game.sides)) do
    local side = game.sides[id]
    local real = side.real_client
    local is_there = real and real.has_arrived and not real.settings.world
      or side.player and side.options and game.address and side.options.port == game.address.port
    players[#players + 1] = is_there and not side.broken and side or nil
  end
  return players
end

---@param side Side
---@param program Program
---@param kill? boolean
local function take_down(side, program, kill)
  side.is_leaving, side.is_paused = true, nil
  local crash = not kill and program:halt()
  program:kill()
  side.broken = true
  side:close()
  if crash then
    error(errors.carry(crash))
  end
end

---@param game Game
---@param side Side
---@param kill? boolean it gets no chance to save
function faults.stop(game, side, kill)
  local member, program = target(game, side, kill and "kill" or "stop", true)
  local _ <close> = task.outside_deadlines()
  -- Behind a proxy, whether the players survive is what the test is about.
  if member == startup.entry(game) then
    for _, player in ipairs(players_of(game)) do
      mishaps.allow("kick", player.id)
    end
  end
  take_down(side, program, kill)
end

---@param game Game
---@param side Side
function faults.start(game, side)
  local member = target(game, side, "start", false)
  local _ <close> = task.outside_deadlines()
  startup.start_member(game, member)
  operators.grant_again(game)
end

---Returns when the players whom it cost their connection are back.
---@param game Game
---@param side Side
---@param kill? boolean
function faults.restart(game, side, kill)
  local member, program = target(game, side, "restart", true)
  local _ <close> = task.outside_deadlines()
  local players = member.role ~= "service" and players_of(game) or {}
  for _, player in ipairs(players) do
    player.is_leaving = true
  end
  take_down(side, program, kill)
  startup.start_member(game, member)
  for _, player in ipairs(players) do
    player:sync()
    if player.broken or member == startup.entry(game) then
      startup.rejoin(game, player)
    end
    player.is_leaving = nil
  end
  operators.grant_again(game)
end

---@param game Game
---@param side Side
function faults.pause(game, side)
  local _, program = target(game, side, "pause", true)
  side:sync()
  -- Its probe will stop answering, which is no crash.
  side.is_paused, side.is_leaving = true, true
  program.process:pause()
end

---@param game Game
---@param side Side
function faults.resume(game, side)
  if not side.is_paused then
    errors.raise("misuse", "cannot resume %s: it is not paused", side.id)
  end
  local _, program = target(game, side, "resume", true)
  program.process:resume()
  side.is_paused, side.is_leaving = nil, nil
  if side.broken then
    side:open(side.options)
  end
end

return faults
