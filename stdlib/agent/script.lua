-- Writes down what the models of a scenario do, as a file that replay.lua plays without them.
local Attempt = require "mcrun.test.attempt"
local artifacts = require "mcrun.core.artifacts"
local files = require "mcrun.core.files"
local inspect = require "mcrun.core.inspect"
local randomness = require "mcrun.test.randomness"
local text = require "mcrun.core.text"

local HEADING =
  "-- What the models did in a run of the scenario below. Its own checks judge this again."
local SEEDING = "math.randomseed(%d, %d) -- so that it draws the same numbers"
local TAKEN_NAMES = { stage = true, sleep = true, pcall = true, _ENV = true }
local LONGEST_REMARK = 100

---@class Reel the scripts of one scenario file
---@field file string
---@field scripts Script[]
---@field save fun(source: string)

---The part of one test. Things are in the order in which they began, which puts each after its cause.
---@class Script
---@field package name string
---@field package passages string[][]
---@field private reel Reel
---@field private variables table<string, string> by player
local Script = {}
Script.__index = Script

---By instance and file, since a test may have a game of its own.
---@type table<table, table<string, Reel>>
local reels = setmetatable({}, { __mode = "k" })
---@type table<Attempt, Script>
local scripts = setmetatable({}, { __mode = "k" })

---The script of the running test. It takes the place of an earlier attempt's.
---@return Script
function Script.current()
  local attempt = Attempt.current
  if scripts[attempt] then
    return scripts[attempt]
  end
  local instance = attempt.game.plan.instance or attempt.game
  local by_file = reels[instance] or {}
  local reel = by_file[attempt.file]
    or { file = attempt.file, scripts = {}, save = artifacts.replay(files.stem_of(attempt.file)) }
  reels[instance], by_file[attempt.file] = by_file, reel
  local self =
    setmetatable({ name = attempt.name, reel = reel, passages = {}, variables = {} }, Script)
  local place = #reel.scripts + 1
  for index, earlier in ipairs(reel.scripts) do
    place = earlier.name == self.name and index or place
  end
  reel.scripts[place], scripts[attempt] = self, self
  return self
end

---@param reel Reel
---@return string
local function source_of(reel)
  local lines = { HEADING, randomness.of_file and SEEDING:format(table.unpack(randomness.of_file)) }
  lines[#lines + 1] = ("replay(%s, {"):format(inspect(reel.file))
  for _, script in ipairs(reel.scripts) do
    lines[#lines + 1] = ("  [%s] = function(stage)"):format(inspect(script.name))
    for _, passage in ipairs(script.passages) do
      for _, line in ipairs(passage) do
        lines[#lines + 1] = "    " .. line
      end
    end
    lines[#lines + 1] = "  end,"
  end
  return table.concat(lines, "\n") .. "\n})\n"
end

---Keeps a place for something that begins now.
---@return fun(lines: string[]) fill
function Script:reserve()
  local place = #self.passages + 1
  self.passages[place] = {}
  return function(lines)
    self.passages[place] = lines
    if lines[1] then
      self.reel.save(source_of(self.reel))
    end
  end
end

---@param method string of the stage
---@param value any
---@return string
function Script.cue(method, value)
  return ("stage:%s(%s)"):format(method, inspect(value))
end

---@param player string
---@return string variable
function Script:enter(player)
  local is_known = self.variables[player] ~= nil
  local is_name = player:find("^[%a_][%w_]*$")
    and load("local " .. player)
    and not TAKEN_NAMES[player]
  local variable = is_name and player or "player_" .. player:gsub("[^%w_]", text.to_hex)
  self.variables[player] = variable
  self:reserve() {
    ("%s%s = %s"):format(is_known and "" or "local ", variable, Script.cue("enter", player)),
  }
  return variable
end

---@param player string
---@param outcome AgentOutcome
function Script:leave(player, outcome)
  self:reserve() { ("stage:leave(%s, %s)"):format(self.variables[player], inspect(outcome)) }
end

---A call that failed, or was stopped, may have done a part of its job, so it is made again too.
---@param deeds Deeds
---@param reason string
---@return string[]
function Script.lines_of(deeds, reason)
  local lines = { table.unpack(deeds.lines) }
  if deeds.unfinished then
    lines[#lines + 1] = "-- " .. text.shorten(reason, LONGEST_REMARK):gsub("%c", " ")
    lines[#lines + 1] = ("pcall(function() %s end)"):format(deeds.unfinished)
  end
  return lines
end

return Script
