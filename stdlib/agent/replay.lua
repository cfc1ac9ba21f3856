-- Runs a scenario with a saved script in the place of its models.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Signal = require "mcrun.core.signal"
local casting = require "mcrun.agent.casting"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local loader = require "mcrun.api.loader"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

---Where a script meets the scenario's calls of `agent` and `choose`.
---@class ReplayStage
---@field package waiting table<string, {player: Player, is_taken?: boolean, outcome?: AgentOutcome}>
---@field package answers {choice?: string}[]
---@field package changed Signal
---@field package awaited? string
---@field package is_over? boolean
local Stage = {}
Stage.__index = Stage

---Waits until the scenario calls `agent` for this player, and gives the player.
---@param name string
---@return Player
function Stage:enter(name)
  self.awaited = name
  self.changed:await(function()
    return self.waiting[name] and not self.waiting[name].is_taken
  end)
  local role = self.waiting[name]
  role.is_taken, self.awaited = true, nil
  return role.player
end

---Lets that call of `agent` return.
---@param player Player
---@param outcome? AgentOutcome
function Stage:leave(player, outcome)
  local role = self.waiting[player.name]
  if role then
    role.outcome = outcome or { ended = "finished", steps = 0, tokens = 0 }
    self.changed:notify()
  end
end

---Gives the answer to the next call of `choose`.
---@param choice? string
function Stage:answer(choice)
  table.insert(self.answers, { choice = choice })
  self.changed:notify()
end

---@param script fun(stage: ReplayStage)
---@return ReplayStage
local function open(script)
  local stage = setmetatable({ waiting = {}, answers = {}, changed = Signal.new() }, Stage)
  local playing = task.spawn(function()
    local _, failure = xpcall(script, errors.catch, stage)
    if failure and failure.kind ~= "cancelled" then
      Attempt.current:abort(failure)
    end
    stage.is_over = not failure
    stage.changed:notify()
  end)
  table.insert(Owner.current().deferred, function()
    if stage.awaited and Attempt.current:has_failed() then
      timeline.note(
        "the replay was still waiting for the scenario to call agent for %s",
        stage.awaited
      )
    end
    playing:cancel()
    playing:finish()
  end)
  return stage
end

---@param stage ReplayStage
---@param options AgentOptions
---@return AgentOutcome
local function play_agent(stage, options)
  local role = { player = casting.player(options.player) }
  local name = role.player.name
  local _ <close> = casting.engage(role.player)
  local _ <close> = task.on_exit(function()
    stage.waiting[name] = nil
  end)
  stage.waiting[name] = role
  stage.changed:notify()
  -- One that has no outcome was stopped by the scenario, which will do so again.
  stage.changed:await(function()
    return role.outcome or stage.is_over and not role.is_taken
  end)
  return role.outcome or error(errors.new("script", "the replay has no further part for " .. name))
end

---@param stage ReplayStage
---@param options ChoiceOptions
---@return string?
local function play_choice(stage, options)
  stage.changed:await(function()
    return stage.answers[1] or stage.is_over
  end)
  local answer = table.remove(stage.answers, 1)
  if not answer then
    errors.raise("script", "the replay has no further answer for choose")
  elseif answer.choice and not options.choices[answer.choice] then
    errors.raise("script", "the replay chose '%s', which is no longer a choice", answer.choice)
  end
  return answer.choice
end

---@param path string as it was when the run was saved
---@param own string the replay's
---@return string
local function find_scenario(path, own)
  for _, candidate in ipairs(loader.replayed(path, files.folder_of(own))) do
    if files.real_path(candidate) ~= files.real_path(own) then
      return candidate
    end
  end
  local message = "the scenario %s is not there, nor beside its replay, which needs another name"
  error(errors.new("script", message:format(path)))
end

---@param path string
---@param scripts table<string, fun(stage: ReplayStage)> by test
---@param globals table the replay file's
return function(path, scripts, globals)
  local own = Attempt.current.file
  path = find_scenario(path, own)
  Attempt.replayed[own] = path
  local stages = setmetatable({}, { __mode = "k" })
  ---@return ReplayStage
  local function current_stage()
    local attempt, stem = Attempt.current, files.stem_of(own)
    local name = attempt.name
    -- What runs outside any test() is named after its file.
    if not scripts[name] and text.starts_with(name, stem) then
      name = files.stem_of(path) .. name:sub(#stem + 1)
    end
    if not scripts[name] then
      errors.raise(
        "script",
        "the replay has no script for '%s'%s",
        name,
        text.suggestion(name, scripts)
      )
    end
    stages[attempt] = stages[attempt] or open(scripts[name])
    return stages[attempt]
  end
  function globals.agent(options)
    return play_agent(current_stage(), casting.agent_options(options))
  end
  function globals.choose(options)
    return play_choice(current_stage(), casting.choice_options(options))
  end
  function globals.has_model()
    return true
  end
  globals.require = loader.new_require(files.folder_of(path), globals)
  local chunk, problem = loader.load(files.read_text(path), path, globals)
  return (chunk or error(errors.new("misuse", tostring(problem))))()
end
